// Messages and tasks in the fields of squad, whose times are in seconds.
import type { OutputOf } from '@teamd/shared/operations/table';
import { shorten } from '@teamd/shared/text';
import type { Message } from '../../store/messages.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Team } from '../../store/teams.ts';
import { expiryOf } from '../../tasks/joined-members.ts';
import { summaryLine } from '../../tasks/wording.ts';
import type { Call } from '../call.ts';

export type TaskRow = OutputOf<'member_tasks'>['tasks'][number];
export type MessageRow = OutputOf<'member_receive'>['messages'][number];

export const PAGE_ROWS = 100;
/** Far less than a frame, so that a page is quickly made. */
const PAGE_BYTES = 512 * 1024;
const SUMMARIES_CHARS = 100_000;

export const seconds = (ms: number) => Math.floor(ms / 1000);

function statusWord({ status }: Task): TaskRow['status'] {
  return status === 'pending' ? 'queued' : status === 'in_progress' ? 'acked' : status;
}

export function taskRow(call: Call<'settings'>, team: Team, task: Task): TaskRow {
  const { store } = call;
  const nameOf = (id: number | null) => store.members.nameOf(id) ?? null;
  const holderId = task.status === 'in_progress' ? task.holderId : null;
  const holder = store.joined.present(holderId);
  const needed = store.dependencies.completedOf(task.id);
  return {
    id: taskName(task),
    title: task.title,
    body: store.tasks.bodyOf(task.id) ?? '',
    created_by: nameOf(task.creatorId) ?? 'system',
    assigned_to: nameOf(task.holderId ?? task.assigneeId),
    status: statusWord(task),
    lease_owner: nameOf(holderId),
    lease_expires_at: holder ? seconds(expiryOf(call, team, task, holder)) : null,
    result_summary: task.summary,
    created_at: seconds(task.createdAt),
    updated_at: seconds(task.updatedAt),
    completed_at: task.status === 'completed' ? seconds(task.updatedAt) : null,
    notes: task.notes ?? undefined,
    builds_on: shorten(needed.map((one) => summaryLine(store, one)).join('\n'), SUMMARIES_CHARS) || undefined,
  };
}

export function messageRow(
  call: Call<'settings'>,
  team: Team,
  message: Message,
  to: string,
  read: boolean,
): MessageRow {
  const task = call.store.tasks.get(message.taskId);
  const assigned = message.kind === 'task' ? task : undefined;
  return {
    id: message.id,
    from: message.sender,
    to,
    content: assigned?.title ?? message.text,
    created_at: seconds(message.createdAt),
    read,
    kind: assigned ? 'task_assigned' : 'note',
    task_id: task ? taskName(task) : null,
    reply_to: message.replyTo,
    task: assigned ? taskRow(call, team, assigned) : null,
  };
}

/** The first items, at least one, whose rows fit on one page. */
export function firstPage<Item, Row>(candidates: Iterable<Item>, rowOf: (item: Item) => Row) {
  const page = { items: [] as Item[], rows: [] as Row[] };
  let bytes = 0;
  for (const item of candidates) {
    const row = rowOf(item);
    bytes += Buffer.byteLength(JSON.stringify(row));
    if (bytes > PAGE_BYTES && page.rows.length > 0) break;
    page.items.push(item);
    page.rows.push(row);
  }
  return page;
}
