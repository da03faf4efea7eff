// What task_update does, and who may do it when. Call within a transaction, which a refusal rolls back.

import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import { postNotice } from '../mail/post-office.ts';
import { checkText } from '../mail/text.ts';
import { words } from '../mail/wording.ts';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { isOpen, isReady, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { type Act, checkIs, type Effect, refuse, summaryOf } from './act.ts';
import { actOnContest, checkAttemptIsOpen } from './attempts/deciding.ts';
import { Claims } from './claims.ts';
import { checkNoCycle } from './graph.ts';
import { suits, taskInHand } from './handout.ts';
import { checkNotOwnReviewer, participant, taskIn } from './lookup.ts';
import { recall, recallFromMember } from './recall.ts';
import { giveBackPaused, rejectTask } from './rejections.ts';
import { checkMayRevert, revert } from './reverting.ts';
import {
  addOwnTask,
  endAttempt,
  enqueueTask,
  finishTask,
  leaveBehind,
  requeueTask,
  startReview,
  startTask,
} from './steps.ts';
import { moveTask } from './transitions.ts';
import { assignmentText, labelOf, limitOf, summaryLine } from './wording.ts';

type Input = InputOf<'task_update'>;

function describeState({ store, task }: Act): string {
  const holder = store.members.nameOf(task.holderId);
  return `${taskName(task)} is ${task.status}${holder ? ` (${holder})` : ''}${task.phase ? ', and teamd is working on it' : ''}`;
}

/** It is back with its holder after failed checks, so an approval takes it as it is. */
export const isOverride = ({ status, failures }: Task) => status === 'in_progress' && failures > 0;

export function isToApprove(store: Store, task: Task): boolean {
  const lacksSubmission = () => task.submissionId === null && store.workspaces.ofWorker(task.holderId);
  return !task.phase && (task.status === 'in_review' || (isOverride(task) && !lacksSubmission()));
}

export const isToReject = ({ status, phase }: Task) => status === 'in_review' && !phase;

/** Once it is handed in, its way to the team's branch is settled. */
export const takesReviewer = ({ status, phase, contest }: Task) =>
  !contest && (status === 'pending' || status === 'in_progress') && (!phase || phase === 'preparing');

function checkIsOpen(act: Act): void {
  if (!isOpen(act.task)) throw refuse(`${describeState(act)}, and cannot be changed. Create a new task.`);
  if (act.task.phase === 'publishing')
    throw refuse(`${taskName(act.task)} has just landed, and cannot be changed. Create a new task.`);
}

/** Until the lead has had its say, others can only end a paused task. */
function checkNotPaused({ me, task, input: { action } }: Act): void {
  if (!task.isPaused || action === 'cancel' || action === 'approve') return;
  if (directs(me) && (task.status === 'in_review' || action !== 'complete')) return;
  const next = directs(me) ? 'Claim it first, or cancel it' : 'The lead decides, so end your turn';
  throw refuse(`${taskName(task)} is paused at ${limitOf(task)}. ${next}.`);
}

function checkSuits(task: Task, worker: Worker): void {
  if (suits(task, worker)) return;
  const why = worker.isLeaving
    ? 'you are leaving the team'
    : task.declinedBy.includes(worker.id)
      ? 'you have given it back'
      : `it needs a worker ${task.role === null ? 'that may edit' : `of the role ${JSON.stringify(task.role)}`}`;
  throw new TeamdError(
    'forbidden',
    `You cannot claim ${taskName(task)}: ${why}. Leave it, or ask the lead to assign it to you.`,
  );
}

function claim(act: Act): Effect {
  const { store, team, me, task, input } = act;
  const taker = input.assignee ? participant(store, team, input.assignee) : me;
  const worker = store.workers.get(taker.id);
  const id = taskName(task);
  if (taker.id !== me.id) checkIs(act, null, 'taker');
  const isHandedIn = task.phase === 'checking' || task.phase === 'landing';
  if (task.holderId === taker.id && task.status === 'in_progress' && !isHandedIn) return {};
  if (task.status !== 'pending') throw refuse(`${describeState(act)}, so it cannot be claimed.`);
  if (task.blockerCount > 0) throw refuse(`${id} waits for ${store.dependencies.blockersOf(task).join(', ')}.`);
  if (task.assigneeId !== null) checkIs(act, task.assigneeId, 'assignee');
  checkNotOwnReviewer(taker.id, task.reviewerId);
  if (task.needsWorkspace && !worker?.isIsolated) throw refuse(`${id} can be done only by a worker in a workspace.`);
  const held = worker && taskInHand(store, worker);
  if (held) throw refuse(`${taker.name} has ${taskName(held)}, which comes first.`);
  if (worker?.id === me.id) checkSuits(task, worker);
  const clash = new Claims(store, team).clashOf(task, taker.id);
  if (clash)
    throw refuse(
      `${id} has files in common with ${taskName(clash.with)}, which is under way. It starts by itself after that.`,
    );
  if (taker.id !== task.assigneeId) recallFromMember(store, task, me, 'took back');
  const started = startTask(store, task, taker, taker.id === me.id && !worker?.isFresh ? 'claimed' : 'handed_out');
  if (taker.id !== me.id) return {};
  if (worker?.isFresh)
    return { hints: ['Do not begin it here. End your turn: it comes as mail, in a new conversation.'] };
  if (started.phase)
    return { hints: ['Your workspace is being brought up to date. End your turn: the task comes as mail.'] };
  const needed = store.dependencies.completedOf(task.id).map((one) => summaryLine(store, one));
  return { hints: [needed.length > 0 && `It builds on: ${needed.join('; ')}`.slice(0, 5_000)] };
}

/** Whether its holder adds files that were held back to what it has handed in. */
const isAmendment = ({ me, task, input }: Act) =>
  Boolean(input.include?.length) && task.holderId === me.id && task.submissionId !== null;

/** Apart, so that no submission is taken for a call that is refused. */
export function checkMayComplete(act: Act): void {
  const { store, me, task, input } = act;
  checkNotPaused(act);
  checkAttemptIsOpen(act);
  if (!isAmendment(act) || task.status !== 'completed') checkIsOpen(act);
  if (me.kind === 'joined' && task.status === 'pending' && task.assigneeId === me.id)
    throw refuse(
      `${taskName(task)} has not been taken yet. First claim it${act.isFromShell ? ' with `teamd task ack`' : ''}.`,
    );
  checkIs(act, task.holderId, 'holder');
  if (task.needsWorkspace && task.holderId === null)
    throw refuse(`${taskName(task)} can be done only by a worker in a workspace. Leave it to one, or cancel it.`);
  if ((task.status === 'in_review' || task.phase) && !isAmendment(act))
    throw refuse(`${describeState(act)}. The outcome comes as mail, so end your turn.`);
  if (task.status === 'pending' && !isReady(task)) throw refuse(`${taskName(task)} still waits for its dependencies.`);
  if (store.workers.get(me.id)?.isPlanning) throw refuse('Your plan is not approved yet. Give it as your final text.');
  if (input.include?.length && !store.workspaces.ofWorker(task.holderId))
    throw new TeamdError('invalid', 'Only a workspace holds files back. Leave out `include`.');
  if (
    task.status === 'completed' &&
    store.workspaces.ofWorker(me.id)?.base !== store.submissions.get(task.submissionId)?.commitId
  )
    checkIsOpen(act);
  summaryOf(act, 'what was done, for those who build on it');
}

/** A task has one commit, so what is included after it has landed is a task of its own. */
function sequelTo({ store, task }: Act): Task {
  const { teamId, creatorId, reviewerId } = task;
  return addOwnTask(store, teamId, {
    title: `Add files that were held back from ${taskName(task)}`,
    creatorId,
    reviewerId,
  });
}

function complete(act: Act): Effect {
  const { store, me, input, submission } = act;
  const task = act.task.status === 'completed' ? sequelTo(act) : act.task;
  const handedIn = {
    summary: input.summary,
    holderId: task.holderId ?? me.id,
    submissionId: submission ? store.submissions.insert(task.id, submission) : null,
  };
  const workspace = submission && store.workspaces.ofWorker(handedIn.holderId);
  if (workspace) store.workspaces.update(workspace.path, { taskId: task.id });
  recall(store, task, me, isAmendment(act) ? 'handed in anew' : 'completed');
  if (act.hasGate || submission) moveTask(store, task.id, 'check', handedIn);
  else if (task.reviewerId === null) finishTask(store, task, handedIn);
  else startReview(store, task, handedIn);
  if (submission && task.reviewerId === null && task.attemptOf === null) enqueueTask(store, task);
  return { taskId: task.id };
}

function approve(act: Act): Effect {
  const { store, me, task } = act;
  const isOverridden = isOverride(task);
  if (!isToApprove(store, task)) throw refuse(`${describeState(act)}, so there is nothing to approve.`);
  checkIs(act, isOverridden ? null : task.reviewerId, isOverridden ? 'user' : 'reviewer');
  recall(store, task, me, 'approved');
  moveTask(store, task.id, 'approve', { isOverridden }, `${isOverridden ? 'overridden' : 'approved'} by ${me.name}`);
  if (task.submissionId === null) finishTask(store, task);
  else enqueueTask(store, task);
  return {};
}

function reject(act: Act): Effect {
  const { store, me, task } = act;
  if (!isToReject(task)) throw refuse(`${describeState(act)}, so there is nothing to reject.`);
  checkIs(act, task.reviewerId, 'reviewer');
  const reason = summaryOf(act, 'the reason');
  recall(store, task, me, 'rejected');
  const isPaused = rejectTask(store, task, me, reason, act.maxRejections);
  return { hints: [isPaused && 'It is now paused at max_rejections, and the lead decides. End your turn.'] };
}

function requeue(act: Act): Effect {
  const { store, team, me, task, input } = act;
  checkIs(act, task.holderId ?? (me.kind === 'joined' ? task.assigneeId : null), 'holder');
  if (task.attemptOf !== null) {
    endAttempt(store, task, `it gave up${input.summary ? `: ${JSON.stringify(shorten(input.summary, 500))}` : '.'}`);
    return { hints: ['Your attempt is over. End your turn.'] };
  }
  const assigneeId = input.assignee ? participant(store, team, input.assignee).id : null;
  checkNotOwnReviewer(assigneeId, task.reviewerId);
  const declinedBy = directs(me) ? [] : [...task.declinedBy, me.id];
  if (assigneeId !== null && declinedBy.includes(assigneeId))
    throw refuse(`${input.assignee} has given it back. Leave out \`assignee\`.`);
  recall(store, task, me, 'took back');
  const why = `${me.name} requeued it${input.summary ? `: ${JSON.stringify(input.summary)}` : '.'}`;
  requeueTask(store, task, why, { assigneeId, declinedBy, rejections: directs(me) ? 0 : task.rejections });
  if (task.creatorId !== me.id && store.joined.present(task.creatorId)) {
    const notice = `${labelOf(task)} is back on the board${input.assignee ? `, for ${input.assignee}` : ''}. ${why}`;
    postNotice(store, team.id, notice, { to: task.creatorId, taskId: task.id });
  }
  return {};
}

function cancel(act: Act): Effect {
  const { store, team, me, task, input } = act;
  checkIs(act, task.creatorId, 'creator');
  recall(store, task, me, 'cancelled');
  const branch = leaveBehind(store, task);
  moveTask(store, task.id, 'cancel', { summary: input.summary ?? null }, { by: me.name, why: input.summary });
  if (task.creatorId !== me.id && !directs(store.members.require(task.creatorId))) {
    postNotice(store, task.teamId, `${me.name} cancelled ${labelOf(task)}.`, { to: task.creatorId, taskId: task.id });
  }
  const affected = store.dependencies.allDependents(task.id).map((number) => taskName({ number }));
  if (me.kind === 'user' && team.leadId !== null && task.creatorId === team.leadMemberId) {
    const left = affected.length > 0 ? ` ${affected.join(', ')} cannot run without it.` : '';
    const notice = `The user cancelled ${labelOf(task)}${input.summary ? `: ${JSON.stringify(input.summary)}` : '.'}${left}`;
    // Nothing else would wake a lead that waits for the last task.
    postNotice(store, team.id, notice, { wake: store.board.openCount(team.id) === 0 ? 'now' : 'never' });
  }
  const blocked = affected.length > 0 && `${affected.join(', ')} cannot run until you edit depends_on, or cancel them.`;
  return { affected, hints: [blocked, branch && `Its changes, if any, are kept on the branch ${branch}.`] };
}

function edit(act: Act): Effect {
  const { store, team, me, task, input } = act;
  const { title = task.title, body, assignee, reviewer, depends_on } = input;
  checkIs(act, task.creatorId, 'creator');
  if ([input.title, body, assignee, reviewer, depends_on].every((field) => field === undefined))
    throw new TeamdError('invalid', 'edit needs `body`, `assignee` or `depends_on`.');
  if (body) checkText(body, 'body');
  const assigneeId = assignee ? participant(store, team, assignee).id : task.assigneeId;
  if (reviewer !== undefined && !takesReviewer(task))
    throw refuse(`${describeState(act)}, so it is too late for another reviewer. Leave the reviewer as it is.`);
  const reviewerId =
    reviewer === undefined ? task.reviewerId : reviewer === null ? null : participant(store, team, reviewer).id;
  checkNotOwnReviewer(reviewer ? (task.holderId ?? assigneeId) : assigneeId, reviewerId);
  if (depends_on) {
    store.dependencies.set(
      task.id,
      depends_on.map((id) => taskIn(store, team, id).id),
    );
    checkNoCycle(store, [task.id]);
  }
  const hasNewBody = body !== undefined && body !== (store.tasks.bodyOf(task.id) ?? '');
  if (hasNewBody) store.tasks.setBody(task.id, body);
  // A member that was offered it is offered it anew.
  const isPending = task.status === 'pending';
  if (isPending) recallFromMember(store, task, me, 'took back');
  const edited = moveTask(
    store,
    task.id,
    'edit',
    { title, assigneeId, reviewerId, mailId: isPending ? null : task.mailId },
    { by: me.name },
  );
  if (isPending) return { hints: [task.isPaused && 'It stays paused until your next message or task.'] };
  const actor = store.members.get(task.actorId);
  if (edited.blockerCount > 0 || (assignee && assigneeId !== task.holderId)) {
    recall(store, edited, me, 'took back');
    requeueTask(store, edited, `${me.name} changed it while it was under way.`, {
      assigneeId,
      rejections: directs(me) ? 0 : task.rejections,
    });
  } else if (edited.isPaused) giveBackPaused(store, edited);
  else if ((hasNewBody || title !== task.title) && actor && !directs(actor)) {
    postNotice(store, team.id, words`${me.name} has changed this task.\n${assignmentText(store, edited)}`, {
      to: actor.id,
      taskId: task.id,
    });
  }
  return {};
}

const ACTIONS = { claim, complete, approve, reject, requeue, cancel, edit, revert };

export function actOnTask(act: Act): Effect {
  const { task, input } = act;
  const { action } = input;
  checkNotPaused(act);
  checkAttemptIsOpen(act);
  if (action === 'revert') checkMayRevert(act);
  else if (action === 'complete' && !task.contest) checkMayComplete(act);
  else checkIsOpen(act);
  if (task.contest) return actOnContest(act, task.contest, ACTIONS[action]);
  if (input.assignee && (action === 'approve' || action === 'reject'))
    throw new TeamdError('invalid', `${taskName(task)} has no attempts to pick from. Leave out \`assignee\`.`);
  return ACTIONS[action](act);
}

/** With no id: the next task that the caller can take, or the one that it has. */
export function impliedTask(store: Store, team: Team, me: Member, { action, include }: Input): Task {
  if (action === 'claim') {
    const worker = store.workers.get(me.id);
    const claims = new Claims(store, team);
    const isFor = (task: Task) => (worker ? suits(task, worker) : directs(me) || (task.assigneeId ?? me.id) === me.id);
    const isIsolated = store.workspaces.ofWorker(me.id) !== undefined;
    const isFree = (task: Task) => isIsolated || !(claims.knownClashOf(task) ?? claims.clashOf(task, me.id));
    const next = store.board
      .open(team.id)
      .find((task) => isReady(task) && !task.contest && isFor(task) && isFree(task));
    if (next) return next;
    throw new TeamdError('not_found', 'No task is ready for you. End your turn: tasks come by themselves.');
  }
  const isReview = action === 'approve' || action === 'reject';
  const [task, another] = store.board.movesOf(me.id).filter(({ status }) => isReview === (status === 'in_review'));
  if (task && !another && action !== 'revert') return task;
  const handedIn = !task && include?.length && store.tasks.get(store.workers.get(me.id)?.chargedTaskId ?? null);
  if (handedIn) return handedIn;
  throw new TeamdError('invalid', `Say which task to ${action}, with \`id\`. task_list shows the ids.`);
}
