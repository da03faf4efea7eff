// Finds what stands under what in a plan.
import type { PlanPart } from '@teamd/shared/operations/backlog';
import type { Heading, List, ListItem, Nodes, RootContent } from 'mdast';
import { checkboxAtStartOf, checkboxOnLine } from './checkbox.ts';
import { dedented, type Markdown, placeOf } from './markdown.ts';

/** A line such as "Backend:" or "**Backend**" above a list is a heading below all real ones. */
const LABEL = /^(?:.+:|(\*\*|__).+\1:?)$/;
const LABEL_DEPTH = 7;
const STRUCK_OUT = /^~~(?!.*~~.*~~).+~~$/;
const UNREAD_PLACES: Partial<Record<Nodes['type'], string>> = {
  blockquote: 'a quotation',
  html: 'HTML',
  code: 'an indented code block',
  paragraph: 'a table',
};

/** Where a checkbox may have been meant as an item. In a fenced block it is an example. */
function unreadPlace({ type }: Nodes, text: string): string | undefined {
  if (type !== 'code' || !/^(```|~~~)/.test(text)) return UNREAD_PLACES[type];
  return /\n\s*(`{3,}|~{3,})\s*$/.test(text) ? undefined : 'a code block that is never closed';
}

export class Outline {
  /** The first stands for the whole plan. */
  readonly parts: PlanPart[] = [{ line: 1, title: '', text: '' }];
  /** What looks like an item, and makes no task. */
  readonly notes: string[] = [];
  readonly #lines: string[];

  constructor({ lines, root }: Markdown) {
    this.#lines = lines;
    this.#readSections(root.children);
  }

  #linesOf(node: Nodes): string[] {
    const { first, last } = placeOf(node);
    return this.#lines.slice(first - 1, last);
  }

  /** Without the bullet that its first line may have. */
  #textOf(node: Nodes): string {
    const [first = '', ...others] = this.#linesOf(node);
    const { column } = placeOf(node);
    return dedented([' '.repeat(column) + first.slice(column), ...others]).join('\n');
  }

  #hasBox(node: Nodes | undefined): boolean {
    if (node?.type === 'list') return node.children.some((item) => this.#hasBox(item));
    if (node?.type !== 'listItem') return false;
    const [first] = node.children;
    return (first && !!checkboxAtStartOf(this.#textOf(first))) || node.children.some((one) => this.#hasBox(one));
  }

  /** The first line of `text` is its title. Returns its index. */
  #addPart(line: number, text: string, under: number): number {
    const found = checkboxAtStartOf(text);
    const [first = '', ...others] = (found?.rest ?? text).trim().split('\n');
    const title = first.replace(/\\$/, '').trim();
    const why =
      found && !found.box
        ? `is marked ${found.mark}`
        : found?.box === 'open' && (STRUCK_OUT.test(title) ? 'is struck out' : !title && 'has no title');
    if (why) this.notes.push(`Line ${line} ${why}, so it makes no task.`);
    const box = found && (why ? 'checked' : found.box);
    return this.parts.push({ line, title, text: dedented(others).join('\n'), box, under }) - 1;
  }

  #addText(node: Nodes, index: number): void {
    const text = this.#textOf(node);
    const part = this.parts[index];
    if (!part || node.type === 'thematicBreak' || (node.type === 'html' && /^<!--.*-->\s*$/s.test(text))) return;
    part.text = [part.text, text].filter(Boolean).join(node.type === 'listItem' ? '\n' : '\n\n');
    const place = unreadPlace(node, text);
    if (!place) return;
    const at = text
      .split('\n')
      .findIndex((line) => line.split(/[>|]/).some((cell) => checkboxOnLine(cell)?.box === 'open'));
    if (at >= 0) this.notes.push(`Line ${placeOf(node).first + at} has a checkbox in ${place}, which makes no task.`);
  }

  /** Returns the part that its last item became, or went into. */
  #readList({ children }: List, under: number): number {
    let last = under;
    for (const item of children) {
      last = this.#hasBox(item) ? this.#readItem(item, under) : under;
      if (last === under) this.#addText(item, under);
    }
    return last;
  }

  #readItem(item: ListItem, under: number): number {
    const [first] = item.children;
    const hasTitle = first !== undefined && first.type !== 'list';
    const index = this.#addPart(placeOf(item).first, hasTitle ? this.#textOf(first) : '', under);
    this.#readBlocks(item.children.slice(hasTitle ? 1 : 0), index);
    return index;
  }

  #readBlocks(nodes: RootContent[], under: number): void {
    let above: { index: number; column: number; isAlone: boolean } | undefined;
    for (const node of nodes) {
      const { column } = placeOf(node);
      // Markdown wants three spaces under "1.", and people type two. Nor do they indent the text under a lone item.
      const isIndented = above !== undefined && column >= above.column + 2;
      const isChecklist = node.type === 'list' && this.#hasBox(node);
      if (node.type === 'thematicBreak') above = undefined;
      if (!isChecklist) {
        const isOfItem = node.type !== 'definition' && (isIndented || above?.isAlone);
        this.#addText(node, node.type === 'definition' ? 0 : above && isOfItem ? above.index : under);
      } else if (above && isIndented) this.#readList(node, above.index);
      else above = { index: this.#readList(node, under), column, isAlone: node.children.length === 1 };
    }
  }

  #titleOf({ children }: Heading): string {
    const [start, end] = [children[0]?.position?.start, children.at(-1)?.position?.end];
    const line = start ? (this.#lines[start.line - 1] ?? '') : '';
    const title = line.slice((start?.column ?? 1) - 1, end && end.line === start?.line ? end.column - 1 : undefined);
    const found = checkboxOnLine(title);
    return found ? found.mark + found.rest : title;
  }

  #readSections(nodes: RootContent[]): void {
    const open = [{ depth: 0, index: 0 }];
    const innermost = () => open.at(-1) ?? { depth: 0, index: 0 };
    let blocks: RootContent[] = [];
    for (const [at, node] of nodes.entries()) {
      const isLabel = node.type === 'paragraph' && LABEL.test(this.#textOf(node)) && this.#hasBox(nodes[at + 1]);
      if (node.type !== 'heading' && !isLabel) {
        blocks.push(node);
        continue;
      }
      this.#readBlocks(blocks, innermost().index);
      blocks = [];
      const [depth, title] =
        node.type === 'heading' ? [node.depth, this.#titleOf(node)] : [LABEL_DEPTH, this.#textOf(node)];
      while (innermost().depth >= depth) open.pop();
      open.push({ depth, index: this.#addPart(placeOf(node).first, title, innermost().index) });
    }
    this.#readBlocks(blocks, innermost().index);
  }
}
