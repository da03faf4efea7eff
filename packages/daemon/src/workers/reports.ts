// Keeps track of whom a worker owes a report, and of the peers that the work for it draws in. Call within a transaction.
import { isQuestion } from '../mail/text.ts';
import type { Delivery } from '../store/deliveries.ts';
import type { Message } from '../store/messages.ts';
import type { Report } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { moveWorker } from './transitions.ts';

/** Whom a plan, or any other message, was written to. */
export function addresseeOf(store: Store, messageId: number): number | undefined {
  return store.deliveries.ofMessage(messageId).find(({ isCopy }) => !isCopy)?.memberId;
}

/** A planning worker's answer is a plan if none is asked for yet, or if whoever asked for it has changed the job. */
function callsForPlan(store: Store, worker: Worker, recipientId: number, dispatchId?: number): boolean {
  if (!worker.isPlanning) return false;
  if (dispatchId === worker.planAnsweredAt) return true;
  const planId = store.messages.openPlanIds(worker).at(-1);
  if (planId === undefined) return !store.reports.ofWorker(worker.id).some(({ isPlan }) => isPlan);
  if (dispatchId === undefined || addresseeOf(store, planId) !== recipientId) return false;
  return !isQuestion(store.messages.require(dispatchId).text);
}

/** The jobs of one giver that one turn works on share a report. */
export function openReport(store: Store, worker: Worker, recipientId: number, dispatchId?: number): Report {
  const { id: workerId, teamId, inTurn } = worker;
  const isPlan = callsForPlan(store, worker, recipientId, dispatchId);
  const shared = store.reports.ofWorker(workerId).find((one) => one.inTurn && one.recipientId === recipientId);
  if (!shared)
    return store.reports.open({ teamId, workerId, recipientId, inTurn, isPlan, replyTo: dispatchId ?? null });
  const changes = { replyTo: dispatchId ?? shared.replyTo, isPlan: shared.isPlan || isPlan };
  store.reports.update(shared.id, changes);
  return { ...shared, ...changes };
}

/** The worker's model has been given this mail. */
export function takeUpJobs(store: Store, worker: Worker, seen: Delivery[]): void {
  let lastDispatcher: number | undefined;
  for (const { messageId, owedTo } of seen) {
    if (owedTo === null) continue;
    const report = openReport(store, worker, owedTo, messageId);
    store.deliveries.attach(worker, messageId, report.id);
    lastDispatcher = owedTo;
  }
  if (lastDispatcher === undefined) return;
  // A job that comes between tasks is no part of the last one.
  const task = store.tasks.get(worker.chargedTaskId);
  moveWorker(store, worker.id, 'take_up_job', {
    lastDispatcher,
    chargedTaskId: task?.actorId === worker.id ? task.id : null,
  });
}

/** A gate has sent it back to work after its report went. What it says then is forwarded too. */
export function reopenReport(store: Store, worker: Worker): void {
  if (worker.lastDispatcher === null || worker.chargedTaskId !== null) return;
  if (store.reports.ofWorker(worker.id).length === 0) openReport(store, worker, worker.lastDispatcher);
}

/** The worker gave its job away in tasks, and this says that the last is complete, or adds to that. What it says next is its report. */
export function endsDelegation(store: Store, worker: Worker, { kind, taskId }: Message): boolean {
  if ((kind !== 'system' && kind !== 'reply') || worker.chargedTaskId !== null) return false;
  return store.tasks.get(taskId)?.creatorId === worker.id && !store.board.hasOpenFrom(worker.id);
}

/** A worker has written to peers. Reports that depend on it now depend on them. */
export function drawIn(store: Store, workerId: number, peerIds: number[], text: string): void {
  const dependent = store.reports.dependingOn(workerId);
  // To answer a teammate is not to wait for it. To ask it back is.
  const isWaiting = (peerId: number) => dependent.some((report) => report.workerId === peerId);
  const asked = isQuestion(text) ? peerIds : peerIds.filter((peerId) => !isWaiting(peerId));
  for (const report of store.reports.ofWorker(workerId)) store.reports.addPeers(report, asked);
  for (const report of dependent) store.reports.addPeers(report, peerIds);
}
