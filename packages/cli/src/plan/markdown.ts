// Parses a plan. Each step keeps the lines' numbers, so that a note can name one.
import { TeamdError } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { Nodes, Root } from 'mdast';
import { checkboxOnLine } from './checkbox.ts';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n[\w"'-]+[\w"' -]*[:=].*\n(?:.*\n)*?(?:\1|\.\.\.)[ \t]*$/my;
const TAB_STOP = 4;
const MOST_REPAIRS = 8;
const MOST_LINES = 20_000;
const MOST_ITEMS = 5_000;
const LIST_ITEM = /^ *(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
const TOO_DEEP = new RegExp(`^(?: *(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])){${limits.nestingLevels + 1}}`);
const RULE = /^[-*\s]{0,400}$/;
/** Only the blocks are wanted, and a long run of brackets or stars takes minutes to pair up. */
const NO_INLINE = {
  disable: { null: ['attention', 'autolink', 'codeText', 'htmlText', 'labelEnd', 'labelStartImage', 'labelStartLink'] },
};

export interface Markdown {
  lines: string[];
  root: Root;
}

export function placeOf({ position }: Nodes) {
  const { start = { line: 1, column: 1 }, end = start } = position ?? {};
  return { first: start.line, last: end.line, column: start.column - 1 };
}

const indentOf = (line: string) => line.length - line.trimStart().length;

export function dedented(lines: string[]): string[] {
  const least = lines.reduce((indent, line) => (line.trim() ? Math.min(indent, indentOf(line)) : indent), Infinity);
  return lines.map((line) => line.slice(least));
}

const tooDeep = (line: number) => new TeamdError('invalid', `line ${line} is nested too deeply. Flatten the list.`);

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
  if (depth > 2 * limits.nestingLevels) throw tooDeep(placeOf(node).first);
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

/** The parser's time grows with the square of these, so they are checked before it runs. */
function checkSize(lines: string[]): void {
  const items = lines.filter((line) => LIST_ITEM.test(line) || checkboxOnLine(line)).length;
  if (items > MOST_ITEMS)
    throw new TeamdError('invalid', `it has ${items} list items, and a plan may have ${MOST_ITEMS}. Split it.`);
  const isFarIn = (line: string) => indentOf(line) > TAB_STOP * limits.nestingLevels && LIST_ITEM.test(line);
  const deep = lines.findIndex((line) => isFarIn(line) || (TOO_DEEP.test(line) && !RULE.test(line)));
  if (deep >= 0) throw tooDeep(deep + 1);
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
  if (written.length - 1 > MOST_LINES)
    throw new TeamdError('invalid', `it has over ${MOST_LINES} lines, which is all that a plan may have. Split it.`);
  const lines = dedented(written.map(withPlainIndent));
  checkSize(lines);
  // An item that has been repaired may have more such items in what is now its own text.
  for (let repairs = 0; ; repairs++) {
    const root = fromMarkdown(lines.join('\n'), { extensions: [NO_INLINE] });
    if (repairs < MOST_REPAIRS && repairItems(root, lines)) continue;
    restoreCode(root, lines, written);
    return { lines, root };
  }
}
