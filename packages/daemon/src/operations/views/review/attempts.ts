import type { Attempt } from '@teamd/shared/operations/review';
import type { PastEvent } from '../../../store/pages.ts';
import type { Store } from '../../../store/store.ts';
import { isOpen, type Task } from '../../../store/tasks.ts';
import type { Team } from '../../../store/teams.ts';
import { attempterOf, canBePicked } from '../../../tasks/attempts/standing.ts';
import { shownAttempts } from '../../shown-attempts.ts';
import { workOf } from './choices.ts';

/** From its start to the end of its checks, in the latest round. */
function timeOf(attempt: Task, moves: PastEvent[]): Pick<Attempt, 'begun_at' | 'ended_at'> {
  const begunAt = attempt.attempt?.begunAt;
  if (begunAt === undefined) return {};
  const isEnd = ({ at, memberId, data }: PastEvent) =>
    at >= begunAt && memberId === attempt.holderId && /^attempt_(submitted|cancelled)$/.test(String(data.what));
  const endedAt = moves.findLast(isEnd)?.at ?? (isOpen(attempt) ? undefined : attempt.updatedAt);
  return { begun_at: begunAt, ended_at: endedAt };
}

export function attemptsOf(store: Store, team: Team, task: Task, moves: PastEvent[]): Attempt[] {
  const shown = shownAttempts(store, task, store.members.fixed(team.id, 'user'), Number.MAX_SAFE_INTEGER) ?? [];
  const isUndecided = team.status === 'active' && task.contest !== null && isOpen(task);
  return store.attempts.at(task.id).flatMap((attempt, index) => {
    const facts = shown[index];
    if (!facts) return [];
    return {
      ...facts,
      ...timeOf(attempt, moves),
      key: attempt.id,
      program: store.workers.get(attempterOf(attempt))?.adapter,
      work: workOf(store, attempt),
      can_pick: isUndecided && canBePicked(attempt),
    };
  });
}
