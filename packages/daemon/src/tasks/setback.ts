// Why a task is back with its worker, for the person.
import { bothEnds } from '@teamd/shared/output';
import { oneLine } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';

const SHOWN_CHARS = 400;

const brief = (text: string) => oneLine(bothEnds(text, SHOWN_CHARS), 2 * SHOWN_CHARS);

interface Setback {
  label: string;
  reason: string;
  /** All that a check or a conflict told the worker, of which `reason` has only the two ends. */
  whole?: string;
}

/** Nothing for a first try. Each setback leaves a note, so a task with none costs no look at the log. */
export function setbackOf({ progress }: Store, task: Task): Setback | undefined {
  if (task.notes === null || task.holderId === null) return undefined;
  const { by, why, cause } = progress.lastSetback(task.holderId, taskName(task))?.data ?? {};
  if (why === undefined)
    return { label: 'tried before', reason: `From earlier tries: ${brief(task.shownNotes ?? task.notes)}` };
  const [whole, reason] = [String(why), brief(String(why))];
  if (cause === 'conflict') return { label: 'sent back: conflict', reason, whole };
  if (cause !== undefined) return { label: `sent back ${task.failures}×`, reason, whole };
  return { label: 'sent back', reason: `${by} rejected it: ${JSON.stringify(reason)}.` };
}
