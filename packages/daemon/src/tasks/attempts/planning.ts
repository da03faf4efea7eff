// Reads the `attempts` of a new task.
import { TeamdError } from '@teamd/shared/errors';
import { counted } from '@teamd/shared/text';
import type { Store } from '../../store/store.ts';
import type { Contest, NewTask } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { isInLane } from '../handout.ts';
import { participant } from '../lookup.ts';

type Fields = Pick<NewTask, 'assigneeId' | 'reviewerId' | 'role'>;

const ADD_ONE = 'worker_add with isolation "worktree"';

const invalid = (why: string) => new TeamdError('invalid', `${why} No task was created.`);

function namedAttempters(store: Store, team: Team, names: string[], { reviewerId }: Fields): number[] {
  if (new Set(names).size < names.length) throw invalid('`attempts` names a worker twice. Name each once.');
  return names.map((name) => {
    const { id } = participant(store, team, name);
    if (id === reviewerId) throw invalid(`${name} cannot both attempt the task and review it. Name another reviewer.`);
    if (store.workers.get(id)?.isIsolated) return id;
    throw invalid(`${name} has no workspace, which each attempt needs. Name another, or add one by ${ADD_ONE}.`);
  });
}

function anyAttempters(store: Store, team: Team, count: number, fields: Fields): null[] {
  const able = store.workers
    .inTeam(team.id)
    .filter((worker) => worker.isIsolated && worker.id !== fields.reviewerId && isInLane(fields, worker));
  if (able.length >= count) return Array.from({ length: count }, () => null);
  const kind = fields.role === null ? 'that may edit' : `of the role ${JSON.stringify(fields.role)}`;
  throw invalid(
    `${counted(count, 'attempt')} need as many workers ${kind}, each with a workspace and none the reviewer. The team has ${able.length}. Ask for fewer, or add more by ${ADD_ONE}.`,
  );
}

export function planContest(store: Store, team: Team, attempts: number | string[], fields: Fields): Contest {
  if (fields.assigneeId !== null) throw invalid('Pass `assignee` for one worker or `attempts` for several, not both.');
  const attempterIds = Array.isArray(attempts)
    ? namedAttempters(store, team, attempts, fields)
    : anyAttempters(store, team, attempts, fields);
  return { attempterIds, reviewerId: fields.reviewerId };
}
