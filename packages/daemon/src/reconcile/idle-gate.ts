import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { moveWorker } from '../workers/transitions.ts';
import { waitOf } from '../workers/wait.ts';

/** It has given tasks to others, or its own is with a reviewer, with teamd or with the lead. */
function awaitsBoard({ board }: Store, { id, teamId }: Worker): boolean {
  const held = board.heldBy(teamId, id, 'in_progress');
  if (held && (held.phase !== null || held.escalation === 'lead_told')) return true;
  return board.heldBy(teamId, id, 'in_review') !== undefined || (board.hasOpenFrom(id) && held?.creatorId !== id);
}

/** Opens the worker_idle gate for a worker whose turn has ended, if it waits for nothing. Call within a transaction. */
export function decideIdleGate(store: Store, worker: Worker): void {
  const wait = waitOf(store, worker).for;
  // Asked again when its commands have ended.
  if (wait === 'command') return;
  const isIdle = wait === 'nothing' && !worker.isPlanning && !worker.isLeaving && !awaitsBoard(store, worker);
  moveWorker(store, worker.id, 'open_gate', { openGate: isIdle ? 'worker_idle' : worker.openGate });
}
