// What the person does to a task on the page. Each check and its change happen with nothing awaited between them.
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { TITLE_CHARS } from '@teamd/shared/operations/tasks';
import { shorten } from '@teamd/shared/text';
import type { Store } from '../../../store/store.ts';
import { isOpen, type Task, taskName } from '../../../store/tasks.ts';
import type { Team } from '../../../store/teams.ts';
import { isPresent } from '../../../store/workers.ts';
import { refuse } from '../../../tasks/act.ts';
import { attempterOf } from '../../../tasks/attempts/standing.ts';
import { taskIn } from '../../../tasks/lookup.ts';
import { labelOf } from '../../../tasks/wording.ts';
import type { Handler } from '../../call.ts';
import { type CreateNeeds, createTasks } from '../../create-tasks.ts';
import { teamOf } from '../../scope.ts';
import { sendMessage } from '../../send.ts';
import { applyUpdate, type UpdateNeeds } from '../../update-task.ts';
import { choicesOf, seenMark, textMark, workOf } from './choices.ts';
import { reviewText } from './comments.ts';

const changed = (task: Task) =>
  refuse(`${taskName(task)} has changed since the page showed it, so nothing was done. Look at it again.`);

function checkIsAsSeen(store: Store, team: Team, task: Task, { verdict, seen, attempt }: InputOf<'task_review'>): void {
  const { approve, comments } = choicesOf(store, team, task);
  // A pick is about one attempt, whatever the others have handed in meanwhile.
  const picked = store.attempts.at(task.id).findLast((one) => store.members.nameOf(attempterOf(one)) === attempt);
  const isAsSeen =
    verdict === 'pick'
      ? task.contest && isOpen(task) && picked && workOf(store, picked).mark === seen
      : seenMark(store, task) === seen && (verdict === 'approve' ? approve : comments === verdict);
  if (!isAsSeen) throw changed(task);
}

/** It goes to the worker that knows the work, and comes back to the person, who has to see that it was done. */
function followUpOf(store: Store, task: Task, review: string): InputOf<'task_create'> {
  const worker = store.workers.get(task.holderId);
  return {
    title: shorten(`Follow up on ${taskName(task)}: ${task.title}`, TITLE_CHARS),
    body: `The user has read the completed task ${labelOf(task)}, and asks for these changes.\n\n${review}`,
    assignee: worker && isPresent(worker) && !worker.isLeaving ? worker.name : undefined,
    role: task.role ?? undefined,
    reviewer: 'user',
    depends_on: [taskName(task)],
  };
}

export const reviewTask: Handler<'task_review', UpdateNeeds | CreateNeeds> = (input, call) => {
  const { store } = call;
  const { id, verdict, attempt } = input;
  const team = teamOf(call, input.team);
  const task = taskIn(store, team, id);
  checkIsAsSeen(store, team, task, input);
  const target = { team: team.id, id, assignee: attempt };
  if (verdict === 'approve' || verdict === 'pick') return applyUpdate({ ...target, action: 'approve' }, call, false);
  const review = reviewText(input);
  if (verdict === 'reject') return applyUpdate({ ...target, action: 'reject', summary: review }, call, false);
  if (verdict === 'follow_up') return createTasks({ team: team.id, ...followUpOf(store, task, review) }, call);
  const text = `About your work on ${labelOf(task)}:\n\n${review}`;
  const mentions = [store.members.require(task.actorId ?? 0).name];
  sendMessage({ team: team.id, text, mentions, task_id: id }, call);
  return {};
};

export const editTask: Handler<'task_edit', UpdateNeeds> = ({ seen, reviewer, ...fields }, call) => {
  const task = taskIn(call.store, teamOf(call, fields.team), fields.id);
  if (textMark(call.store, task) !== seen)
    throw new TeamdError('conflict', `${fields.id} has been edited meanwhile, so nothing was saved. Look at it again.`);
  return applyUpdate({ ...fields, action: 'edit', reviewer: reviewer === '' ? null : reviewer }, call, false);
};

export const steerTask: Handler<'task_steer', UpdateNeeds> = ({ action, reason, ...target }, call) => {
  if (action === 'assign') return applyUpdate({ ...target, action: target.assignee ? 'edit' : 'requeue' }, call, false);
  return applyUpdate({ ...target, action, summary: reason?.trim() || undefined }, call, false);
};
