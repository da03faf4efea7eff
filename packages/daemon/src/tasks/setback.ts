// Why a task is back with its worker, for the person.
import { bothEnds } from '@teamd/shared/output';
import { oneLine } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';

const SHOWN_CHARS = 400;

const brief = (text: string) => oneLine(bothEnds(text, SHOWN_CHARS), 2 * SHOWN_CHARS);

/** Nothing for a first try. Each setback leaves a note, so a task with none costs no look at the log. */
export function setbackOf({ progress }: Store, task: Task): { label: string; reason: string } | undefined {
  if (task.notes === null || task.holderId === null) return undefined;
  const { by, why, cause } = progress.lastSetback(task.holderId, taskName(task))?.data ?? {};
  if (why === undefined)
    return { label: 'tried before', reason: `From earlier tries: ${brief(task.shownNotes ?? task.notes)}` };
  const text = brief(String(why));
  if (cause === 'conflict') return { label: 'sent back: conflict', reason: text };
  if (cause !== undefined) return { label: `sent back ${task.failures}×`, reason: text };
  return { label: 'sent back', reason: `${by} rejected it: ${JSON.stringify(text)}.` };
}
