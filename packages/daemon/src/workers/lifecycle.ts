// What is recorded when a worker's process, conversation or membership ends.
import { withdrawApprovals } from '../mail/approvals.ts';
import { Mailboxes } from '../mail/handovers.ts';
import { recordDeparture, recordInterruption, type Shortfall, settle } from '../mail/outcomes.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';

/** Mail that the process had not passed to its model comes again. */
export function recordProcessEnd(store: Store, worker: Worker, reason: string): void {
  store.transaction(() => {
    withdrawApprovals(store, worker, reason);
    new Mailboxes(store, [worker]).putBack(({ state }) => state === 'handed', reason);
  });
}

function leave(store: Store, worker: Worker, state: Worker['state']): void {
  recordProcessEnd(store, worker, 'the worker ended');
  new Mailboxes(store, [worker]).release();
  store.workers.update(worker.id, {
    state,
    inTurn: 0,
    isLeaving: 0,
    pause: null,
    crashes: 0,
    peerMessages: 0,
    openGate: null,
    limitedUntil: null,
  });
}

export function recordDeath(store: Store, worker: Worker, why: string): void {
  store.transaction(() => {
    leave(store, worker, 'dead');
    store.events.about(worker, 'worker.dead', { why });
    const notice = `${worker.name} is dead: ${why}\nworker_add with on_existing "reuse" revives it with its memory.`;
    recordDeparture(store, worker, { notice, keepsMail: true });
    settle(store, worker.teamId);
  });
}

export function recordRemoval(store: Store, worker: Worker, removerId: number): void {
  store.transaction(() => {
    leave(store, worker, 'removed');
    store.events.about(worker, 'worker.removed');
    recordDeparture(store, worker, { notice: `${worker.name} was removed.`, causedBy: removerId, keepsMail: false });
    settle(store, worker.teamId);
  });
}

/** Drops the open turn, for a worker whose process is about to be ended. */
export function recordStop(store: Store, worker: Worker, shortfall: Shortfall): void {
  recordProcessEnd(store, worker, 'its turn was stopped');
  new Mailboxes(store, [worker]).release();
  store.workers.update(worker.id, { inTurn: 0, lastTurn: 'interrupted', awaits: '[]' });
  store.events.about(worker, 'turn.ended', { outcome: 'interrupted' });
  recordInterruption(store, worker, shortfall);
  settle(store, worker.teamId);
}

/** The worker's next conversation is a new one, and gets its open tasks and the mail that it has not answered. */
export function startAfresh(store: Store, worker: Worker, why: string): void {
  new Mailboxes(store, [worker]).putBack(() => true, why);
  const taskMail = store.tasks
    .open(worker.teamId)
    .flatMap(({ mailId }) => store.deliveries.get(worker.id, mailId ?? 0) ?? []);
  for (const delivery of [...store.deliveries.owed(worker.id), ...taskMail]) {
    if (delivery.state === 'seen') store.deliveries.requeue(worker, delivery, why, true);
  }
  for (const { id } of store.reports.ofWorker(worker.id)) store.reports.close(id);
  store.workers.update(worker.id, { conversation: null, inTurn: 0 });
}

export function recordReset(store: Store, worker: Worker, why: string): void {
  store.transaction(() => {
    startAfresh(store, worker, why);
    store.events.about(worker, 'worker.reset', { why });
    const notice = `${worker.name} lost its memory (${why}), and starts afresh from its role and unanswered mail.`;
    postNotice(store, worker.teamId, notice, { wake: 'never' });
  });
}
