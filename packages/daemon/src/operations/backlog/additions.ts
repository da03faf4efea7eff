// What a backlog adds to a team's board, given what earlier runs have put there.
import { TeamdError } from '@teamd/shared/errors';
import type { Backlog } from '@teamd/shared/operations/backlog';
import { isOpen, type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { actOnTask } from '../../tasks/actions.ts';
import type { Entry } from '../../tasks/create.ts';
import { labelOf } from '../../tasks/wording.ts';
import type { Call } from '../call.ts';
import { issueItems } from './issue-items.ts';
import type { Item } from './items.ts';
import { planItems } from './plan-items.ts';

export function itemsOf({ store }: Call, team: Team | undefined, backlog: Backlog, notes: string[]) {
  const earlier = team ? store.tasks.withSource(team.id) : [];
  if (earlier.some(({ phase }) => phase === 'vetting'))
    throw new TeamdError(
      'conflict',
      'Tasks of an earlier run still wait for the task_created gate. Try again after it.',
    );
  const items = [...planItems(backlog.plan ?? [], earlier, notes), ...issueItems(backlog.issues ?? [], earlier)];
  for (const { task, isDone } of items) {
    if (task && isDone && isOpen(task))
      notes.push(`${labelOf(task)} is checked off in the plan, and still open. Cancel it if it is not needed.`);
    if (task?.status === 'cancelled' && !isDone)
      notes.push(`${labelOf(task)} was cancelled, and is not added again. For another try, use task_create.`);
    const undoing = task && !isDone && store.tasks.revertedBy(task.id);
    if (undoing)
      notes.push(
        `${labelOf(task)} was reverted by ${taskName(undoing)}, and is not added again. For another try, use task_create.`,
      );
  }
  return items;
}

const isNew = ({ task, isDone }: Item) => !task && !isDone;

export function entriesOf(items: Item[], reviewer: string | undefined): Entry[] {
  // A cancelled task would hold its dependents for ever.
  const referenceTo = (item: Item) =>
    isNew(item) ? item.source : item.task && item.task.status !== 'cancelled' ? taskName(item.task) : [];
  return items.filter(isNew).map(({ source, title, body, needs }) => {
    const depends_on = [...needs].flatMap(referenceTo);
    return { key: source, source, title, body, reviewer, depends_on: depends_on.length > 0 ? depends_on : undefined };
  });
}

/**
 * Has each open task from an earlier run wait for the items that now stand under it. Returns what it changed.
 * Call within a transaction.
 */
export function linkEarlierTasks({ store, settings }: Call<'settings'>, team: Team, items: Item[]): string[] {
  const now = new Map(store.tasks.withSource(team.id).map((task) => [task.source, task]));
  const openTaskOf = (item: Item): Task[] => {
    const task = item.isDone ? undefined : now.get(item.task?.source ?? item.source);
    return task && isOpen(task) && task.phase !== 'vetting' && task.phase !== 'publishing' ? [task] : [];
  };
  return items.flatMap((item) => {
    const [task] = item.task && item.needs.size > 0 ? openTaskOf(item) : [];
    if (!task) return [];
    const had = store.dependencies.namesOf(task.id);
    const dependents = store.dependencies.allDependents(task.id);
    const added = [...item.needs]
      .flatMap(openTaskOf)
      .filter(({ number }) => !dependents.includes(number))
      .map(taskName)
      .filter((name) => !had.includes(name));
    if (added.length === 0) return [];
    const me = store.members.fixed(team.id, 'user');
    const input = { action: 'edit' as const, depends_on: [...had, ...added] };
    const maxRejections = settings.of(team).max_rejections;
    actOnTask({ store, team, me, task, input, hasGate: false, maxRejections, isFromShell: true });
    const back = task.status === 'pending' ? '' : ' It was under way, and is back on the board.';
    return `${labelOf(task)} now waits for ${added.join(', ')}.${back}`;
  });
}
