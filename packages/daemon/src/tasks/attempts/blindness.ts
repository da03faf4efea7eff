// Keeps those who attempt one task from learning of each other's work.
import { TeamdError } from '@teamd/shared/errors';
import { directs, type Member } from '../../store/members.ts';
import type { Store } from '../../store/store.ts';
import { isOpen, type Task, taskName } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import { suits } from '../handout.ts';
import { attempterOf } from './standing.ts';

/** Until one is picked, a member other than the reviewer is shown only its own. */
export function attemptsShownTo(store: Store, task: Task, viewer: Member): Task[] {
  const isBlind = task.contest !== null && isOpen(task) && !directs(viewer) && viewer.id !== task.reviewerId;
  return store.attempts.at(task.id).filter((attempt) => !isBlind || attempterOf(attempt) === viewer.id);
}

const couldLearn = (attempts: Task[], from: Worker, to: Worker) =>
  attempts.some(({ holderId }) => holderId === from.id) &&
  attempts.some((own) => isOpen(own) && (own.holderId === null ? suits(own, to) : own.holderId === to.id));

/** The task that one of these has attempted, while the other's attempt at it is open or may yet begin. */
function taskOfRivals(store: Store, memberId: number, otherId: number): Task | undefined {
  const other = store.workers.get(otherId);
  const one = other && store.workers.get(memberId);
  if (!one || !other || memberId === otherId) return undefined;
  return store.attempts.runningTasks(one.teamId).find((task) => {
    const attempts = store.attempts.at(task.id);
    return couldLearn(attempts, one, other) || couldLearn(attempts, other, one);
  });
}

export function checkMayWrite(store: Store, senderId: number, recipients: { id: number; name: string }[]): void {
  for (const { id, name } of recipients) {
    const task = taskOfRivals(store, senderId, id);
    if (!task) continue;
    throw new TeamdError(
      'forbidden',
      `Nothing was sent. You and ${name} cannot write to each other until the attempts at ${taskName(task)} are over, since each is made alone.`,
    );
  }
}
