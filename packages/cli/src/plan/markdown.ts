// Parses a plan. Each step keeps the lines' numbers, so that a note can name one.
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { Nodes, Root } from 'mdast';
import { checkboxOnLine } from './checkbox.ts';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n[\w"'-]+[\w"' -]*[:=].*\n(?:.*\n)*?(?:\1|\.\.\.)[ \t]*$/my;
const TAB_STOP = 4;
const MOST_REPAIRS = 8;

export interface Markdown {
  lines: string[];
  root: Root;
}

export function placeOf({ position }: Nodes) {
  const { start = { line: 1, column: 1 }, end = start } = position ?? {};
  return { first: start.line, last: end.line, column: start.column - 1 };
}

export const indentOf = (line: string) => line.length - line.trimStart().length;

export function dedented(lines: string[]): string[] {
  const least = lines.reduce((indent, line) => (line.trim() ? Math.min(indent, indentOf(line)) : indent), Infinity);
  return lines.map((line) => line.slice(least));
}

/** Tabs, and the no-break spaces that come with pasted text. */
const withPlainIndent = (line: string) =>
  line.replace(/^\s+/, (indent) =>
    [...indent].reduce((made, one) => made + ' '.repeat(one === '\t' ? TAB_STOP - (made.length % TAB_STOP) : 1), ''),
  );

/**
 * Markdown reads `-[ ] a`, `[ ] a` and an item that is indented too far as a paragraph's text. This makes items of
 * them, and returns whether there were any.
 */
function repairItems(node: Nodes, lines: string[], depth = 0): boolean {
  if (depth > 2 * limits.nestingLevels)
    throw new TeamdError('invalid', `line ${placeOf(node).first} is nested too deeply. Flatten the list.`);
  if (node.type === 'root' || node.type === 'list' || node.type === 'listItem')
    return node.children.map((child) => repairItems(child, lines, depth + 1)).includes(true);
  if (node.type !== 'paragraph') return false;
  const { first, last, column } = placeOf(node);
  const startsItem = indentOf(lines[first - 1] ?? '') < column;
  const indents = new Map<number, number>();
  let deepest = column;
  for (let at = startsItem ? first : first - 1; at < last; at++) {
    const line = lines[at] ?? '';
    const found = checkboxOnLine(line);
    if (!found?.box) continue;
    const indent = indents.get(indentOf(line)) ?? Math.min(indentOf(line), deepest);
    indents.set(indentOf(line), indent);
    deepest = indent + '- '.length;
    lines[at] = `${' '.repeat(indent)}- ${found.mark}${found.rest}`;
  }
  return indents.size > 0;
}

/** A tab inside a code block may matter, as in a Makefile. */
function restoreCode(node: Nodes, lines: string[], written: string[]): void {
  if (node.type === 'root' || node.type === 'list' || node.type === 'listItem')
    for (const child of node.children) restoreCode(child, lines, written);
  const { first, last, column } = placeOf(node);
  const [, indent] = (node.type === 'code' && /^(\s*)(```|~~~)/.exec(written[first - 1] ?? '')) || [];
  if (indent === undefined) return;
  for (const [at, line] of written.slice(first, last).entries())
    if (line.startsWith(indent)) lines[first + at] = ' '.repeat(column) + line.slice(indent.length);
}

export async function parseMarkdown(text: string): Promise<Markdown> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const plain = text.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ''));
  const written = plain.split('\n');
  const lines = dedented(written.map(withPlainIndent));
  // An item that has been repaired may have more such items in what is now its own text.
  for (let repairs = 0; ; repairs++) {
    const root = fromMarkdown(lines.join('\n'));
    if (repairs < MOST_REPAIRS && repairItems(root, lines)) continue;
    restoreCode(root, lines, written);
    return { lines, root };
  }
}
