import { shorten } from '@teamd/shared/text';
import { awaitedMember, awaitsLead, awaitsPeer } from '../mail/awaiting.ts';
import { reopenReport } from '../mail/reports.ts';
import type { Team } from '../store/teams.ts';
import { isPaused, type Worker } from '../store/workers.ts';
import type { SupervisorContext } from './context.ts';
import { gatesOf } from './gates.ts';

const LAST_WORDS_CHARS = 600;

export interface Rest {
  outcome: NonNullable<Worker['lastTurn']>;
  text: string;
  /** The members whose answer it may be waiting for. */
  awaited: number[];
  hasBackgroundCommand: boolean;
}

function isWaiting({ store }: SupervisorContext, worker: Worker): boolean {
  if (worker.isPlanning || worker.isLeaving || isPaused(worker) || awaitsPeer(store, worker)) return true;
  if (awaitedMember(store, worker)) return true;
  if (store.deliveries.hasDue(worker.id) || store.deliveries.hasHanded(worker.id)) return true;
  return store.tasks.open(worker.teamId).some((task) => {
    if (task.holderId !== worker.id) return task.creatorId === worker.id;
    return (
      task.status === 'in_review' || task.phase !== null || task.pressure === 'lead_told' || awaitsLead(store, worker)
    );
  });
}

/** Returns whether it opened the gate. */
function openIdleGate(context: SupervisorContext, workerId: number): boolean {
  const { store } = context;
  const worker = store.workers.get(workerId) as Worker;
  const team = store.teams.get(worker.teamId) as Team;
  if (worker.lastTurn !== 'completed' || team.isOneOff || worker.openGate) return false;
  if (!gatesOf(context, team).worker_idle || isWaiting(context, worker)) return false;
  store.workers.update(workerId, { openGate: 'worker_idle' });
  return true;
}

/** Records how a worker came to rest, and opens the worker_idle gate if it waits for nothing. */
export function recordRest(context: SupervisorContext, workerId: number, rest: Rest): void {
  const lastWords = rest.text.trim() ? shorten(rest.text, LAST_WORDS_CHARS) : null;
  context.store.workers.update(workerId, { lastTurn: rest.outcome, lastWords, awaits: JSON.stringify(rest.awaited) });
  if (!rest.hasBackgroundCommand) openIdleGate(context, workerId);
}

/** Its last background command has ended and has started no turn, so only now does it wait for nothing. */
export function recordCommandsEnd(context: SupervisorContext, workerId: number): void {
  const { store } = context;
  const worker = store.workers.get(workerId) as Worker;
  store.transaction(() => {
    store.events.about(worker, 'worker.commands_ended');
    if (openIdleGate(context, workerId)) reopenReport(store, worker);
  });
}
