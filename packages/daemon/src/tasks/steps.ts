// A task's steps from hand-out to its end, each with the mail that goes with it. Call within a transaction.

import { shorten } from '@teamd/shared/text';
import { post, postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, mapWords, modelText, peopleText, storedWords, type Wording } from '../mail/wording.ts';
import { directs, type Member } from '../store/members.ts';
import { FIX } from '../store/pull-requests.ts';
import type { Store } from '../store/store.ts';
import { isCarried, isOpen, type NewTask, type Task } from '../store/tasks.ts';
import { isPresent } from '../store/workers.ts';
import { moveWorker } from '../workers/transitions.ts';
import { comparisonOf } from './attempts/comparison.ts';
import { tellLead } from './summaries.ts';
import { enterTask, type Given, moveTask } from './transitions.ts';
import { assignmentText, notesOf, reviewText, summaryLine } from './wording.ts';

const NOTES_CHARS = 6_000;
/** A worker that takes over has not read the last review, which may be that long. */
const HANDED_ON_CHARS = 75_000;

/** The end of a text that is too long, with the cut marked. */
export const latestOf = (notes: string, chars = NOTES_CHARS) =>
  notes.length <= chars ? notes : `[Earlier notes are cut.] ${notes.slice(notes.length - chars)}`;

/** The new note is kept whole, since it says what to do now. Older ones get the room that is left. */
export function withNote(task: Task, note: Wording, chars = NOTES_CHARS): Pick<Task, 'notes' | 'shownNotes'> {
  const room = Math.max(0, chars - modelText(note).length - 1);
  const earlier = mapWords(notesOf(task), (notes) => latestOf(notes, room));
  const { text, shownText } = storedWords(joinWords([earlier, note], '\n'));
  return { notes: text, shownNotes: shownText };
}

/** What a worker uses from now on is counted for this task. Only a task of the lead's or the user's is a fresh start. */
function charge(store: Store, task: Task, memberId: number): void {
  const worker = store.workers.get(memberId);
  if (!worker || !isPresent(worker)) return;
  const peerMessages = directs(store.members.require(task.creatorId)) ? 0 : worker.peerMessages;
  // A fresh worker ends its turn before it turns to another task.
  const chargedTaskId = worker.isFresh && worker.inTurn ? worker.chargedTaskId : task.id;
  moveWorker(store, memberId, 'get_job', { chargedTaskId, peerMessages });
}

/** Gives a member its part in a task. */
export function mailTask(store: Store, task: Task, memberId: number, text: Wording): void {
  const draft = { teamId: task.teamId, sender: store.members.require(task.creatorId), text, taskId: task.id };
  const message = post(store, { ...draft, kind: 'task' }, [{ ...store.members.require(memberId), wake: 'now' }]);
  moveTask(store, task.id, 'ease', { mailId: message.id });
  charge(store, task, memberId);
}

/** A worker in a workspace is told once that has the team's latest work. */
export function startTask(store: Store, task: Task, holder: Member, how: 'handed_out' | 'claimed'): Task {
  const holderId = holder.id;
  // No worker makes two attempts at one task.
  for (const other of task.attemptOf === null ? [] : store.attempts.at(task.attemptOf).filter(isOpen))
    if (other.id !== task.id)
      moveTask(store, other.id, 'note_attempts', { declinedBy: [...other.declinedBy, holderId] });
  if (store.workspaces.ofWorker(holderId)) return moveTask(store, task.id, 'prepare', { holderId }, how);
  const started = moveTask(store, task.id, 'start', { holderId }, how);
  if (how === 'claimed') charge(store, task, holderId);
  else if (!directs(holder)) mailTask(store, started, holderId, assignmentText(store, started));
  return started;
}

export const reviewOf = (store: Store, task: Task) =>
  task.contest ? comparisonOf(store, task) : [reviewText(store, task)];

export function askLeadToReview(store: Store, task: Task): void {
  tellLead(store, task.teamId, reviewOf(store, task), { to: task.reviewerId ?? undefined });
}

export type HandedIn = Given<'check'>;

/** A worker is asked for its review once it is quiet. */
export function startReview(store: Store, task: Task, handedIn: HandedIn): void {
  const isByWorker = store.workers.get(task.reviewerId) !== undefined;
  const submitted = moveTask(store, task.id, 'submit', { ...handedIn, escalation: isByWorker ? 'unasked' : 'none' });
  if (!isByWorker) askLeadToReview(store, submitted);
}

