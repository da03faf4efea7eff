// The one answer to "what does this worker wait for".
import type { Joined } from '../store/joined.ts';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { isPresent, type PauseReason, type Worker } from '../store/workers.ts';
import { isInWrongFolder } from './folders.ts';

export type Wait =
  /** It is dead, failed or removed. */
  | { for: 'revival' }
  | { for: 'resumption'; reason: PauseReason }
  | { for: 'approval'; messageId: number }
  /** The end of its own turn, the start of one on mail that is due, or teamd's work in its folder. */
  | { for: 'turn' | 'mail' | 'workspace' | 'idle_gate' }
  /** It has work, and its host is out of reach. */
  | { for: 'host' }
  | { for: 'start' | 'plan_answer' | 'command' | 'nothing' }
  /** From the lead, the person or a member in a terminal. */
  | { for: 'answer'; from: Member }
  | { for: 'teammate'; from: Member };

const BUSY: Wait['for'][] = ['approval', 'turn', 'mail', 'workspace', 'idle_gate', 'host'];

/** The pause that stops even an open turn. One at `max_peer_messages` lets that end. */
export const haltOf = ({ pauses }: Worker) =>
  (['attached', 'user', 'budget', 'repeats', 'usage_limit', 'vendor'] as const).find((reason) =>
    pauses.includes(reason),
  );

/** The person is at work in its folder, so teamd changes nothing there. */
export const isInTerminal = (worker: Worker | undefined) => worker?.attachment?.isOpen === true;

/** It has no machine to run on for now, and is given no task. */
export const isAway = ({ hostTrouble, relocation }: Worker) => hostTrouble !== null || relocation !== null;

/** teamd is changing its files, so not even an open turn may go on. */
export function isFolderInWork({ workspaces }: Store, worker: Worker): boolean {
  const { id, isIsolated, openGate, relocation, reviewId } = worker;
  if (openGate === 'worktree_setup' || openGate === 'review_folder' || relocation !== null) return true;
  if (reviewId !== null && workspaces.ofWorker(id, 'review')?.state === 'lost') return true;
  return isIsolated && (workspaces.ofWorker(id)?.state ?? 'ready') !== 'ready';
}

/** Its files are about to change, or it is about to move. A turn that began now would work in the wrong place. */
export function awaitsFolder(store: Store, worker: Worker): boolean {
  if (worker.asideBranch !== null || isFolderInWork(store, worker) || isInWrongFolder(store, worker)) return true;
  return worker.isIsolated && store.board.heldBy(worker.teamId, worker.id)?.phase === 'preparing';
}

/** Whether it needs a process: it has a turn open, or mail that will start one. */
export function hasTurnAhead({ deliveries }: Store, worker: Worker): boolean {
  if (!isPresent(worker) || haltOf(worker)) return false;
  return (
    worker.inTurn || deliveries.hasHanded(worker.id) || (worker.pauses.length === 0 && deliveries.hasDue(worker.id))
  );
}

/** The member in a terminal to whom its last turn ended with a message. */
export function awaitedJoined(store: Store, { awaits }: Worker): Joined | undefined {
  return awaits.flatMap((id) => store.joined.present(id) ?? [])[0];
}

/** A teammate that it wrote to in its last turn and that is still at work, or one that such a teammate waits for. */
function awaitedTeammate(store: Store, worker: Worker): Worker | undefined {
  const awaited = new Set(worker.awaits);
  // A set is iterated as it grows.
  for (const id of awaited) {
    const peer = id === worker.id ? undefined : store.workers.get(id);
    if (!peer) continue;
    if (hasTurnAhead(store, peer)) return peer;
    for (const next of peer.awaits) awaited.add(next);
  }
  return undefined;
}

/** Without a task in hand, a last word to the lead is a report, and no answer need come. */
function awaitedDirector(store: Store, { id, awaits }: Worker): Member | undefined {
  const director = awaits.map((memberId) => store.members.require(memberId)).find(directs);
  return director && store.board.nextMoveOf(id) ? director : undefined;
}

/** What keeps it from resting, or from going on. */
function pressingWait(store: Store, worker: Worker): Wait | undefined {
  if (!isPresent(worker)) return { for: 'revival' };
  const halt = haltOf(worker);
  if (halt) return { for: 'resumption', reason: halt };
  if (isAway(worker) && (hasTurnAhead(store, worker) || awaitsFolder(store, worker))) return { for: 'host' };
  const messageId = store.approvals.firstOpenId(worker);
  if (messageId !== undefined) return { for: 'approval', messageId };
  if (worker.inTurn || store.deliveries.hasHanded(worker.id)) return { for: 'turn' };
  if (awaitsFolder(store, worker)) return { for: 'workspace' };
  if (worker.pauses.includes('peer_messages')) return { for: 'resumption', reason: 'peer_messages' };
  if (store.deliveries.hasDue(worker.id)) return { for: 'mail' };
  return worker.openGate ? { for: 'idle_gate' } : undefined;
}

export function waitOf(store: Store, worker: Worker): Wait {
  const pressing = pressingWait(store, worker);
  if (pressing) return pressing;
  if (worker.state === 'starting') return { for: 'start' };
  if (store.messages.openPlanIds(worker).length > 0) return { for: 'plan_answer' };
  const from = awaitedDirector(store, worker) ?? awaitedJoined(store, worker);
  if (from) return { for: 'answer', from };
  const teammate = awaitedTeammate(store, worker);
  if (teammate) return { for: 'teammate', from: teammate };
  return { for: worker.hasBackgroundCommand ? 'command' : 'nothing' };
}

/** Whether it is at work, or soon will be. A worker that is not busy is called quiet. */
export const isBusyWith = (wait: Wait | undefined) => wait !== undefined && BUSY.includes(wait.for);

/** `isBusyWith(waitOf(...))`, without the search for what a quiet worker waits for. */
export const isBusy = (store: Store, worker: Worker) => isBusyWith(pressingWait(store, worker));

export function isTeamQuiet(store: Store, teamId: string): boolean {
  if (store.changes.of(teamId) || store.changes.isBoardPostponed(teamId) || store.board.hasAnyInPhase(teamId))
    return false;
  return !store.crew.someStirring(teamId, (worker) => isBusy(store, worker));
}
