// Keeps workers from making work for each other without end. Tasks past `max_worker_tasks` are stored, and wait for a
// word from the lead or the person. Call within a transaction.

import { TeamdError } from '@teamd/shared/errors';
import { counted } from '@teamd/shared/text';
import { forModel, joinWords } from '../mail/wording.ts';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Uses } from '../workers/services.ts';
import { isBusy } from '../workers/wait.ts';
import { tellLead } from './summaries.ts';
import { moveTask } from './transitions.ts';
import { labelOf } from './wording.ts';

/** To split a goal into tasks is a manager's job. */
const MANAGER_FACTOR = 10;
const LISTED_TASKS = 8;

type Services = Uses<'store' | 'settings'>;

export const hasPausedNewTasks = (store: Store, teamId: string) => store.board.paused(teamId, 'pending', 1).length > 0;

/** The manager has a count of its own, and the other workers share one. */
function standingOf({ store, settings }: Services, team: Team, creator: Member): { made: number; limit: number } {
  const managerId = team.manager === null ? undefined : store.members.named(team.id, team.manager)?.id;
  const isManager = creator.id === managerId;
  const alike = store.board.madeByWorkers(team.id).filter(({ creatorId }) => (creatorId === managerId) === isManager);
  return { made: alike.length, limit: settings.of(team).max_worker_tasks * (isManager ? MANAGER_FACTOR : 1) };
}

/** A worker that takes no notice of the pause must not fill the board. */
export function checkMayCreate(services: Services, team: Team, creator: Member): void {
  if (creator.kind !== 'worker' || !hasPausedNewTasks(services.store, team.id)) return;
  const { made, limit } = standingOf(services, team, creator);
  if (made < 2 * limit) return;
  throw new TeamdError(
    'limit',
    'Earlier tasks are paused at max_worker_tasks, so no task was created. End your turn with what is left to plan. The lead will be told.',
  );
}

/** Puts the tasks of one call on the board. */
export function admitTasks(services: Services, team: Team, creator: Member, ids: number[]): void {
  const { store } = services;
  const standing = creator.kind === 'worker' && standingOf(services, team, creator);
  const isPaused = standing && standing.made + ids.length > standing.limit;
  if (isPaused && !hasPausedNewTasks(store, team.id)) store.teams.update(team.id, { isPauseUntold: true });
  for (const id of ids) moveTask(store, id, 'admit', { isPaused });
}

/** The lead or the person has had a say. */
export function releaseWorkerTasks(store: Store, teamId: string): void {
  store.teams.noteWord(teamId);
  for (const { id } of store.board.paused(teamId, 'pending')) moveTask(store, id, 'release');
}

/** One notice, which waits until those who make and do these tasks are quiet. Returns false while it waits. */
export function tellOfPausedTasks(store: Store, { id: teamId }: Team): boolean {
  const paused = store.board.paused(teamId, 'pending', LISTED_TASKS + 1);
  if (paused.length > 0) {
    const made = store.board.madeByWorkers(teamId);
    const parties = new Set(made.flatMap(({ creatorId, holderId, reviewerId }) => [creatorId, holderId, reviewerId]));
    const workers = [...parties].flatMap((id) => store.workers.get(id) ?? []);
    if (made.some(({ phase }) => phase !== null) || workers.some((worker) => isBusy(store, worker))) return false;
    const lines = paused
      .slice(0, LISTED_TASKS)
      .map((task) => `${labelOf(task)}, by ${store.members.nameOf(task.creatorId)}`);
    const notice = [
      `Paused at max_worker_tasks: workers have made ${counted(made.length, 'task')} since your last word. Cancel those below that you do not want. Your next message or task lets the rest go on.`,
      ...lines,
      ...(paused.length > LISTED_TASKS ? [forModel('task_list shows the others.', 'The board shows the others.')] : []),
    ];
    tellLead(store, teamId, joinWords(notice, '\n'));
  }
  store.teams.update(teamId, { isPauseUntold: false });
  return true;
}
