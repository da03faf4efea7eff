// When an attempt is late. Call within a transaction.
import type { Store } from '../../store/store.ts';
import { isOpen, type Task } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import type { Worker } from '../../store/workers.ts';
import { endOf } from '../../support/clock.ts';
import type { Uses } from '../../workers/services.ts';
import { isBusy } from '../../workers/wait.ts';
import { suits } from '../handout.ts';
import { moveTask } from '../transitions.ts';
import { canBePicked } from './standing.ts';

type Services = Uses<'store' | 'settings'>;

/** Its time stands still, since only the person can let it go on. */
export const isHeld = (attempt: Task) => isOpen(attempt) && attempt.attempt?.heldAt !== undefined;

function awaitsPerson({ store, settings }: Services, attempt: Task): boolean {
  const isKept = (worker: Worker) =>
    worker.pauses.some((why) => why === 'user' || why === 'attached') ||
    (!settings.environment(attempt.teamId) && isBusy(store, worker));
  const workers = store.workers
    .inTeam(attempt.teamId)
    .filter((worker) => (attempt.holderId === null ? suits(attempt, worker) : worker.id === attempt.holderId));
  return workers.length > 0 && workers.every(isKept);
}

function setHeld(store: Store, task: Task, held: boolean): Task {
  if (held === isHeld(task)) return task;
  const now = store.clock.now();
  const { heldAt = now, heldMs = 0, ...rest } = task.attempt ?? {};
  const attempt = held
    ? { ...rest, heldMs, heldAt: now }
    : { ...rest, heldMs: heldMs + Math.max(0, now - heldAt - store.clock.asleepSince(heldAt)) };
  return moveTask(store, task.id, 'note_attempts', { attempt });
}

/** Brings the times of a task and its open attempts up to date. Returns the task as it is now. */
export function keepTime(services: Services, task: Task): Task {
  const { store } = services;
  const { contest } = task;
  const open = store.attempts
    .at(task.id)
    .filter(isOpen)
    .map((attempt) => setHeld(store, attempt, attempt.status !== 'in_review' && awaitsPerson(services, attempt)));
  const first = open.find(canBePicked);
  if (!contest || contest.passedAt !== undefined || !first) return task;
  const passedAt = store.clock.now();
  // The deadline counts from now, so earlier pauses must not add to it.
  for (const one of open) {
    const attempt = { ...one.attempt, heldMs: 0, heldAt: isHeld(one) ? passedAt : undefined };
    moveTask(store, one.id, 'note_attempts', { attempt });
  }
  return moveTask(store, task.id, 'note_attempts', {
    contest: { ...contest, passedAt, heldMs: first.attempt?.heldMs },
  });
}

/** For a daemon that is being stopped. The first pass of the next one lets their time run again. */
export function holdAttempts(store: Store): void {
  const running = store.teams.active().flatMap(({ id }) => store.attempts.runningTasks(id));
  for (const attempt of running.flatMap(({ id }) => store.attempts.at(id)).filter(isOpen))
    store.transaction(() => setHeld(store, attempt, true));
}

/**
 * Once one has passed, the others get as long again as that took, and at least `attempt_grace_s`. One that begins within
 * that time gets it in full, or a worker that lags over many tasks would be cut short in each.
 */
export function deadlineOf({ store: { clock }, settings }: Services, team: Team, { contest }: Task, one: Task): number {
  if (contest?.passedAt === undefined || isHeld(one)) return Number.POSITIVE_INFINITY;
  const { passedAt, begunAt = passedAt, heldMs = 0 } = contest;
  const took = passedAt - begunAt - heldMs - (clock.asleepSince(begunAt) - clock.asleepSince(passedAt));
  const since = Math.max(passedAt, one.attempt?.begunAt ?? 0);
  return endOf(clock, since, Math.max(took, settings.of(team).attempt_grace_s * 1000)) + (one.attempt?.heldMs ?? 0);
}

/** Those that are still ahead. An attempt whose gate is running outlasts its deadline, and the gate's end calls for a pass. */
export function attemptDeadlines(services: Services, team: Team): number[] {
  const { attempts, clock } = services.store;
  return attempts
    .runningTasks(team.id)
    .flatMap((task) => attempts.at(task.id).map((attempt) => deadlineOf(services, team, task, attempt)))
    .filter((deadline) => deadline > clock.now());
}
