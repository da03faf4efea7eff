// What the tasks mean for where a team stands. Each question follows an index.

import type { State } from '@teamd/shared/operations/state';
import { explain } from '@teamd/shared/states';
import { counted, shortList } from '@teamd/shared/text';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPickAhead } from '../tasks/attempts/rounds.ts';
import { haveAllFailed } from '../tasks/attempts/standing.ts';
import { waitsOnMembers } from '../tasks/joined-members.ts';
import { labelOf, limitOf } from '../tasks/wording.ts';
import { onPage, states } from '../teams/worker-state.ts';
import { about, LISTED, needsPerson, type Reason, stuck, working } from './reasons.ts';

const update = (task: Task, action: string) => `\`teamd call task_update --id ${taskName(task)} --action ${action}\``;
const occasionOf = ({ id, status, updatedAt }: Task) => `task ${id} ${status} ${updatedAt}`;

export function boardAtWork(store: Store, { id }: Team, areGatesHeld: boolean): Reason[] {
  const inPhase = areGatesHeld ? [] : [...new Set(store.board.inPhase(id).map(taskName))];
  return [
    ...(inPhase.length > 0 ? [working(`teamd is preparing, checking or landing ${shortList(inPhase, LISTED)}.`)] : []),
    ...(isPickAhead(store, id) ? [working('Attempts are about to be compared.')] : []),
    ...waitsOnMembers(store, id).map(({ task, member }) => working(`${taskName(task)} is with ${member.name}.`)),
  ];
}

/** For a task in which it is the move of the lead or of the person. */
export function decisionOn(store: Store, task: Task, { name }: Member): State {
  const label = labelOf(task);
  if (task.status !== 'in_review') {
    const remedy = `${update(task, 'complete')} with --summary ends it.`;
    return states.needsPerson(name === 'user' ? 'yours to do' : 'with the lead', `The ${name} has ${label}.`, remedy);
  }
  if (haveAllFailed(store, task)) {
    const remedy = `${update(task, 'requeue')} starts them anew, and cancel gives it up.`;
    return onPage(
      states.needsPerson('all attempts failed', `Every attempt at ${label} has failed.`, remedy),
      'Open the task to start them anew, or to cancel it.',
    );
  }
  if (task.contest) {
    const remedy = `${update(task, 'approve')} with --assignee takes one.`;
    return onPage(
      states.needsPerson('needs a pick', `The attempts at ${label} wait for a pick.`, remedy),
      'Open the task to compare them and pick one.',
    );
  }
  const remedy = `Review it with \`teamd ui\`, or approve it with ${update(task, 'approve')}.`;
  return onPage(
    states.needsPerson('needs your review', `${label} waits for a review.`, remedy),
    'Open the task to approve it or send it back.',
  );
}

export function tasksWith(store: Store, memberId: number): Reason[] {
  return store.board.movesOf(memberId).map((task) => {
    const member = store.members.require(memberId);
    const isOwnChoice = member.kind === 'user' && task.status !== 'in_review';
    const occasion = isOwnChoice ? undefined : occasionOf(task);
    return about({ task: taskName(task) }, needsPerson(explain(decisionOn(store, task, member)), occasion));
  });
}

export function pausedTask(store: Store, task: Task): State {
  if (task.status === 'pending') {
    const text = `The tasks from ${labelOf(task)} on are paused at ${limitOf(task)}.`;
    return states.needsPerson('too many new tasks', text, 'Any message to the team lets them go on.', 'new tasks');
  }
  const remedy = `Write to ${store.members.nameOf(task.holderId)}, or take it as it is with ${update(task, 'approve')}.`;
  return onPage(
    states.needsPerson('rejected too often', `${labelOf(task)} is paused at ${limitOf(task)}.`, remedy),
    'Open the task to approve it as it is, or to send it back.',
  );
}

export function pausedTasks(store: Store, { id }: Team): Reason[] {
  const reasonOf = (task: Task, occasion: string) =>
    about({ task: taskName(task) }, needsPerson(explain(pausedTask(store, task)), occasion));
  return [
    ...store.board.paused(id, 'in_review', LISTED).map((task) => reasonOf(task, occasionOf(task))),
    ...store.board.paused(id, 'pending', 1).map((task) => reasonOf(task, `new tasks ${task.id}`)),
  ];
}

export const gatesHeld = ({ project }: Team) =>
  states.needsPerson(
    'gates held',
    'Gates wait, since there is no sandbox to run them in.',
    `\`teamd trust\` in ${project} says what to do.`,
    'gates held',
  );

/** For a team at rest. */
export function openTasks(store: Store, team: Team): Reason[] {
  if (!store.board.hasOpen(team.id)) return [];
  const what = team.standstill ?? `${counted(store.board.openCount(team.id), 'task')} cannot go on.`;
  return [about({ isBoard: true }, stuck(`${what} \`teamd call task_list\` shows the board.`))];
}
