// Finds tasks and their people by the names that callers give.
import { TeamdError } from '@teamd/shared/errors';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPresent } from '../store/workers.ts';
import { workerIn } from '../workers/lookup.ts';

export function findTask(store: Store, team: Team, id: string): Task | undefined {
  const task = /^t\d+$/.test(id) ? store.tasks.numbered(team.id, Number(id.slice(1))) : undefined;
  return task?.phase === 'vetting' ? undefined : task;
}

export function taskIn(store: Store, team: Team, id: string): Task {
  const task = findTask(store, team, id);
  if (task) return task;
  throw new TeamdError(
    'not_found',
    `The team "${team.name}" has no task ${JSON.stringify(id)}. task_list shows the ids.`,
  );
}

/** What to say of a name, if it is that of a joined member who has left. */
export function departureOf(store: Store, teamId: string, name: string): string | undefined {
  const joined = store.joined.get(store.members.named(teamId, name)?.id ?? null);
  if (!joined || joined.leftAt === null) return undefined;
  return `${name} has left, and is archived. \`teamd join ${name}\` brings it back.`;
}

/** An assignee or a reviewer. */
export function participant(store: Store, team: Team, name: string): Member {
  if (name === 'lead' || name === 'user') return store.members.fixed(team.id, name);
  const joined = store.joined.inTeam(team.id).find((member) => member.name === name);
  if (joined) return joined;
  const departure = departureOf(store, team.id, name);
  if (departure) throw new TeamdError('not_found', departure);
  const worker = workerIn(store, team, name);
  if (isPresent(worker)) return worker;
  throw new TeamdError(
    'conflict',
    `${name} is ${worker.state}. Revive it with worker_add, on_existing "reuse", or name another.`,
  );
}

export function checkNotOwnReviewer(assigneeId: number | null, reviewerId: number | null): void {
  if (assigneeId === null || assigneeId !== reviewerId) return;
  throw new TeamdError('invalid', 'Nobody reviews their own task. Name another assignee or reviewer.');
}
