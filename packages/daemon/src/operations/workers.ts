import { TeamdError } from '@teamd/shared/errors';
import type { LoggedEvent } from '@teamd/shared/events';
import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import { postNotice } from '../mail/post-office.ts';
import { shownPresence } from '../mail/presence.ts';
import { send } from '../mail/sending.ts';
import { actorOf, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isHalted, type Worker } from '../store/workers.ts';
import { withDeadline } from '../support/deadline.ts';
import { budgetOf } from '../workers/budgets.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { accessOf } from '../workers/rights.ts';
import { FAREWELL } from '../workers/wording.ts';
import type { Call, Handler } from './call.ts';
import { shownUsage } from './controls.ts';
import { memberIn, sharedTeamOf, teamOf, workerIn } from './scope.ts';

const RECENT_STEPS = 8;
/** Within the 60 s after which most MCP clients give up on a call. */
const FAREWELL_PATIENCE_MS = 45_000;

type Listed = OutputOf<'worker_list'>['workers'][number];

function describeStep({ type, data }: LoggedEvent): string {
  if (type === 'step.tool_call') return oneLine(`called ${data.tool} ${data.input}`, 240);
  return oneLine(`${type === 'step.text' ? 'said' : data.error ? 'error' : 'result'}: ${data.text}`, 240);
}

export function stateOf({ supervisor }: Call, worker: Worker): Pick<Listed, 'sessionState' | 'activity'> {
  return { sessionState: worker.state as Listed['sessionState'], activity: supervisor.activityOf(worker) };
}

export function joinedIn({ store }: Call, team: Team): OutputOf<'worker_list'>['members'] {
  const members = store.joined.inTeam(team.id).map((member) => shownPresence(store, member));
  return members.length > 0 ? members : undefined;
}

export const listWorkers: Handler<'worker_list'> = (input, call) => {
  const { store } = call;
  const team = sharedTeamOf(call, input.team);
  const detailed = input.name === undefined ? undefined : workerIn(call, team, input.name);
  const open = store.tasks.open(team.id);
  return {
    usage: shownUsage(store.workers.usageOf(team.id)),
    budget: budgetOf(team),
    members: joinedIn(call, team),
    workers: store.workers.inTeam(team.id).map((worker) => ({
      name: worker.name,
      adapter: worker.adapter,
      ...stateOf(call, worker),
      access: accessOf(call, worker, team),
      usage: shownUsage(worker),
      budget: budgetOf(worker),
      task: open.filter((task) => actorOf(task) === worker.id).map(taskName)[0],
      recent:
        worker.id === detailed?.id ? store.events.latestSteps(worker.id, RECENT_STEPS).map(describeStep) : undefined,
    })),
  };
};

/** Resolves with whether the worker has left. If not, it leaves when its turn ends. */
function seeOff(call: Call, team: Team, worker: Worker, result: object): Promise<boolean> {
  const { store, settings } = call;
  call.commit(() => {
    if (!worker.isLeaving) {
      send(store, settings.of(team), memberIn(call, team), { text: FAREWELL, mentions: [worker.name] });
      store.workers.update(worker.id, { isLeaving: 1 });
      store.events.about(worker, 'worker.leaving');
    }
    return result;
  });
  return withDeadline(call.clock, FAREWELL_PATIENCE_MS, call.cancelled, (signal) =>
    store.events.appended.next(
      ({ type, memberId }) => memberId === worker.id && (type === 'worker.removed' || type === 'worker.dead'),
      signal,
    ),
  );
}

/** Ends a removed worker's process, and keeps what its worktree holds. */
export async function endWorker({ store, supervisor, worktrees }: Call, worker: Worker) {
  const [failure] = await supervisor.end([worker]);
  const worktree = store.worktrees.ofWorker(worker.id);
  const kept = worktree && store.workers.get(worker.id)?.state === 'removed' ? await worktrees.retire(worktree) : [];
  return { failure, kept: kept.length > 0 ? kept : undefined };
}

async function endOnceItHasLeft(call: Call, worker: Worker): Promise<void> {
  const { store, steps } = call;
  const hasLeft = () => !store.workers.get(worker.id)?.isLeaving;
  if (!hasLeft())
    await store.events.appended.next(
      ({ memberId }) => memberId === worker.id && hasLeft(),
      new AbortController().signal,
    );
  if (store.workers.get(worker.id)?.state !== 'removed') return;
  const { kept } = await endWorker(call, worker);
  if (kept)
    steps.run(() =>
      postNotice(store, worker.teamId, `${worker.name}'s unmerged work is kept: ${JSON.stringify(kept)}`, {
        wake: 'never',
      }),
    );
}

export const removeWorker: Handler<'worker_remove'> = async (input, call) => {
  const team = teamOf(call, input.team);
  const worker = workerIn(call, team, input.name);
  const result = { ok: true, team: team.name, name: worker.name };
  const isGraceful = input.graceful && worker.state === 'running' && !isHalted(worker);
  if (isGraceful) {
    const leaving = { ...result, hint: 'It leaves when its turn ends. Its last words come as mail.' };
    if (!(await seeOff(call, team, worker, leaving))) {
      if (worker.isIsolated) void endOnceItHasLeft(call, worker);
      return leaving;
    }
  } else {
    call.commit(() => {
      recordRemoval(call.store, worker, memberIn(call, team).id);
      return result;
    });
  }
  const { failure, kept } = await endWorker(call, worker);
  if (failure)
    throw new TeamdError('unavailable', `${worker.name} was removed, but not all of it ended. ${failure.reason}`);
  return { ...result, kept, hint: isGraceful ? 'Its last words come as mail.' : undefined };
};
