import type { OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';

export type ShownTask = OutputOf<'task_update'>['task'];

const FULL_TEXT_CHARS = { body: 12_000, summary: 10_000 };

export function shownTask(store: Store, task: Task): ShownTask {
  return {
    id: taskName(task),
    title: task.title,
    status: task.status,
    assignee: store.members.nameOf(task.holderId ?? task.assigneeId) ?? null,
    blocked_by: store.dependencies.blockersOf(task),
    reviewer: store.members.nameOf(task.reviewerId),
    gate_overridden: task.isOverridden && task.status === 'completed' ? true : undefined,
  };
}

export function shownInFull(store: Store, task: Task): ShownTask {
  const body = store.tasks.bodyOf(task.id);
  return {
    ...shownTask(store, task),
    body: body && shorten(body, FULL_TEXT_CHARS.body),
    summary: task.summary ?? undefined,
    notes: task.notes ?? undefined,
  };
}
