// Edits JSON as text. jsonc-parser's own `modify` reformats the neighbouring lines and drops comments on removal,
// so only its parser is used here.
import { TeamdError } from '@teamd/shared/errors';
import { jsonDepthCheck } from '@teamd/shared/nesting';
import {
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import type { Format, SettingsDocument } from './document.ts';

const COMMENTS = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;

const endOf = (node: Node) => node.offset + node.length;

function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
  if (node?.type !== 'object') return undefined;
  // Of two equal keys, the programs that read the file take the last.
  return node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}

/** A settings file whose every byte is kept, but for the values that are added or removed. */
export class JsonDocument implements SettingsDocument {
  readonly #file: string;
  readonly #eol: string;
  readonly #indent: string;
  readonly #allowTrailingComma: boolean;
  #text: string;
  #root: Node;

  constructor(file: string, text: string, { allowTrailingComma = false } = {}) {
    this.#file = file;
    this.#allowTrailingComma = allowTrailingComma;
    this.#eol = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    this.#indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    this.#text = text.trim() === '' ? `{}${this.#eol}` : text;
    visit(this.#text, jsonDepthCheck(file));
    this.#root = this.#parse();
    this.#expect([], 'object');
  }

  get text(): string {
    return this.#text;
  }

  get isBlank(): boolean {
    return this.#text.trim() === '{}';
  }

  /** The line of the first comment, if there is one. */
  get commentLine(): number | undefined {
    let first: number | undefined;
    visit(this.#text, {
      onComment(_offset, _length, line) {
        first ??= line + 1;
      },
    });
    return first;
  }

  get(path: JSONPath): unknown {
    const node = this.#find(path);
    // Through JSON again, since getNodeValue gives objects without a prototype.
    return node && JSON.parse(JSON.stringify(getNodeValue(node)));
  }

  keys(path: JSONPath): string[] {
    return (this.#expect(path, 'object')?.children ?? []).map((property) => property.children?.[0]?.value);
  }

  list(path: JSONPath): unknown[] {
    return this.#expect(path, 'array') ? (this.get(path) as unknown[]) : [];
  }

  /** Whether this is an object or a list with nothing in it, not even a comment. */
  isEmpty(path: JSONPath): boolean {
    const node = this.#find(path);
    return node !== undefined && /^[[{]\s*[\]}]$/.test(this.#text.slice(node.offset, endOf(node)));
  }

  set(path: JSONPath, value: unknown): void {
    const parent = this.#expect(path.slice(0, -1), 'object');
    const key = path.at(-1) as string;
    const node = childOf(parent, key);
    if (!parent) this.set(path.slice(0, -1), { [key]: value });
    else if (node) this.#splice(node.offset, endOf(node), this.#render(value, this.#marginIn(parent)));
    else this.#insert(parent, `${JSON.stringify(key)}: `, value);
  }

  append(path: JSONPath, value: unknown): void {
    const list = this.#expect(path, 'array');
    if (list) this.#insert(list, '', value);
    else this.set(path, [value]);
  }

  remove(path: JSONPath): void {
    const value = this.#find(path);
    const item = value?.parent?.type === 'property' ? value.parent : value;
    const container = item?.parent;
    if (!item || !container?.children) return;
    const index = container.children.indexOf(item);
    const [previous, next] = [container.children[index - 1], container.children[index + 1]];
    const from = previous ? endOf(previous) : container.offset + 1;
    const to = next ? next.offset : endOf(container) - 1;
    let before = this.#text.slice(from, item.offset);
    let after = this.#text.slice(endOf(item), to);
    if (next || hasComma(after)) after = withoutComma(after);
    else before = withoutComma(before);
    // A line comment needs its line break, or it would swallow what follows.
    const needsBreak = before.includes('//') && !/^[ \t]*[\r\n]/.test(after);
    const gap = (needsBreak ? before : before.trimEnd()) + after;
    this.#splice(from, to, previous || next || gap.trim() ? gap : '');
  }

  /** An error that names the line of the value at `path`. */
  fault(path: JSONPath, problem: string, fix: string): TeamdError {
    return this.#faultAt(this.#find(path)?.offset ?? 0, problem, fix);
  }

  #faultAt(offset: number, problem: string, fix: string): TeamdError {
    const line = this.#text.slice(0, offset).split(/\r\n|\r|\n/).length;
    return new TeamdError('config', `${this.#file}, line ${line}: ${problem}. ${fix}`);
  }

  #parse(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { allowTrailingComma: this.#allowTrailingComma });
    const [first] = errors;
    if (root && !first) return root;
    const cause = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&') : 'value expected';
    throw this.#faultAt(first?.offset ?? 0, `not valid JSON (${cause.toLowerCase()})`, 'Correct it, and try again.');
  }

  #find(path: JSONPath): Node | undefined {
    return path.reduce(childOf, this.#root);
  }

  #expect(path: JSONPath, type: 'object' | 'array'): Node | undefined {
    const node = this.#find(path);
    if (!node || node.type === type) return node;
    const name = path.length > 0 ? `"${path.join('.')}"` : 'the file';
    throw this.fault(path, `${name} must hold a JSON ${type}`, 'Correct it, and try again.');
  }

  #marginAt(offset: number): string {
    const before = this.#text.slice(0, offset);
    const line = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
    return line.slice(0, line.length - line.trimStart().length);
  }

  /** What stands before each item of a container. Undefined if its items share one line. */
  #marginIn(container: Node): string | undefined {
    const last = container.children?.at(-1);
    if (!last) return this.#marginAt(container.offset) + this.#indent;
    return /[\r\n]/.test(this.#text.slice(container.offset, last.offset)) ? this.#marginAt(last.offset) : undefined;
  }

  #render(value: unknown, margin: string | undefined): string {
    if (margin === undefined) return JSON.stringify(value);
    return JSON.stringify(value, null, this.#indent).replaceAll('\n', this.#eol + margin);
  }

  #insert(container: Node, label: string, value: unknown): void {
    const last = container.children?.at(-1);
    const [from, to] = [last ? endOf(last) : container.offset + 1, endOf(container) - 1];
    const gap = this.#text.slice(from, to);
    // A comment after the last item stays with that item.
    const comments = gap.trimEnd();
    const margin = this.#marginIn(container);
    const lead = margin === undefined && !comments.includes('//') ? ' ' : this.#eol + (margin ?? '');
    const tail = last ? gap.slice(comments.length) : this.#eol + this.#marginAt(container.offset);
    const item = comments + lead + label + this.#render(value, margin);
    this.#splice(from, to, (hasComma(gap) ? `${item},` : (last ? ',' : '') + item) + tail);
  }

  #splice(from: number, to: number, text: string): void {
    this.#text = this.#text.slice(0, from) + text + this.#text.slice(to);
    this.#root = this.#parse();
  }
}

const hasComma = (gap: string) => withoutComma(gap) !== gap;

/** Takes the separator out of the text between two items, which may also hold comments with commas. */
function withoutComma(gap: string): string {
  const at = gap.replace(COMMENTS, (comment) => ' '.repeat(comment.length)).indexOf(',');
  return at < 0 ? gap : gap.slice(0, at) + gap.slice(at + 1);
}

export const json: Format<JsonDocument> = (file, text) => new JsonDocument(file, text);
