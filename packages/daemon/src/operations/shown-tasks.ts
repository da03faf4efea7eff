import type { OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { latestOf } from '../tasks/steps.ts';

export type ShownTask = OutputOf<'task_update'>['task'];

const FULL_TEXT_CHARS = { body: 12_000, summary: 10_000 };
export const LISTED_FILES = { chars: 3_000, charsInList: 300 };

/** As many of the first as fit. */
export function firstPaths(paths: string[], chars = LISTED_FILES.chars): string[] {
  let used = 0;
  return paths.filter((path) => {
    used += path.length + 3;
    return used <= chars;
  });
}

/** Those that its submission changes. */
export function filesOf(store: Store, task: Task, chars: number): string[] | undefined {
  const submission = task.contest ? undefined : store.submissions.get(task.submissionId);
  return submission && firstPaths(submission.files, chars);
}

const nameOf = (task: Task | undefined) => task && taskName(task);

export function shownTask(store: Store, task: Task): ShownTask {
  return {
    id: taskName(task),
    title: task.title,
    status: task.status,
    assignee: store.members.nameOf(task.holderId ?? task.assigneeId) ?? null,
    blocked_by: store.dependencies.blockersOf(task),
    reviewer: store.members.nameOf(task.reviewerId),
    gate_overridden: task.isOverridden && task.status === 'completed' ? true : undefined,
    commit: task.status === 'completed' ? store.landings.ofTask(task.id)?.commitId : undefined,
    reverts: nameOf(store.tasks.get(task.reverts)),
    reverted_by: task.status === 'completed' ? nameOf(store.tasks.revertedBy(task.id)) : undefined,
  };
}

export function shownInFull(store: Store, task: Task): ShownTask {
  const body = store.tasks.bodyOf(task.id);
  return {
    ...shownTask(store, task),
    body: body && shorten(body, FULL_TEXT_CHARS.body),
    summary: task.summary ?? undefined,
    notes: task.notes === null ? undefined : latestOf(task.notes),
    files: filesOf(store, task, LISTED_FILES.chars),
  };
}
