// Sees to it that no task is forgotten. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, words } from '../mail/wording.ts';
import { ASKED } from '../store/board.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Worker } from '../store/workers.ts';
import { dueReviews } from '../workers/folders.ts';
import { moveWorker } from '../workers/transitions.ts';
import { isBusyWith, waitOf } from '../workers/wait.ts';
import { REMINDER } from '../workers/wording.ts';
import { endAttempt, mailTask, reviewOf } from './steps.ts';
import { tellLead } from './summaries.ts';
import { moveTask } from './transitions.ts';
import { labelOf } from './wording.ts';

function escalate(store: Store, task: Task, worker: Worker): void {
  const id = taskName(task);
  const hasFailed = worker.lastTurn === 'failed';
  if (task.escalation === 'none' && !hasFailed) {
    const actions =
      task.status === 'in_review'
        ? '"approve" or "reject"'
        : '"complete" and a summary, or "requeue" if you cannot do it';
    const howToEnd = forModel(` Go on with it, and then call task_update with id "${id}", action ${actions}.`);
    const reminder = words`${REMINDER} ${labelOf(task)} is still open.${howToEnd}`;
    postNotice(store, task.teamId, reminder, { to: worker.id, taskId: task.id });
    moveTask(store, task.id, 'remind');
    // It may have reviewed another task meanwhile.
    moveWorker(store, worker.id, 'take_up_job', { chargedTaskId: task.id });
    return;
  }
  const why = hasFailed
    ? 'its turn failed'
    : `a reminder did not help. It last said ${JSON.stringify(worker.lastWords ?? '')}`;
  if (task.attemptOf !== null) return void endAttempt(store, task, `it stopped: ${why}.`);
  const notice = `${worker.name} has stopped with ${labelOf(task)} open: ${why}. Write to it, or requeue or cancel the task.`;
  // The failure has a notice of its own.
  tellLead(store, task.teamId, notice, { wake: hasFailed ? 'never' : 'now' });
  moveTask(store, task.id, 'escalate');
}

/** A reminder would undo what the person has just done. The worker's next job brings the reminders back. */
export function leaveInterrupted(store: Store, worker: Worker): void {
  for (const task of store.board.movesOf(worker.id, ASKED)) {
    const notice = `The user interrupted ${worker.name}. ${labelOf(task)} stays open until one of you writes to it.`;
    tellLead(store, task.teamId, notice, { wake: 'never' });
    moveTask(store, task.id, 'escalate');
  }
}

/** The worker has been written to, so it gets a reminder again before the lead is told. */
export function easeEscalation(store: Store, workerId: number): void {
  for (const { id } of store.board.movesOf(workerId, ['reminded', 'lead_told'])) moveTask(store, id, 'ease');
}

/** A submission is reviewed in a folder that shows it, and only between the worker's own tasks. */
function askForReview(store: Store, worker: Worker): void {
  const unasked = store.board.movesOf(worker.id, ['unasked']);
  const inView = unasked.find(({ submissionId }) => submissionId === worker.reviewId);
  if (inView) mailTask(store, inView, worker.id, joinWords(reviewOf(store, inView), '\n'));
  else if (unasked.length > 0 && worker.reviewId === null && dueReviews(store, worker).length > 0)
    moveWorker(store, worker.id, 'open_gate', { openGate: 'review_folder' });
}

export function followUp(store: Store, teamId: string): void {
  for (const worker of store.crew.restingActors(teamId)) {
    const task =
      store.board.nextMoveOf(worker.id, ['none', 'reminded']) ?? store.board.nextMoveOf(worker.id, ['unasked']);
    const wait = task && waitOf(store, worker);
    if (!task || isBusyWith(wait)) continue;
    const mayPress = wait?.for === 'nothing' && task.escalation !== 'unasked';
    if (mayPress) escalate(store, task, worker);
    else askForReview(store, worker);
  }
}
