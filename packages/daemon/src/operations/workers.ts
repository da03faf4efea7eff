import { TeamdError } from '@teamd/shared/errors';
import type { LoggedEvent } from '@teamd/shared/events';
import { limits } from '@teamd/shared/limits';
import type { OutputOf } from '@teamd/shared/operations/table';
import { oneLine } from '@teamd/shared/text';
import { shownPresence } from '../mail/presence.ts';
import { taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { withDeadline } from '../support/deadline.ts';
import { checkNotAttached } from '../teams/attaching.ts';
import { haveLongQueues, withdrawLongQueues } from '../teams/queued-jobs.ts';
import { askToLeave, endOnceItHasLeft, endWorker } from '../teams/removing.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { workerIn } from '../workers/lookup.ts';
import { accessOf } from '../workers/rights.ts';
import { haltOf, isAway } from '../workers/wait.ts';
import { awaitedHost } from '../workers/wording.ts';
import type { Call, Handler } from './call.ts';
import { shownUsage } from './controls.ts';
import { memberIn, sharedTeamOf, teamOf } from './scope.ts';

const RECENT_STEPS = 8;
const PAGE_CHARS = limits.toolResultChars - 300;
/** Within the 60 s after which most MCP clients give up on a call. */
const FAREWELL_PATIENCE_MS = 45_000;

type Listed = OutputOf<'worker_list'>['workers'][number];

function describeStep({ type, data }: LoggedEvent): string {
  if (type === 'step.tool_call') return oneLine(`called ${data.tool} ${data.input}`, 240);
  return oneLine(`${type === 'step.text' ? 'said' : data.error ? 'error' : 'result'}: ${data.text}`, 240);
}

export function stateOf({ supervisor }: Call<'supervisor'>, worker: Worker): Pick<Listed, 'sessionState' | 'activity'> {
  if (worker.state === 'removed') throw new Error(`${worker.name} is no longer in its team.`);
  return { sessionState: worker.state, activity: supervisor.activityOf(worker) };
}

function contextOf({ store }: Call, worker: Worker): Listed['context'] {
  const { contextUsed: used, contextSize: size } = store.conversations.of(worker);
  return used === null ? undefined : { used, size: size ?? undefined };
}

export function joinedIn(call: Call<'processes'>, team: Team): OutputOf<'worker_list'>['members'] {
  const members = call.store.joined.inTeam(team.id).map((member) => shownPresence(call, member));
  return members.length > 0 ? members : undefined;
}

function pageOf(workers: Worker[], show: (worker: Worker) => Listed, room: number): Listed[] {
  const page: Listed[] = [];
  let size = 0;
  for (const worker of workers) {
    const shown = show(worker);
    size += JSON.stringify(shown).length + 1;
    if (size > room && page.length > 0) break;
    page.push(shown);
  }
  return page;
}

export const listWorkers: Handler<'worker_list', 'processes' | 'settings' | 'supervisor'> = (input, call) => {
  const { store } = call;
  const team = sharedTeamOf(call, input.team);
  const detailed = input.name === undefined ? undefined : workerIn(call.store, team, input.name);
  const show = (worker: Worker): Listed => ({
    name: worker.name,
    adapter: worker.adapter,
    host: worker.host ?? undefined,
    waits_for: isAway(worker) ? awaitedHost(worker, call.settings.of(team)) : undefined,
    ...stateOf(call, worker),
    access: accessOf(call, worker, team),
    pays_with: worker.paysWith ?? undefined,
    context: contextOf(call, worker),
    usage: shownUsage(worker),
    budget: worker.budget ?? undefined,
    task: [store.board.nextMoveOf(worker.id) ?? []].flat().map(taskName)[0],
    recent:
      worker.id === detailed?.id ? store.events.latestSteps(worker.id, RECENT_STEPS).map(describeStep) : undefined,
  });
  const all = store.workers.inTeam(team.id);
  const rest = {
    usage: shownUsage(store.workers.usageOf(team.id)),
    budget: team.budget ?? undefined,
    members: joinedIn(call, team),
  };
  const room = call.caller.role === 'user' ? Number.POSITIVE_INFINITY : PAGE_CHARS - JSON.stringify(rest).length;
  const offset = input.offset ?? 0;
  const workers = pageOf(all.slice(offset), show, room);
  if (detailed && !workers.some(({ name }) => name === detailed.name)) return { ...rest, workers: [show(detailed)] };
  const next = offset + workers.length;
  return { ...rest, workers, hint: next < all.length ? `${all.length - next} more: pass offset ${next}.` : undefined };
};

export const removeWorker: Handler<
  'worker_remove',
  'clock' | 'retryQueue' | 'settings' | 'supervisor' | 'repositories'
> = async (input, call) => {
  const team = teamOf(call, input.team);
  const worker = workerIn(call.store, team, input.name);
  checkNotAttached(worker);
  const result = { ok: true, team: team.name, name: worker.name };
  const isGraceful = input.graceful && worker.state === 'running' && !haltOf(worker) && !isAway(worker);
  if (isGraceful) {
    const leaving = { ...result, hint: 'It leaves when its turn ends. Its last words come as mail.' };
    call.commit(() => {
      askToLeave(call, team, worker, memberIn(call, team));
      return leaving;
    });
    const hasLeft = await withDeadline(call.clock, FAREWELL_PATIENCE_MS, call.cancelled, (signal) =>
      call.store.events.next(
        ({ type, memberId }) => memberId === worker.id && (type === 'worker.removed' || type === 'worker.dead'),
        signal,
      ),
    );
    if (!hasLeft) {
      void endOnceItHasLeft(call, worker);
      return leaving;
    }
  } else if (haveLongQueues(call.store, [worker])) {
    await withdrawLongQueues(call.store, [worker], memberIn(call, team).id);
    return removeWorker(input, call);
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