/** The person reads the lead's mail in a team that has none, and need not get a summary twice. */
function isStandingIn(store: Store, creator: Member): boolean {
  return creator.kind === 'user' && store.teams.require(creator.teamId).leadId === null;
}

export function enqueueTask(store: Store, task: Task): void {
  moveTask(store, task.id, 'enqueue', { ticket: store.events.position() });
}

/** `witness` waits in a call whose result says so. */
export function finishTask(store: Store, task: Task, handedIn: HandedIn = {}, witness?: Member): void {
  const creator = store.members.require(task.creatorId);
  const holder = store.members.get(handedIn.holderId ?? task.holderId);
  const isLeads = creator.kind === 'lead' || isStandingIn(store, creator);
  const isUntold = isCarried(task)
    ? !(witness && (witness.kind === 'lead' || isStandingIn(store, witness)))
    : holder?.kind === 'worker' || (isLeads && holder?.kind === 'joined');
  // Of a fix, the lead hears when the pull request's checks are over.
  const finished = moveTask(store, task.id, 'complete', { ...handedIn, isUntold: isUntold && task.source !== FIX });
  if (!isLeads && creator.id !== holder?.id) {
    postNotice(store, task.teamId, `Completed: ${summaryLine(store, finished)}`, { to: creator.id, taskId: task.id });
  }
}

/** What a workspace holds of an unfinished task must not land with the next one. Returns where it will be. */
export function leaveBehind(store: Store, task: Task): string | undefined {
  const workspace = store.workspaces.lastOf(task.holderId);
  if (!workspace || task.phase === 'preparing' || isCarried(task)) return undefined;
  if (workspace.state !== 'removed')
    moveWorker(store, workspace.workerId, 'set_work_aside', { asideBranch: workspace.keptAs });
  return workspace.keptAs;
}

/** A task that teamd itself puts on the board, as the lead's. No gate vets it. */
export function addOwnTask(
  store: Store,
  teamId: string,
  fields: Pick<NewTask, 'title'> & Partial<NewTask>,
  body?: string,
): Task {
  const creatorId = store.members.fixed(teamId, 'lead').id;
  const entered = enterTask(
    store,
    { teamId, creatorId, assigneeId: null, reviewerId: null, role: null, ...fields },
    body,
    [],
  );
  return moveTask(store, entered.id, 'admit');
}

/** For one that has nothing to be picked. */
export function endAttempt(store: Store, attempt: Task, why: string): Task {
  const kept = leaveBehind(store, attempt);
  const ending = store.redactorOf(attempt.teamId)(why);
  moveTask(store, attempt.id, 'note_attempts', { attempt: { branch: kept, ...attempt.attempt, ending } });
  return moveTask(store, attempt.id, 'cancel', {}, { why });
}

/** An attempt is one worker's, so it ends instead. */
export function requeueTask(
  store: Store,
  task: Task,
  why: Wording,
  changes: Omit<Given<'requeue'>, 'notes' | 'shownNotes'>,
): Task {
  if (task.attemptOf !== null) return endAttempt(store, task, modelText(why));
  const holder = store.workers.get(task.holderId);
  const branch = changes.assigneeId === task.holderId ? undefined : leaveBehind(store, task);
  const known = [
    why,
    task.summary && `Its summary was ${JSON.stringify(shorten(task.summary, 1_000))}.`,
    holder?.chargedTaskId === task.id &&
      holder.lastWords &&
      `${holder.name} last said ${JSON.stringify(holder.lastWords)}.`,
    holder &&
      !isCarried(task) &&
      (branch
        ? `What ${holder.name} changed, if anything, is kept on the branch ${branch}.`
        : forModel('Some of the work may be done, so look first.', 'Some of the work may be done.')),
  ];
  return moveTask(
    store,
    task.id,
    'requeue',
    { ...changes, ...withNote(task, joinWords(known, ' '), HANDED_ON_CHARS) },
    { why: peopleText(why) },
  );
}

/** An offer goes with the member that it was made to. */
export function unassignTask(store: Store, task: Task): Task {
  return moveTask(store, task.id, 'unassign', { mailId: task.status === 'pending' ? null : task.mailId });
}
