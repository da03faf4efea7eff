import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import { postNotice } from '../mail/post-office.ts';
import { checkText } from '../mail/sending.ts';
import { directs, type Member } from '../store/members.ts';
import { actorOf, isOpen, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { allDependents } from '../tasks/graph.ts';
import { clashOf, isReady, suits, taskInHand } from '../tasks/handout.ts';
import {
  change,
  finishTask,
  leaveBehind,
  recall,
  recallFromMember,
  rejectTask,
  requeueTask,
  startReview,
  startTask,
} from '../tasks/transitions.ts';
import { assignmentText, labelOf, summaryLine } from '../tasks/wording.ts';
import { gatesOf } from '../workers/gates.ts';
import type { Call, Handler } from './call.ts';
import { joinHints } from './hints.ts';
import { memberIn, sharedTeamOf } from './scope.ts';
import { checkNoCycle, checkNotOwnReviewer, participant, shownInFull, shownTask, taskIn } from './task-scope.ts';

type Input = InputOf<'task_update'>;

interface Act {
  call: Call;
  team: Team;
  me: Member;
  task: Task;
  input: Input;
}

type Extra = Pick<OutputOf<'task_update'>, 'affected' | 'hint'> | undefined;

const ARGUMENTS_OF: Record<Input['action'], string[]> = {
  claim: ['assignee'],
  complete: ['summary'],
  requeue: ['summary', 'assignee'],
  cancel: ['summary'],
  approve: ['summary'],
  reject: ['summary'],
  edit: ['assignee', 'body', 'depends_on'],
};

const refuse = (why: string) => new TeamdError('conflict', why);

function describeState({ call, task }: Act): string {
  const holder = call.store.members.nameOf(task.holderId);
  return `${taskName(task)} is ${task.status}${holder ? ` (${holder})` : ''}${task.phase ? ', and teamd is working on it' : ''}`;
}

/** The lead and the user may do what any member may. */
function checkIs({ me, task, input }: Act, allowedId: number | null, who: string): void {
  if (directs(me) || me.id === allowedId) return;
  throw new TeamdError('forbidden', `Only its ${who} or the lead may ${input.action} ${taskName(task)}.`);
}

function summaryOf({ input }: Act, what: string): string {
  if (input.summary?.trim()) return input.summary;
  throw new TeamdError('invalid', `${input.action} needs \`summary\`: ${what}.`);
}

function claim(act: Act): Extra {
  const { call, team, me, task, input } = act;
  const { store } = call;
  const taker = input.assignee ? participant(call, team, input.assignee) : me;
  const open = store.tasks.open(team.id);
  const id = taskName(task);
  if (taker.id !== me.id) checkIs(act, null, 'taker');
  if (task.holderId === taker.id && task.status === 'in_progress') return undefined;
  if (task.status !== 'pending') throw refuse(`${describeState(act)}, so it cannot be claimed.`);
  if (!isReady(store, task)) throw refuse(`${id} waits for ${store.tasks.blockers(task.id).map(taskName).join(', ')}.`);
  if (task.assigneeId !== null) checkIs(act, task.assigneeId, 'assignee');
  checkNotOwnReviewer(taker.id, task.reviewerId);
  const held = taker.kind === 'worker' && taskInHand(store, open, taker.id);
  if (held) throw refuse(`${taker.name} has ${taskName(held)}, which comes first.`);
  const clash = clashOf(store, team, open, task, taker.id);
  if (clash)
    throw refuse(
      `${id} has files in common with ${taskName(clash)}, which is under way. It starts by itself after that.`,
    );
  if (taker.id !== task.assigneeId) recallFromMember(store, task, me, 'took back');
  const started = startTask(store, task, taker.id, taker.id === me.id ? 'claimed' : 'handed_out');
  if (taker.id !== me.id) return undefined;
  if (started.phase)
    return { hint: 'Your worktree is being brought up to date. End your turn: the task comes as mail.' };
  const needed = store.tasks.dependencies(task.id).map((one) => summaryLine(store, one));
  return needed.length > 0 ? { hint: `It builds on: ${needed.join('; ')}`.slice(0, 5_000) } : undefined;
}

/** Without a gate or a worktree there is nothing to wait for. */
function needsChecks({ call, team, task }: Act): boolean {
  return Boolean(gatesOf(call, team).task_completed || call.store.worktrees.ofWorker(task.holderId));
}

function complete(act: Act): Extra {
  const { call, me, task } = act;
  const { store } = call;
  if (me.kind === 'joined' && task.status === 'pending' && task.assigneeId === me.id)
    throw refuse(
      `${taskName(task)} has not been taken yet. First claim it${call.speaksAs ? ' with `teamd task ack`' : ''}.`,
    );
  checkIs(act, task.holderId, 'holder');
  if (task.status === 'in_review' || task.phase)
    throw refuse(`${describeState(act)}. The outcome comes as mail, so end your turn.`);
  if (task.status === 'pending' && !isReady(store, task))
    throw refuse(`${taskName(task)} still waits for its dependencies.`);
  if (store.workers.get(me.id)?.isPlanning) throw refuse('Your plan is not approved yet. Give it as your final text.');
  const summary = summaryOf(act, 'what was done, for those who build on it');
  recall(call, task, me, 'completed');
  const handedIn = { summary, holderId: task.holderId ?? me.id, status: 'in_progress' } as const;
  store.tasks.update(task.id, handedIn);
  const done = { ...task, ...handedIn };
  if (needsChecks(act)) change(store, done, 'checking', { phase: 'checking' });
  else if (task.reviewerId === null) finishTask(store, done);
  else startReview(store, done);
  return undefined;
}

function approve(act: Act): Extra {
  const { call, me, task } = act;
  const { store } = call;
  const isOverride = task.status === 'in_progress' && task.failures > 0;
  if (task.phase || (task.status !== 'in_review' && !isOverride))
    throw refuse(`${describeState(act)}, so there is nothing to approve.`);
  checkIs(act, isOverride ? null : task.reviewerId, isOverride ? 'user' : 'reviewer');
  recall(call, task, me, 'approved');
  const approved = change(store, task, `${isOverride ? 'overridden' : 'approved'} by ${me.name}`, {
    isOverridden: isOverride ? 1 : 0,
  });
  if (store.worktrees.ofWorker(task.holderId)) change(store, approved, 'landing', { phase: 'landing' });
  else finishTask(store, approved);
  return undefined;
}

function reject(act: Act): Extra {
  const { call, me, task } = act;
  if (task.status !== 'in_review' || task.phase) throw refuse(`${describeState(act)}, so there is nothing to reject.`);
  checkIs(act, task.reviewerId, 'reviewer');
  const reason = summaryOf(act, 'the reason');
  recall(call, task, me, 'rejected');
  rejectTask(call.store, task, me, reason);
  return undefined;
}

function requeue(act: Act): Extra {
  const { call, team, me, task, input } = act;
  checkIs(act, task.holderId ?? (me.kind === 'joined' ? task.assigneeId : null), 'holder');
  const assigneeId = input.assignee ? participant(call, team, input.assignee).id : null;
  checkNotOwnReviewer(assigneeId, task.reviewerId);
  const declined = directs(me) ? [] : [...(JSON.parse(task.declinedBy) as number[]), me.id];
  if (assigneeId !== null && declined.includes(assigneeId))
    throw refuse(`${input.assignee} has given it back. Leave out \`assignee\`.`);
  recall(call, task, me, 'took back');
  const why = `${me.name} requeued it${input.summary ? `: ${JSON.stringify(input.summary)}` : '.'}`;
  requeueTask(call.store, task, why, { assigneeId, declinedBy: JSON.stringify(declined) });
  if (task.creatorId !== me.id && call.store.joined.present(task.creatorId)) {
    const notice = `${labelOf(task)} is back on the board${input.assignee ? `, for ${input.assignee}` : ''}. ${why}`;
    postNotice(call.store, team.id, notice, { to: task.creatorId, taskId: task.id });
  }
  return undefined;
}

function cancel(act: Act): Extra {
  const { call, me, task, input } = act;
  const { store } = call;
  checkIs(act, task.creatorId, 'creator');
  recall(call, task, me, 'cancelled');
  const branch = leaveBehind(store, task);
  change(store, task, 'cancelled', { status: 'cancelled', phase: null, summary: input.summary ?? null });
  if (task.creatorId !== me.id && !directs(store.members.get(task.creatorId) as Member)) {
    postNotice(store, task.teamId, `${me.name} cancelled ${labelOf(task)}.`, { to: task.creatorId });
  }
  const affected = allDependents(store, task).map(taskName);
  const blocked = affected.length > 0 && `${affected.join(', ')} cannot run until you edit depends_on, or cancel them.`;
  return { affected, hint: joinHints(blocked, branch && `Its changes, if any, are kept on the branch ${branch}.`) };
}

function edit(act: Act): Extra {
  const { call, team, me, task, input } = act;
  const { store } = call;
  checkIs(act, task.creatorId, 'creator');
  if (ARGUMENTS_OF.edit.every((argument) => !(argument in input)))
    throw new TeamdError('invalid', 'edit needs `body`, `assignee` or `depends_on`.');
  if (input.body) checkText(input.body, 'body');
  const assigneeId = input.assignee ? participant(call, team, input.assignee).id : task.assigneeId;
  checkNotOwnReviewer(assigneeId, task.reviewerId);
  if (input.depends_on)
    store.tasks.setDependencies(
      task.id,
      input.depends_on.map((id) => taskIn(store, team, id).id),
    );
  checkNoCycle(store, [task]);
  const edited = change(store, task, 'edited', {
    assigneeId,
    body: input.body === undefined ? task.body : input.body || null,
  });
  if (task.status === 'pending') {
    // A member that was offered it is offered it anew.
    recallFromMember(store, task, me, 'took back');
    store.tasks.update(task.id, { mailId: null });
    return undefined;
  }
  if (store.tasks.blockers(task.id).length > 0 || (input.assignee && assigneeId !== task.holderId)) {
    recall(call, edited, me, 'took back');
    requeueTask(store, edited, `${me.name} changed it while it was under way.`, {
      assigneeId,
      declinedBy: task.declinedBy,
    });
  } else if (edited.body !== task.body && (store.workers.get(actorOf(task) ?? 0) || store.joined.get(actorOf(task)))) {
    postNotice(store, team.id, `${me.name} has changed this task.\n${assignmentText(store, edited)}`, {
      to: actorOf(task) as number,
      taskId: task.id,
    });
  }
  return undefined;
}

const ACTIONS = { claim, complete, approve, reject, requeue, cancel, edit };

/** With no id: the next task that the caller can take, or the one that it has. */
function impliedTask({ store }: Call, team: Team, me: Member, action: Input['action']): Task {
  const open = store.tasks.open(team.id);
  const worker = store.workers.get(me.id);
  const isFor = (task: Task) => (worker ? suits(task, worker) : directs(me) || (task.assigneeId ?? me.id) === me.id);
  const canTake = (task: Task) => isReady(store, task) && isFor(task) && !clashOf(store, team, open, task, me.id);
  const isReview = action === 'approve' || action === 'reject';
  const [task, another] = open.filter((one) =>
    action === 'claim' ? canTake(one) : actorOf(one) === me.id && isReview === (one.status === 'in_review'),
  );
  if (task && (!another || action === 'claim')) return task;
  if (action === 'claim')
    throw new TeamdError('not_found', 'No task is ready for you. End your turn: tasks come by themselves.');
  throw new TeamdError('invalid', `Say which task to ${action}, with \`id\`. task_list shows the ids.`);
}

export const updateTask: Handler<'task_update'> = async (input, call) => {
  const { store, board } = call;
  const { action } = input;
  const team = sharedTeamOf(call, input.team);
  const me = memberIn(call, team);
  const unused = Object.keys(input).find(
    (argument) => !['team', 'id', 'action', ...ARGUMENTS_OF[action]].includes(argument),
  );
  if (unused)
    throw new TeamdError(
      'invalid',
      `${action} takes no \`${unused}\`. It takes: id, ${ARGUMENTS_OF[action].join(', ')}.`,
    );
  const task = input.id ? taskIn(store, team, input.id) : impliedTask(call, team, me, action);
  const act = { call, team, me, task, input };
  if (!isOpen(task)) throw refuse(`${describeState(act)}, and cannot be changed. Create a new task.`);

  const latest = () => store.tasks.get(task.id) as Task;
  const isChecked = () => latest().phase === 'checking' || latest().phase === 'landing';
  const result = call.commit(() => {
    const extra = ACTIONS[action](act);
    const standstill = board.advance(team.id, directs(me));
    const checking =
      isChecked() && action !== 'edit' && 'Its checks are still running. End your turn: if they fail, mail says so.';
    const shown = (action === 'claim' ? shownInFull : shownTask)(store, latest());
    return { task: shown, ...extra, hint: joinHints(extra?.hint, checking, directs(me) && standstill) };
  });
  if (!isChecked() || action === 'edit') {
    // A worker that was stopped has really stopped by the time that the caller is told.
    const stopped = store.workers.get(actorOf(task) ?? 0);
    await nextLoopTurn();
    if (stopped && stopped.id !== me.id) await call.supervisor.runner(stopped.id).predecessorEnded;
    return result;
  }
  const verdict = await board.verdicts.wait(task.id, call.cancelled);
  if (verdict?.passed === false) throw refuse(verdict.text);
  return verdict ? { task: shownTask(store, latest()), hint: verdict.text || undefined } : result;
};
