// Tells the lead, once, that the board is done or that nothing more can run. Call within a transaction.
import { counted } from '@teamd/shared/text';
import { teamBranchOf } from '../landing/worktrees.ts';
import { awaitsLead, awaitsPeer } from '../mail/awaiting.ts';
import { isQuiet } from '../mail/quiet.ts';
import type { Store } from '../store/store.ts';
import { actorOf, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPaused, type Worker } from '../store/workers.ts';
import type { BoardContext } from './context.ts';
import { isReady, suits } from './handout.ts';
import { isOverdue, memberInCharge } from './joined-members.ts';
import { tellLead } from './summaries.ts';

const LISTED_TASKS = 15;

interface Obstacle {
  text: string;
  /** The lead has had mail about it already. */
  isKnown: boolean;
}

function obstacleOf(store: Store, workers: Worker[], task: Task): Obstacle {
  const member = memberInCharge(store, task);
  if (member) return { text: `waits for ${member.name}, who has gone silent`, isKnown: true };
  if (task.status !== 'pending') {
    const worker = store.workers.get(actorOf(task) ?? 0);
    const state = !worker
      ? ''
      : isPaused(worker)
        ? ', who is paused'
        : awaitsLead(store, worker)
          ? ', who waits for your answer'
          : ', who has stopped';
    return { text: `is ${task.status} with ${store.members.nameOf(actorOf(task))}${state}`, isKnown: true };
  }
  const blockers = store.tasks
    .blockers(task.id)
    .map((one) => `${taskName(one)}${one.status === 'cancelled' ? ' (cancelled)' : ''}`);
  if (blockers.length > 0) return { text: `waits for ${blockers.join(', ')}`, isKnown: false };
  const able = workers.filter((worker) => suits(task, worker)).map(({ name }) => name);
  if (able.length > 0) return { text: `waits for ${able.join(' or ')}`, isKnown: false };
  if (task.assigneeId !== null)
    return { text: `is for ${store.members.nameOf(task.assigneeId)} to claim`, isKnown: false };
  const wanted = task.role === null ? 'that may edit' : `of the role ${JSON.stringify(task.role)}`;
  const given = task.notes ? ` (${JSON.stringify(task.notes.slice(-300))})` : '';
  return { text: `needs ${task.declinedBy === '[]' ? 'a' : 'another'} worker ${wanted}${given}`, isKnown: false };
}

function isMoving({ store, supervisor }: BoardContext, workers: Worker[], open: Task[], untold: Task[]): boolean {
  if (open.some(({ phase }) => phase !== null)) return true;
  const isWithMember = (task: Task) => {
    const member = memberInCharge(store, task);
    return member !== undefined && !isOverdue(task, member);
  };
  if (open.some(isWithMember)) return true;
  const ready = open.filter((task) => isReady(store, task));
  return workers.some((worker) => {
    const isActor = open.some((task) => actorOf(task) === worker.id);
    const mayTake = ready.some((task) => suits(task, worker));
    if (!isActor && !mayTake && !untold.some(({ holderId }) => holderId === worker.id)) return false;
    if (!isQuiet(store, [worker.id]) || (mayTake && worker.state === 'starting')) return true;
    return (
      (isActor || mayTake) && (awaitsPeer(store, worker) || (isActor && supervisor.hasBackgroundCommand(worker.id)))
    );
  });
}

/**
 * With `isLeadsOwnDoing`, what holds the board up is returned for the result of the lead's call, and wakes nobody.
 */
export function noteStandstill(context: BoardContext, team: Team, isLeadsOwnDoing: boolean): string | undefined {
  const { store } = context;
  const open = store.tasks.open(team.id);
  const untold = store.tasks.untold(team.id);
  const workers = store.workers.inTeam(team.id);
  const remember = (standstill: string | null) =>
    standstill !== team.standstill && store.teams.update(team.id, { standstill });
  if (isMoving(context, workers, open, untold)) {
    remember(null);
    return undefined;
  }
  const obstacles = open.map((task) => ({ task, ...obstacleOf(store, workers, task) }));
  const lines = obstacles.slice(0, LISTED_TASKS).map(({ task, text }) => `${taskName(task)} ${text}`);
  const more = open.length > lines.length ? `; and ${open.length - lines.length} more` : '';
  const standstill = open.length > 0 ? `Nothing more can run: ${lines.join('; ')}${more}.` : null;
  const isNews =
    standstill !== null && team.standstill === null && !isLeadsOwnDoing && !obstacles.some(({ isKnown }) => isKnown);
  remember(standstill);
  if (untold.length === 0 && !isNews) return standstill ?? undefined;
  const merge = team.hasBranch
    ? ` Work from worktrees is on the branch ${teamBranchOf(team)}, and work_merge brings it into the user's.`
    : '';
  tellLead(
    store,
    team.id,
    standstill ?? `The board is done, with ${counted(untold.length, 'more task')} completed.${merge}`,
  );
  return undefined;
}
