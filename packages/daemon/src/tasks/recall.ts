// Takes a task back from whoever has it, or has gone. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import type { TeamChanges } from '../store/changes.ts';
import type { Member } from '../store/members.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { recordStop } from '../workers/lifecycle.ts';
import { notify } from '../workers/outcomes.ts';
import { askLeadToReview, endAttempt, requeueTask, unassignTask } from './steps.ts';
import { moveTask } from './transitions.ts';
import { labelOf } from './wording.ts';

/** A member in a terminal cannot be stopped. It is told, unless it has not read of the task yet. */
export function recallFromMember(store: Store, task: Task, by: Member, what: string): void {
  const isOffer = task.status === 'pending';
  const member = store.joined.present(
    task.status === 'in_review' ? task.reviewerId : (task.holderId ?? task.assigneeId),
  );
  if (!member || member.id === by.id) return;
  const offer = store.deliveries.get(member.id, task.mailId);
  if (offer) store.deliveries.withdraw(member, offer.messageId, `${taskName(task)} being ${what}`);
  if (isOffer && (!offer || offer.state === 'queued')) return;
  const notice = words`${by.name} ${what} ${labelOf(task)}.${forModel(' Do no more on it.')}`;
  postNotice(store, task.teamId, notice, { to: member.id, taskId: task.id });
}

/** A job that names the task goes with it, and gets its outcome. */
function withdrawMail(store: Store, task: Task, worker: Worker, why: string, causedBy?: number): void {
  for (const { messageId, owedTo } of store.deliveries.waitingAbout(worker.id, task.id)) {
    if (owedTo === null) store.deliveries.withdraw(worker, messageId, `${taskName(task)} ${why}`);
    else {
      const notice = `${publicId(messageId)} was withdrawn before ${worker.name} read it, with ${taskName(task)} ${why}.`;
      const outcomeId = notify(store, worker, { recipientId: owedTo, replyTo: messageId }, { notice, causedBy });
      store.deliveries.conclude(worker, [messageId], 'withdrawn', outcomeId);
    }
  }
}

/** Takes a task from the worker whose move it is: its turn on it is stopped, and its unread mail about it withdrawn. */
export function recall(store: Store, task: Task, by: Member, what: string): void {
  recallFromMember(store, task, by, what);
  const actor = store.members.get(task.actorId);
  if (by.kind === 'user' && actor?.kind === 'lead' && store.teams.require(task.teamId).leadId !== null)
    postNotice(store, task.teamId, `The user ${what} ${labelOf(task)}. Do no more on it.`, { wake: 'never' });
  const worker = store.workers.get(task.status === 'in_review' ? task.reviewerId : task.holderId);
  if (!worker || worker.id === by.id) return;
  const isOnIt = worker.chargedTaskId === task.id;
  // Mail that its CLI has been handed can be taken back only by ending the process.
  const isAboutToBe = !worker.inTurn && store.deliveries.hasHandedAbout(worker.id, task.id);
  if (isAboutToBe || (isOnIt && (worker.inTurn || store.deliveries.hasHanded(worker.id)))) {
    recordStop(store, worker, {
      notice: `${worker.name} was stopped when ${taskName(task)} was ${what}.`,
      causedBy: by.id,
    });
  }
  withdrawMail(store, task, worker, `being ${what}`, by.id);
  const notice = words`${by.name} ${what} ${labelOf(task)}.${forModel(' Do no more on it.')}`;
  postNotice(store, task.teamId, notice, { to: worker.id, wake: !isOnIt && worker.inTurn ? 'now' : 'never' });
}

/** A dead worker keeps its mail and its memory, and once revived would work on what another has by then. */
function retract(store: Store, task: Task, worker: Worker): void {
  withdrawMail(store, task, worker, 'going to another');
  if (worker.state !== 'dead') return;
  const notice = forModel(
    `While you were down, ${labelOf(task)} was taken from you. Do no more on it.`,
    `${labelOf(task)} was taken from ${worker.name} while it was down.`,
  );
  postNotice(store, task.teamId, notice, { to: worker.id, wake: 'never' });
}

function reclaim(store: Store, known: Task, gone: Member, worker: Worker | undefined): void {
  let task = known;
  if (task.attemptOf !== null && task.status === 'pending') return void endAttempt(store, task, 'its worker has gone.');
  if (worker && task.assigneeId === gone.id) task = unassignTask(store, task);
  if (task.holderId === gone.id) {
    // What it has handed in is still good.
    const isHandedIn = task.status === 'in_review' || (task.phase !== null && task.phase !== 'preparing');
    if (!isHandedIn) {
      if (worker) retract(store, task, worker);
      task = requeueTask(store, task, `${gone.name} had it, and ${worker ? `is ${worker.state}` : 'left'}.`, {
        assigneeId: null,
      });
    }
  }
  if (task.reviewerId !== gone.id) return;
  if (worker && task.status === 'in_review') retract(store, task, worker);
  // A review that was paused for the lead is now the lead's own.
  const isPaused = task.isPaused && task.status === 'pending';
  task = moveTask(store, task.id, 'lose_reviewer', {
    reviewerId: store.members.fixed(task.teamId, 'lead').id,
    isPaused,
  });
  if (task.status === 'in_review' && task.phase === null) askLeadToReview(store, task);
}

/** A member that has just gone is among the changes, and so is one that a review or a gate has sent a task back to. */
export function reclaimFromDeparted(store: Store, teamId: string, { isAnyone, memberIds }: TeamChanges): void {
  for (const id of isAnyone ? store.board.memberIds(teamId) : [...memberIds]) {
    const worker = store.workers.get(id);
    const gone = worker ? !isPresent(worker) : store.joined.get(id)?.leftAt;
    if (!gone) continue;
    for (const task of store.board.involving(teamId, id)) reclaim(store, task, store.members.require(id), worker);
  }
}
