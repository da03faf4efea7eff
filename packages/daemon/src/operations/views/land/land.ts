// The page's Land view: the queue, what has landed, and the gates that are running.
import type { Landed } from '@teamd/shared/operations/land';
import type { State } from '@teamd/shared/operations/state';
import type { OutputOf } from '@teamd/shared/operations/table';
import { taskStates } from '../../../progress/task-state.ts';
import type { Landing } from '../../../store/landings.ts';
import type { PullRequest } from '../../../store/pull-requests.ts';
import type { Store } from '../../../store/store.ts';
import { type Task, taskName } from '../../../store/tasks.ts';
import type { Team } from '../../../store/teams.ts';
import { findTask } from '../../../tasks/lookup.ts';
import { isToRevert } from '../../../tasks/reverting.ts';
import type { Handler } from '../../call.ts';
import { viewedTeam } from '../../scope.ts';
import { deliveryIn } from './deliveries.ts';
import { forPerson } from './wording.ts';

const MOST = { queued: 100, landed: 200, gateRuns: 40, sentBack: 5 };

const named = (store: Store, task: Task) => ({
  id: taskName(task),
  title: task.title,
  worker: store.members.nameOf(task.holderId),
});

function sentBack(store: Store, team: Team): OutputOf<'land'>['sent_back'] {
  const runs = store.pages.latestOfType(team.id, 'gate.ran', MOST.gateRuns);
  const lastRuns = new Map(runs.map((run) => [run.data.task, run]));
  return [...lastRuns.values()]
    .flatMap(({ at, data }) => {
      const isFailure = !data.passed && data.task && data.gate !== 'task_created';
      const task = isFailure ? findTask(store, team, String(data.task)) : undefined;
      if (task?.status !== 'in_progress' || task.phase || task.failures === 0) return [];
      return { ...named(store, task), at, gate: `${data.gate}`, ending: `${data.ending}`, output: `${data.output}` };
    })
    .sort((one, other) => other.at - one.at)
    .slice(0, MOST.sentBack);
}

function shownLanding(store: Store, { taskId, commitId, isPushed }: Landing): Landed {
  const task = store.tasks.get(taskId);
  const undoing = task && store.tasks.revertedBy(task.id);
  return {
    ...(task ? named(store, task) : { title: 'Work from before the upgrade' }),
    commit: commitId,
    pushed: isPushed,
    gate_overridden: task?.isOverridden ?? false,
    reverted_by: undoing && taskName(undoing),
    can_revert: task !== undefined && isToRevert(store, task),
  };
}

function stateOfPull(store: Store, row: PullRequest): State {
  const { state, checks, refusal, trouble, mergeCommit, teamId } = row;
  const rest = store.pullRequests.hasUnpushed(row) ? 'Some work that has landed is not in it.' : undefined;
  if (state === 'merged')
    return { kind: 'done', label: 'merged', reason: mergeCommit ? 'Pull it before you merge or push more.' : rest };
  if (state === 'closed') return { kind: 'cancelled', label: 'closed, not merged' };
  const problem = refusal ? `The work could not be pushed. ${refusal}` : trouble;
  if (problem) return { kind: 'needs_person', label: 'open, needs you', reason: forPerson(problem) };
  if (store.pullRequests.hasOpenFix(teamId)) return { kind: 'running', label: 'open, being mended', reason: rest };
  if (checks === 'failed') return { kind: 'stuck', label: 'open, checks failed', reason: rest };
  if (checks === 'passed') return { kind: 'done', label: 'open, checks passed', reason: rest };
  if (checks === 'none') return { kind: 'waiting', label: 'open, no check has run', reason: rest };
  return { kind: 'running', label: 'open, waiting for checks', reason: rest };
}

export const land: Handler<'land', 'heldGates' | 'repositories' | 'settings'> = (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const queued = store.board.queued(team.id);
  const stateOf = taskStates(call, team);
  const landings = store.landings.unmerged(team.id);
  const pull = store.pullRequests.get(team.id);
  return {
    branch: store.teamBranches.get(team.id)?.name,
    queue: queued.slice(0, MOST.queued).map((task) => ({ ...named(store, task), state: stateOf(task) })),
    queue_total: queued.length,
    sent_back: sentBack(store, team),
    landed: landings.slice(-MOST.landed).map((landing) => shownLanding(store, landing)),
    landed_total: landings.length,
    delivery: deliveryIn(call, team),
    pull_request: pull?.url
      ? { url: pull.url, number: pull.number, is_open: pull.state === 'open', state: stateOfPull(store, pull) }
      : undefined,
  };
};

export const liveGates: Handler<'live_gates', 'liveGates'> = async (input, call) => {
  const running = await call.liveGates.of(viewedTeam(call, input.team).id);
  const gates = running.map(({ id, gate, task, what, isDelivery = false, host, since, output }) => ({
    id,
    gate,
    task,
    what: what && forPerson(what),
    for_delivery: isDelivery,
    host,
    since,
    output,
  }));
  return { gates };
};
