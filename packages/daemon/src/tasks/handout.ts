// Gives ready tasks to idle workers, with no model call spent on it. Call within a transaction.
import type { Lane } from '../store/board.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { waitOf } from '../workers/wait.ts';
import { Claims } from './claims.ts';
import { startTask } from './steps.ts';
import { moveTask } from './transitions.ts';

/** How much one pass does before it lets other teams be served. Each entry of `files` that is compared costs one. */
const COST = { pass: 250, start: 40, mark: 5, bytesOfBody: 1 / 2_500 };
const TASKS_AT_ONCE = 20;
const WORKERS_AT_ONCE = 16;

const ownLane = ({ id }: Worker): Lane => ({ assigneeId: id, role: null });

export function isInLane({ assigneeId, role }: Lane, worker: Worker): boolean {
  if (worker.isLeaving || !isPresent(worker)) return false;
  if (assigneeId !== null) return assigneeId === worker.id;
  return role === null ? worker.access !== 'read-only' : worker.role?.toLowerCase() === role;
}

/** The one rule for who may take a task, by hand-out or by its own claim. */
export function suits(task: Task, worker: Worker): boolean {
  const isUnfit = task.assigneeId === null && (task.reviewerId === worker.id || task.declinedBy.includes(worker.id));
  return !task.contest && isInLane(task, worker) && !isUnfit && (!task.needsWorkspace || worker.isIsolated);
}

export function mayTakeAny(store: Store, worker: Worker): boolean {
  const hasOne = (lane: Lane) => store.board.readyIds(worker.teamId, lane, [worker.id], 1).length > 0;
  const roles = new Set([worker.role?.toLowerCase() ?? null, null]);
  const lanes = [ownLane(worker), ...[...roles].map((role) => ({ assigneeId: null, role }))];
  return lanes.some((lane) => isInLane(lane, worker) && hasOne(lane));
}

/** The task that keeps a member from taking another. A workspace holds one task's changes until they have landed. */
export function taskInHand(store: Store, { id, teamId }: Worker): Task | undefined {
  return (
    store.board.nextMoveOf(id) ??
    store.board.heldBy(teamId, id, store.workspaces.ofWorker(id) ? undefined : 'in_progress')
  );
}

function isFree(store: Store, worker: Worker): boolean {
  if (taskInHand(store, worker)) return false;
  const wait = waitOf(store, worker).for;
  if (wait === 'teammate') return store.reports.ofWorker(worker.id).length === 0;
  return wait === 'nothing' || wait === 'command' || wait === 'answer';
}

/** The free ones among those that `read` gives, a few at a time, so that one task does not cost a whole team's rows. */
function* freeOnes(store: Store, read: (afterId: number) => Worker[]): Generator<Worker[]> {
  for (let afterId: number | undefined = 0; afterId !== undefined; ) {
    const page = read(afterId);
    yield page.filter((worker) => isFree(store, worker));
    afterId = page[WORKERS_AT_ONCE - 1]?.id;
  }
}

/** Returns false if it stopped short, and another pass must go on. */
export function handOut(store: Store, team: Team): boolean {
  const { board, crew } = store;
  if (!board.hasReady(team.id)) return true;
  const roles = board.readyRoles(team.id).filter((role) => crew.idleFor(team.id, role, false, 0, 1).length > 0);
  if (roles.length === 0 && crew.idleAssignees(team.id, 0, 1).length === 0) return true;
  const claims = new Claims(store, team);
  let spent = 0;
  const isSpent = () => spent + claims.compared >= COST.pass;

  /** Returns whether the lane may have more to give. Each task is started or marked, so that none comes up twice. */
  const serve = (lane: Lane, free: Set<Worker>): boolean => {
    const takers = [...free].filter((worker) => isInLane(lane, worker));
    if (takers.length === 0) return false;
    const claimed = takers.some(({ isIsolated }) => isIsolated) ? [] : claims.awaited;
    const ids = store.board.readyIds(
      team.id,
      lane,
      takers.map(({ id }) => id),
      TASKS_AT_ONCE,
      claimed,
    );
    let hasMarked = false;
    for (const id of ids) {
      const task = store.tasks.require(id);
      const able = takers.filter((worker) => suits(task, worker));
      const clash = able[0] && claims.clashOf(task, able[0].id);
      const worker = clash ? able.find(({ isIsolated }) => isIsolated) : able[0];
      if (worker) {
        spent += COST.start + store.tasks.bodyBytes(id) * COST.bytesOfBody;
        free.delete(worker);
        const started = startTask(store, task, worker, 'handed_out');
        if (!worker.isIsolated) claims.add(started);
        return true;
      }
      if (!clash || clash.pattern === task.overlaps) continue;
      spent += COST.mark;
      moveTask(store, id, 'await_files', { overlaps: clash.pattern });
      hasMarked = true;
      if (isSpent()) break;
    }
    if (hasMarked) store.events.append('files.awaited', { teamId: team.id });
    return hasMarked;
  };

  const serveAll = (lane: Lane, workers: Worker[]): boolean => {
    const free = new Set(workers);
    while (serve(lane, free)) if (isSpent()) return false;
    return true;
  };

  // A task that few can take goes first, so that another does not take its only worker.
  for (const workers of freeOnes(store, (afterId) => crew.idleAssignees(team.id, afterId, WORKERS_AT_ONCE)))
    if (!workers.every((worker) => serveAll(ownLane(worker), [worker]))) return false;
  for (const role of roles) {
    const read = (afterId: number) =>
      board.hasReadyFor(team.id, role)
        ? crew.idleFor(team.id, role, !board.hasReadyFor(team.id, role, claims.awaited), afterId, WORKERS_AT_ONCE)
        : [];
    for (const workers of freeOnes(store, read)) if (!serveAll({ assigneeId: null, role }, workers)) return false;
  }
  return true;
}
