// Adds the tasks of one call. Call within a transaction, which a refusal rolls back.
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { InputOf } from '@teamd/shared/operations/table';
import { checkText } from '../mail/text.ts';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { checkNoCycle } from './graph.ts';
import { checkNotOwnReviewer, findTask, participant } from './lookup.ts';
import { enterTask, moveTask } from './transitions.ts';

export type Entry = NonNullable<InputOf<'task_create'>['tasks']>[number];

/** The call's own tasks are still hidden, so a guessed id does not find one. */
function resolveReference(store: Store, team: Team, made: { entry: Entry; task: Task }[], reference: string): number {
  const byKey = made.filter(({ entry }) => entry.key === reference);
  const [match, another] = byKey.length > 0 ? byKey : made.filter(({ entry }) => entry.title === reference);
  if (another)
    throw new TeamdError(
      'invalid',
      `Several entries are named ${JSON.stringify(reference)}. Give each its own \`key\`.`,
    );
  const task = match?.task ?? findTask(store, team, reference);
  if (task) return task.id;
  throw new TeamdError(
    'not_found',
    `Unknown dependency ${JSON.stringify(reference)}. No task was created. Name the id of a task, or the key or title of another entry.`,
  );
}

/** With `needsVetting` they stay hidden until the task_created gate has passed. Returns their ids. */
export function addTasks(store: Store, team: Team, creator: Member, entries: Entry[], needsVetting: boolean): number[] {
  if (store.board.openCount(team.id) + entries.length > limits.openTasksPerTeam) {
    throw new TeamdError(
      'limit',
      `A team may have ${limits.openTasksPerTeam} open tasks. Complete or cancel some first.`,
    );
  }
  const idOf = (name: string | undefined) => (name === undefined ? null : participant(store, team, name).id);
  const made = entries.map((entry) => {
    const { title, body, assignee, reviewer, role, files = [] } = entry;
    if (body) checkText(body, 'body');
    const people = { creatorId: creator.id, assigneeId: idOf(assignee), reviewerId: idOf(reviewer) };
    checkNotOwnReviewer(people.assigneeId, people.reviewerId);
    return { entry, task: enterTask(store, { teamId: team.id, title, role: role || null, ...people }, body, files) };
  });
  const resolved = new Map<string, number>();
  const needs = new Map<number, number[]>();
  for (const { entry, task } of made) {
    const neededIds = (entry.depends_on ?? []).map((reference) => {
      const id = resolved.get(reference) ?? resolveReference(store, team, made, reference);
      resolved.set(reference, id);
      return id;
    });
    needs.set(task.id, neededIds);
    if (neededIds.length > 0) store.dependencies.set(task.id, neededIds);
  }
  const ids = [...needs.keys()];
  // No earlier task depends on a new one.
  checkNoCycle(store, ids, (id) => needs.get(id) ?? []);
  for (const id of ids) {
    if (needsVetting) moveTask(store, id, 'join_batch', { batchId: ids[0] });
    else moveTask(store, id, 'admit');
  }
  return ids;
}
