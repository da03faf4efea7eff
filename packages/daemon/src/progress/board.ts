// What the tasks mean for where a team stands. Each question follows an index.
import { counted } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPickAhead } from '../tasks/attempts/rounds.ts';
import { haveAllFailed } from '../tasks/attempts/standing.ts';
import { waitsOnMembers } from '../tasks/joined-members.ts';
import { labelOf, limitOf } from '../tasks/wording.ts';
import { needsPerson, type Reason, some, stuck, working } from './reasons.ts';

const LISTED = 10;

const update = (task: Task, action: string) => `\`teamd call task_update --id ${taskName(task)} --action ${action}\``;
const occasionOf = ({ id, status, updatedAt }: Task) => `task ${id} ${status} ${updatedAt}`;

export function boardAtWork(store: Store, { id }: Team, areGatesHeld: boolean): Reason[] {
  const inPhase = areGatesHeld ? [] : [...new Set(store.board.inPhase(id).map(taskName))];
  return [
    ...(inPhase.length > 0 ? [working(`teamd is preparing, checking or landing ${some(inPhase, ', ')}.`)] : []),
    ...(isPickAhead(store, id) ? [working('Attempts are about to be compared.')] : []),
    ...waitsOnMembers(store, id).map(({ task, member }) => working(`${taskName(task)} is with ${member.name}.`)),
  ];
}

/** The tasks in which it is the move of the lead or of the person. */
export function tasksWith(store: Store, memberId: number): Reason[] {
  return store.board.movesOf(memberId, ['unasked', 'none', 'reminded', 'lead_told']).map((task) => {
    if (task.status !== 'in_review') {
      const holder = store.members.nameOf(memberId);
      const text = `The ${holder} has ${labelOf(task)}. ${update(task, 'complete')} with --summary ends it.`;
      return needsPerson(text, holder === 'user' ? undefined : occasionOf(task));
    }
    if (haveAllFailed(store, task)) {
      const text = `Every attempt at ${labelOf(task)} has failed. ${update(task, 'requeue')} starts them anew, and cancel gives it up.`;
      return needsPerson(text, occasionOf(task));
    }
    if (task.contest) {
      const text = `The attempts at ${labelOf(task)} wait for a pick. ${update(task, 'approve')} with --assignee takes one.`;
      return needsPerson(text, occasionOf(task));
    }
    const text = `${labelOf(task)} waits for a review. ${update(task, 'approve')} takes it, and reject with --summary sends it back.`;
    return needsPerson(text, occasionOf(task));
  });
}

export function pausedTasks(store: Store, { id }: Team): Reason[] {
  const rejected = store.board.paused(id, 'in_review', LISTED).map((task) => {
    const fix = `Write to ${store.members.nameOf(task.holderId)}, or take it as it is with ${update(task, 'approve')}.`;
    return needsPerson(`${labelOf(task)} is paused at ${limitOf(task)}. ${fix}`, occasionOf(task));
  });
  const made = store.board.paused(id, 'pending', 1).map((task) => {
    const text = `The tasks from ${labelOf(task)} on are paused at ${limitOf(task)}. Any message to the team lets them go on.`;
    return needsPerson(text, `new tasks ${task.id}`);
  });
  return [...rejected, ...made];
}

/** For a team at rest. */
export function openTasks(store: Store, team: Team): Reason[] {
  if (!store.board.hasOpen(team.id)) return [];
  const what = team.standstill ?? `${counted(store.board.openCount(team.id), 'task')} cannot go on.`;
  return [stuck(`${what} \`teamd call task_list\` shows the board.`)];
}
