// What is recorded when a worker's process, conversation or membership ends.

import { adapterNamed } from '../adapters/registry.ts';
import { withdrawApprovals } from '../mail/approvals.ts';
import { Mailboxes } from '../mail/handovers.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, peopleText, type Wording, words } from '../mail/wording.ts';
import type { Delivery } from '../store/deliveries.ts';
import { NOTICE_MARK } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { recordDeparture, recordInterruption, type Shortfall } from './outcomes.ts';
import { lastingPauses, moveWorker, resumeFromVendor, resumeWorker } from './transitions.ts';
import { REMINDER } from './wording.ts';

/** Mail that sets it to work on a task that it has since handed in or given back. A creator's news is no such mail. */
function isOutdated(store: Store, worker: Worker, { messageId }: Delivery): boolean {
  if (!['task', 'system'].includes(store.messages.kindOf(messageId))) return false;
  const { kind, taskId, text } = store.messages.require(messageId);
  const task = store.tasks.get(taskId);
  if (!task || task.actorId === worker.id || (task.phase !== null && task.holderId === worker.id)) return false;
  return (
    kind === 'task' || (kind === 'system' && (task.creatorId !== worker.id || text.startsWith(NOTICE_MARK + REMINDER)))
  );
}

function putBack(store: Store, worker: Worker, which: (delivery: Delivery) => boolean, reason: string): void {
  const outdated = store.deliveries.leased(worker.id).filter((delivery) => isOutdated(store, worker, delivery));
  const isDone = ({ messageId, state }: Delivery) =>
    state === 'seen' && outdated.some((one) => one.messageId === messageId);
  new Mailboxes(store, [worker]).putBack((delivery) => which(delivery) && !isDone(delivery), reason);
  for (const { messageId } of outdated) store.deliveries.withdraw(worker, messageId, 'its task having moved on');
}

/** For a fresh worker that is about to leave its conversation, to which that task may bring it back. */
export function keepTaskConversation(store: Store, worker: Worker): void {
  const { conversationTaskId: taskId, reviewId } = worker;
  if (taskId !== null) store.conversations.keepFor(worker, { taskId, isInReviewFolder: reviewId !== null });
}

/** Mail that the process had not passed to its model comes again. */
export function recordProcessEnd(store: Store, worker: Worker, reason: string): void {
  store.transaction(() => {
    withdrawApprovals(store, worker, reason);
    putBack(store, worker, ({ state }) => state === 'handed', reason);
    if (store.workers.get(worker.id)?.hasBackgroundCommand)
      moveWorker(store, worker.id, 'end_commands', {}, { why: reason });
  });
}

/** Its next process starts in the folder of this submission, or with none in its own. Call within a transaction. */
export function recordFolderChange(store: Store, worker: Worker, reviewId: number | null): void {
  const { conversation, parkedConversation } = worker;
  const isSwapped =
    !adapterNamed(worker.adapter)?.resumesElsewhere && (worker.reviewId === null) !== (reviewId === null);
  recordProcessEnd(store, worker, 'it moved to another folder');
  keepTaskConversation(store, worker);
  moveWorker(store, worker.id, 'change_folder', {
    reviewId,
    stops: worker.stops + 1,
    // Its next mail says which task's conversation it goes on in.
    conversationTaskId: null,
    ...(isSwapped && { conversation: parkedConversation, parkedConversation: conversation }),
  });
}

function depart(
  store: Store,
  worker: Worker,
  how: 'die' | 'remove' | 'fail_to_start',
  shortfall: Shortfall,
  why?: string,
): void {
  store.transaction(() => {
    recordProcessEnd(store, worker, 'the worker ended');
    if (worker.reviewId !== null) recordFolderChange(store, store.workers.require(worker.id), null);
    new Mailboxes(store, [worker]).release();
    recordDeparture(store, moveWorker(store, worker.id, how, { pauses: lastingPauses(worker) }, { why }), shortfall);
  });
}

export function recordDeath(store: Store, worker: Worker, why: Wording, told?: Shortfall['told']): void {
  const revival = forModel(
    'worker_add with on_existing "reuse" revives it with its memory.',
    'The lead can bring it back with its memory.',
  );
  const notice = words`${worker.name} is dead: ${why}\n${revival}`;
  depart(store, worker, 'die', { notice, told }, peopleText(why));
}

export function recordRemoval(store: Store, worker: Worker, removerId: number): void {
  depart(store, worker, 'remove', { notice: `${worker.name} was removed.`, causedBy: removerId });
}

/** A job that was sent while it started is told of that. */
export function recordFailedStart(store: Store, worker: Worker, why: string): void {
  depart(store, worker, 'fail_to_start', { notice: `${worker.name} did not start.` }, why);
}

/** Drops the open turn, which makes its runner end the process. Call within a transaction. */
export function recordStop(store: Store, worker: Worker, shortfall: Shortfall): void {
  recordProcessEnd(store, worker, 'its turn was stopped');
  new Mailboxes(store, [worker]).release();
  moveWorker(store, worker.id, 'drop_turn', { stops: worker.stops + 1 }, { outcome: 'interrupted' });
  resumeWorker(store, worker.id, 'repeats');
  recordInterruption(store, worker, shortfall);
}

/** Its next conversation is a new one, and gets its open tasks and unanswered mail. What it has said is still sent. */
export function requeueOpenMail(store: Store, worker: Worker, why: string): void {
  putBack(store, worker, () => true, why);
  new Mailboxes(store, [worker]).release();
  const taskMail = store.board
    .involving(worker.teamId, worker.id)
    .flatMap(({ mailId }) => store.deliveries.get(worker.id, mailId) ?? [])
    .filter((delivery) => !isOutdated(store, worker, delivery));
  for (const delivery of [...store.deliveries.owed(worker.id), ...taskMail]) {
    if (delivery.state === 'seen') store.deliveries.requeue(worker, delivery, why, true);
  }
  store.reports.endTurn(worker.id);
}

export function recordReset(store: Store, worker: Worker, why: string): void {
  store.transaction(() => {
    requeueOpenMail(store, worker, why);
    moveWorker(store, worker.id, 'lose_conversation', {}, { why });
    const notice = `${worker.name} lost its memory (${why}), and starts afresh from its role and unanswered mail.`;
    postNotice(store, worker.teamId, notice, { wake: 'never' });
  });
}

/** Its conversations are on the host that it leaves. Call within a transaction. */
export function recordHostChange(store: Store, worker: Worker, host: string | null): void {
  const why = `its host ${worker.host} is gone`;
  requeueOpenMail(store, worker, why);
  moveWorker(store, worker.id, 'lose_conversation', {}, { why });
  moveWorker(store, worker.id, 'change_folder', { parkedConversation: null });
  store.conversations.forgetAll(worker.id);
  moveWorker(store, worker.id, 'change_host', { host, relocation: 'arriving' });
  resumeFromVendor(store, worker.id);
}

/** Starting afresh did not help, so the fault was not in the conversation that it gave up. */
export function recordMemoryBack(store: Store, worker: Worker, conversation: string): void {
  store.transaction(() => {
    moveWorker(store, worker.id, 'name_conversation', { conversation });
    postNotice(store, worker.teamId, `${worker.name} has its earlier memory back.`, { wake: 'never' });
  });
}
