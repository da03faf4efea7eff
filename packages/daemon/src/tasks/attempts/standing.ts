// What has come of an attempt.
import type { Store } from '../../store/store.ts';
import type { Task } from '../../store/tasks.ts';

export const attempterOf = ({ holderId, assigneeId }: Task) => holderId ?? assigneeId;

/** What the checks found, unless other work has been handed in since. */
export const checksOf = ({ attempt, submissionId }: Task) =>
  attempt?.checked?.submissionId === submissionId ? attempt.checked : undefined;

export function canBePicked(attempt: Task): boolean {
  const isHandedIn = attempt.status === 'completed' || attempt.status === 'in_review';
  return isHandedIn && (checksOf(attempt)?.gate ?? 'failed') !== 'failed';
}

export const haveAllFailed = (store: Store, { id, contest, status }: Task) =>
  contest !== null && status === 'in_review' && !store.attempts.at(id).some(canBePicked);
