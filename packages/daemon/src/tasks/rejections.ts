// Sends reviewed work back, until `max_rejections` leaves it to the lead. Call within a transaction.

import { counted, oneLine } from '@teamd/shared/text';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, words } from '../mail/wording.ts';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import { mailTask, withNote } from './steps.ts';
import { tellLead } from './summaries.ts';
import { type Given, moveTask, type Story } from './transitions.ts';
import { assignmentText, labelOf } from './wording.ts';

const QUOTED_CHARS = 400;
const OTHER_CHOICES = forModel(
  'Or call task_update: approve takes the work as it is, and reject, requeue and cancel work too.',
  'It can also be approved as it is, requeued or cancelled.',
);

const quoted = (text: string | null) => JSON.stringify(oneLine(text ?? '', QUOTED_CHARS));

/** An agent's words are quoted. The person's keep their lines, which may quote code. */
export const rejectionNote = ({ kind, name }: Member, reason: string) =>
  `${name} rejected it:${kind === 'user' && reason.includes('\n') ? `\n${reason}` : ` ${JSON.stringify(reason)}`}`;

function giveBack(store: Store, task: Task, changes: Given<'reject'>, why: string, story?: Story): void {
  const rejected = moveTask(store, task.id, 'reject', changes, story);
  const holder = store.members.get(task.holderId);
  if (holder && !directs(holder)) mailTask(store, rejected, holder.id, assignmentText(store, rejected));
  else postNotice(store, task.teamId, `${labelOf(task)} is yours again. ${why}`, { to: holder?.id });
}

/** Returns whether that paused it. It then stays in review, so that the lead can still approve what was handed in. */
export function rejectTask(store: Store, task: Task, by: Member, reason: string, limit: number): boolean {
  const note = rejectionNote(by, reason);
  const story = { by: by.name, why: reason };
  const holder = store.members.require(task.holderId ?? by.id);
  const rejections = directs(by) || directs(holder) ? 0 : task.rejections + 1;
  const changes = { ...withNote(task, note), rejections };
  if (rejections < limit) {
    giveBack(store, task, changes, note, story);
    return false;
  }
  moveTask(store, task.id, 'pause', changes, story);
  const notice = [
    words`Paused at max_rejections: ${labelOf(task)} has been rejected ${counted(rejections, 'time')}. Write to ${holder.name}, and it gets the task back with the reasons. ${OTHER_CHOICES}`,
    `${holder.name} last said: ${quoted(task.summary)}`,
    `${by.name} last said: ${quoted(reason)}`,
  ];
  tellLead(store, task.teamId, joinWords(notice, '\n'));
  return true;
}

export const giveBackPaused = (store: Store, task: Task) => giveBack(store, task, { rejections: 0 }, '');

/** Gives these members back their tasks that are paused at `max_rejections`, or everyone. */
export function resumeRejected(store: Store, teamId: string, holderIds?: number[]): void {
  for (const task of store.board.paused(teamId, 'in_review')) {
    if (holderIds?.some((id) => id === task.holderId) ?? true) giveBackPaused(store, task);
  }
}
