// What task_update does to a task that several workers attempt, until one is picked. Call within a transaction.

import { TeamdError } from '@teamd/shared/errors';
import { postNotice } from '../../mail/post-office.ts';
import { words } from '../../mail/wording.ts';
import { directs, type Member } from '../../store/members.ts';
import type { Store } from '../../store/store.ts';
import { type Contest, isCarried, isOpen, type Task, taskName } from '../../store/tasks.ts';
import { isPresent } from '../../store/workers.ts';
import { type Act, checkIs, type Effect, refuse, summaryOf } from '../act.ts';
import { recall } from '../recall.ts';
import { rejectionNote } from '../rejections.ts';
import { askLeadToReview, enqueueTask, withNote } from '../steps.ts';
import { moveTask } from '../transitions.ts';
import { assignmentText } from '../wording.ts';
import { namedReviewer, openRound } from './rounds.ts';
import { attempterOf, canBePicked } from './standing.ts';

/** A worker knows its attempt by the name of the task. */
export function ownPartIn(store: Store, task: Task, me: Member, action: Act['input']['action']): Task {
  const isAboutOwnWork = action === 'claim' || action === 'complete' || action === 'requeue';
  const attempts = isAboutOwnWork && (task.contest || isCarried(task)) ? store.attempts.at(task.id) : [];
  return attempts.find((attempt) => attempterOf(attempt) === me.id) ?? task;
}

export function checkAttemptIsOpen({ task }: Act): void {
  if (task.attemptOf === null || isOpen(task)) return;
  throw refuse(`Your attempt at ${taskName(task)} is over, and cannot be changed. End your turn.`);
}

const namesOf = (store: Store, attempts: Task[]) =>
  attempts.flatMap((attempt) => store.members.nameOf(attempterOf(attempt)) ?? []).join(', ');

/** By name, since its worker may have been removed. */
function namedAttempt({ store, task }: Act, name: string): Task {
  const attempts = store.attempts.at(task.id);
  const found = attempts.findLast((attempt) => store.members.nameOf(attempterOf(attempt)) === name);
  if (found) return found;
  const known = namesOf(store, attempts) || 'nobody yet';
  throw new TeamdError('not_found', `${name} has made no attempt at ${taskName(task)}. These have: ${known}.`);
}

function pickedAttempt(act: Act): Task {
  const { store, task, input } = act;
  const id = taskName(task);
  const good = store.attempts.at(task.id).filter(canBePicked);
  const [only, another] = task.status === 'in_review' ? good : [];
  const attempt = input.assignee ? namedAttempt(act, input.assignee) : !another && only;
  if (attempt && canBePicked(attempt)) return attempt;
  const choice = good.length > 0 ? `Pass one of these in \`assignee\`: ${namesOf(store, good)}.` : 'None has passed.';
  if (!attempt) throw new TeamdError('invalid', `approve picks one attempt at ${id}. ${choice}`);
  const why = attempt.attempt?.ending ?? 'it has not passed its checks.';
  const retry = task.status === 'in_review' ? ` reject with \`assignee\` has ${input.assignee} go on with it.` : '';
  throw refuse(`The attempt of ${input.assignee} at ${id} cannot be picked: ${why} ${choice}${retry}`);
}

/** The lead need not wait for the others, which the next pass stops. */
function pick(act: Act): Effect {
  const { store, me, task } = act;
  checkIs(act, task.status === 'in_review' ? task.reviewerId : null, 'reviewer');
  const { holderId, summary, submissionId } = pickedAttempt(act);
  recall(store, task, me, 'approved');
  const picked = { holderId, summary, submissionId, startsFrom: submissionId, reviewerId: namedReviewer(store, task) };
  moveTask(store, task.id, 'pick', picked, `picked by ${me.name}`);
  enqueueTask(store, task);
  return {};
}

/** From here on it is an ordinary task of that worker's, which starts from what it had handed in. */
function rejectToOne(act: Act, name: string, changes: Pick<Task, 'notes' | 'shownNotes' | 'rejections'>): Effect {
  const { store, task } = act;
  const attempt = namedAttempt(act, name);
  const worker = store.workers.get(attempterOf(attempt));
  const story = { word: 'rejected', by: act.me.name, why: act.input.summary };
  const startsFrom = attempt.submissionId ?? attempt.startsFrom;
  moveTask(store, task.id, 'pick', { startsFrom, reviewerId: namedReviewer(store, task) }, story);
  moveTask(store, task.id, 'requeue', { ...changes, assigneeId: worker && isPresent(worker) ? worker.id : null });
  return {};
}

function reject(act: Act, contest: Contest): Effect {
  const { store, me, task, input } = act;
  if (task.status !== 'in_review') throw refuse(`The attempts at ${taskName(task)} are not over yet. Wait for them.`);
  checkIs(act, task.reviewerId, 'reviewer');
  const why = summaryOf(act, 'the reason');
  const note = rejectionNote(me, why);
  const changes = { ...withNote(task, note), rejections: directs(me) ? 0 : task.rejections + 1 };
  recall(store, task, me, 'rejected');
  if (changes.rejections >= act.maxRejections) {
    moveTask(store, task.id, 'note_attempts', changes);
    const reviewerId = store.members.fixed(task.teamId, 'lead').id;
    askLeadToReview(
      store,
      moveTask(store, task.id, 'lose_reviewer', { reviewerId }, { word: 'left_to_lead', by: me.name, why }),
    );
    return { hints: ['It has reached max_rejections, so the lead decides. End your turn.'] };
  }
  if (input.assignee) return rejectToOne(act, input.assignee, changes);
  openRound(store, moveTask(store, task.id, 'note_attempts', changes), contest, { by: me.name, why });
  return {};
}

/** Those that are under way are told. */
function passOnBody({ store, me, task }: Act): void {
  const body = store.tasks.bodyOf(task.id);
  for (const attempt of store.attempts.at(task.id).filter(isOpen)) {
    if (body === store.tasks.bodyOf(attempt.id)) continue;
    store.tasks.setBody(attempt.id, body ?? null);
    if (attempt.actorId === null) continue;
    const notice = words`${me.name} has changed this task.\n${assignmentText(store, attempt)}`;
    postNotice(store, task.teamId, notice, { to: attempt.actorId, taskId: attempt.id });
  }
}

/** `asUsual` does what the action does to any task. */
export function actOnContest(act: Act, contest: Contest, asUsual: (act: Act) => Effect): Effect {
  const { store, task, input } = act;
  if (input.action === 'approve') return pick(act);
  if (input.action === 'reject') return reject(act, contest);
  if (input.action === 'claim' || input.action === 'complete')
    throw refuse(
      `${taskName(task)} is for several workers to attempt, and is complete once one attempt is picked and has landed. The lead's edit with \`assignee\` gives it to one alone.`,
    );
  const effect = asUsual(act);
  if (input.assignee) {
    const reviewerId = namedReviewer(store, task);
    moveTask(store, task.id, 'pick', { reviewerId, needsWorkspace: false }, 'given_to_one');
  } else if (input.body !== undefined) passOnBody(act);
  const hasBranches = input.action === 'cancel' && store.attempts.at(task.id).some(({ holderId }) => holderId !== null);
  const kept = hasBranches && 'What its attempts changed stays on branches, which task_list shows.';
  return { ...effect, hints: [...(effect.hints ?? []), kept] };
}
