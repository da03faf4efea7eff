import { shorten } from '@teamd/shared/text';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { isOpen, type Task } from '../store/tasks.ts';
import { attemptsShownTo } from '../tasks/attempts/blindness.ts';
import { attempterOf, canBePicked, checksOf } from '../tasks/attempts/standing.ts';
import { shownUsage } from './controls.ts';
import type { ShownTask } from './shown-tasks.ts';

type ShownAttempt = NonNullable<ShownTask['attempts']>[number];

function statusOf(task: Task, attempt: Task): ShownAttempt['status'] {
  if (canBePicked(attempt)) return attempt.submissionId === task.startsFrom ? 'picked' : 'handed_in';
  if (!isOpen(attempt)) return 'failed';
  return attempt.status === 'pending' ? 'pending' : 'in_progress';
}

/** `chars` is for all their summaries together. */
export function shownAttempts(store: Store, task: Task, viewer: Member, chars: number): ShownAttempt[] | undefined {
  const attempts = attemptsShownTo(store, task, viewer);
  if (attempts.length === 0) return undefined;
  return attempts.map((attempt) => {
    const checks = checksOf(attempt);
    const submission = checks && store.submissions.require(checks.submissionId);
    const hasLanded = task.status === 'completed' && task.submissionId === attempt.submissionId;
    return {
      assignee: store.members.nameOf(attempterOf(attempt)) ?? null,
      status: statusOf(task, attempt),
      why: attempt.attempt?.ending,
      summary: attempt.summary === null ? undefined : shorten(attempt.summary, Math.floor(chars / attempts.length)),
      gate: checks?.gate,
      size: checks && submission && { files: submission.files.length, added: checks.added, removed: checks.removed },
      usage: shownUsage(attempt),
      commit: submission?.commitId,
      branch: hasLanded || (isOpen(attempt) && !checks) ? undefined : attempt.attempt?.branch,
    };
  });
}
