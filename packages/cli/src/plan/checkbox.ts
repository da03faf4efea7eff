// Checkboxes as people type them, which is more loosely than GitHub reads them.
import type { PlanPart } from '@teamd/shared/operations/backlog';

/** Brackets that go on as a link or a definition are no box. */
const BOX = /^(?:\\?\[\s*([xX✓✔✅~/>?!-]?)\ufe0f?\s*\\?\](?![([:])|([☐☑☒])\ufe0f?)/u;
const BULLET = /^(?:[-*+•◦▪–—]|\d{1,9}[.)])?\s*/;
const CHECKED = /[xX✓✔✅☑☒]/u;

export interface Checkbox {
  /** Undefined for a mark such as `[-]` or `[?]`, whose meaning differs from tool to tool. */
  box: PlanPart['box'];
  /** The box as it was written. */
  mark: string;
  rest: string;
}

export function checkboxAtStartOf(text: string): Checkbox | undefined {
  const [mark, inner, symbol] = BOX.exec(text) ?? [];
  if (mark === undefined) return undefined;
  const isOpen = inner === '' || symbol === '☐';
  return { box: isOpen ? 'open' : CHECKED.test(mark) ? 'checked' : undefined, mark, rest: text.slice(mark.length) };
}

/** With or without a bullet. */
export const checkboxOnLine = (line: string) => checkboxAtStartOf(line.trimStart().replace(BULLET, ''));
