// Makes items of a Markdown plan, and finds the tasks that earlier runs made of them.

import { digest } from '@teamd/shared/digest';
import type { PlanPart } from '@teamd/shared/operations/backlog';
import { TITLE_CHARS } from '@teamd/shared/operations/tasks';
import { oneLine, printable, shorten } from '@teamd/shared/text';
import type { Task } from '../../store/tasks.ts';
import { labelOf } from '../../tasks/wording.ts';
import type { Item } from './items.ts';

const CONTEXT_CHARS = 4_000;
const PARENT_RULE =
  'The items under this one were tasks of their own, and are done. Do what is left of it. If nothing is, complete it with no change.';

/** Case, spacing, emphasis and a last full stop make no new item. */
function fingerprint(text: string): string {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\*\*|`/g, '')
    .replace(/\s+/g, ' ');
  return digest(plain.trim().replace(/[.:]$/, ''), 12);
}

/** A source is `plan:TITLE.PLACE.TEXT`. An item is matched by all three, and failing that by fewer. */
const MATCHES = [[0, 1, 2], [0, 1], [0, 2], [0]];
const keyOf = (source: string | null, pieces: number[]) => pieces.map((at) => source?.split('.')[at]).join('.');

/** The outermost first. */
function partsAbove(parts: PlanPart[], part: PlanPart): PlanPart[] {
  const above: PlanPart[] = [];
  for (let at = parts[part.under ?? -1]; at; at = parts[at.under ?? -1]) above.unshift(at);
  return above;
}

function bodyOf({ title, text }: PlanPart, above: PlanPart[]): string {
  const context = above
    .map((part) => [oneLine(part.title, CONTEXT_CHARS), shorten(part.text, CONTEXT_CHARS)].filter(Boolean).join('\n'))
    .filter(Boolean);
  const heading = 'For context only, it stands under this in the plan:';
  return [title.length > TITLE_CHARS && title, text, context.length > 0 && heading, ...context]
    .filter(Boolean)
    .join('\n\n');
}

function itemsOf(parts: PlanPart[], notes: string[]): Item[] {
  const bySource = new Map<string, Item>();
  const byPart = new Map<PlanPart, Item>();
  for (const part of parts) {
    if (!part.box || !part.title.trim()) continue;
    const above = partsAbove(parts, part);
    const place = above.map(({ title }) => fingerprint(title)).join();
    const source = `plan:${[part.title, place, part.text].map(fingerprint).join('.')}`;
    const isDone = part.box === 'checked';
    const twin = bySource.get(source);
    if (twin && !twin.isDone && !isDone)
      notes.push(`Line ${part.line} repeats an earlier item, so the two are one task.`);
    const title = oneLine(printable(part.title), TITLE_CHARS);
    const item = twin ?? { source, title, body: bodyOf(part, above), needs: new Set(), isDone };
    item.isDone &&= isDone;
    bySource.set(source, item);
    byPart.set(part, item);
    // One that is checked off waits for nothing, so the next one up must.
    for (const outer of above.toReversed().flatMap((one) => byPart.get(one) ?? [])) {
      outer.needs.add(item);
      if (!outer.isDone) break;
    }
  }
  return [...bySource.values()];
}

function findTasks(items: Item[], earlier: Task[], notes: string[]): void {
  const free = new Set(earlier.filter(({ source }) => source?.startsWith('plan:')));
  for (const pieces of MATCHES) {
    const byKey = new Map([...free].reverse().map((task) => [keyOf(task.source, pieces), task]));
    for (const item of items) {
      const task = byKey.get(keyOf(item.source, pieces));
      if (item.task || !task || !free.delete(task)) continue;
      item.task = task;
      if (item.isDone || pieces.length === 3) continue;
      const change = pieces.includes(1) ? 'had other text under it, and keeps that' : 'stood elsewhere in the plan';
      notes.push(`${labelOf(task)} ${change}. If this item is new work, give it another title.`);
    }
  }
}

export function planItems(parts: PlanPart[], earlier: Task[], notes: string[]): Item[] {
  const items = itemsOf(parts, notes);
  findTasks(items, earlier, notes);
  for (const item of items) if (item.needs.size > 0) item.body = [item.body, PARENT_RULE].filter(Boolean).join('\n\n');
  return items;
}
