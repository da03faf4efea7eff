// toml-patch puts a new table in front of its siblings, where it takes over the comment above the first of them and
// later removes it. So whole tables are added and removed here, by the lines that its parser gives.

import { messageOf, TeamdError } from '@teamd/shared/errors';
import { isRecord } from '@teamd/shared/wire/lines';
import type { Format, SettingsDocument } from './document.ts';

/** Loaded late, since it is large. */
const library = (): typeof import('@decimalturn/toml-patch') => require('@decimalturn/toml-patch');

type Table = Record<string, unknown>;

const valueAt = (root: unknown, path: string[]) =>
  path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), root);
const startsWith = (path: string[], start: string[]) => start.every((key, index) => path[index] === key);

class TomlDocument implements SettingsDocument {
  readonly #file: string;
  readonly #eol: string;
  #text: string;

  constructor(file: string, text: string) {
    this.#file = file;
    this.#eol = text.includes('\r\n') ? '\r\n' : '\n';
    this.#text = text;
    this.#parse();
  }

  get text(): string {
    return this.#text;
  }

  get isBlank(): boolean {
    return this.#text.trim() === '';
  }

  get(path: string[]): unknown {
    // Through a clone, since the parser gives objects without a prototype.
    return structuredClone(valueAt(this.#parse(), path));
  }

  isEmpty(path: string[]): boolean {
    const value = this.get(path);
    return isRecord(value) && Object.keys(value).length === 0;
  }

  set(path: string[], value: unknown): void {
    const [top, key] = [path.slice(0, 1), path.at(-1) as string];
    const parent = this.get(path.slice(0, -1));
    if (parent !== undefined && !isRecord(parent)) {
      throw this.fault(path, `"${path.slice(0, -1).join('.')}" must be a table`, 'Correct it, and try again.');
    }
    // A table that is written as `name = {...}` cannot be added to from another line.
    const isInline = this.#blocks().some((block) => 'value' in block && String(block.key.value) === String(top));
    if (path.length === 2 && isRecord(value) && !parent?.[key] && !isInline) this.#appendTable(path, value);
    else this.#patch(path, (table) => Object.assign(table, { [key]: value }));
  }

  remove(path: string[]): void {
    const lines = this.#text.split(/(?<=\n)/);
    for (const block of this.#blocks().toReversed()) {
      if (!('items' in block) || !startsWith(block.key.item.value, path)) continue;
      // Comments below the last value may be about what follows, and stay.
      const last = block.items.findLast((row) => 'value' in row) ?? block.key;
      const first = block.key.loc.start.line - 1;
      const from = lines[first - 1]?.trim() === '' ? first - 1 : first;
      lines.splice(from, last.loc.end.line - from);
    }
    this.#text = lines.join('');
    if (this.get(path) !== undefined) this.#patch(path, (table) => delete table[path.at(-1) as string]);
  }

  fault(_path: string[], problem: string, fix: string): TeamdError {
    return new TeamdError('config', `${this.#file}: ${problem}. ${fix}`);
  }

  #appendTable(path: string[], table: Table): void {
    const rows = library().stringify(table, { inlineTableStart: 0, newLine: this.#eol, multilineTable: false });
    const gap = this.#text === '' ? '' : this.#eol.repeat(this.#text.endsWith('\n') ? 1 : 2);
    this.#text += `${gap}[${path.join('.')}]${this.#eol}${rows}`;
    this.#parse();
  }

  /** Edits the table that holds `path`. */
  #patch(path: string[], edit: (table: Table) => unknown): void {
    const root = this.#parse();
    edit(valueAt(root, path.slice(0, -1)) as Table);
    this.#text = library().patch(this.#text, root);
    this.#parse();
  }

  #blocks() {
    return library().parseDocument(this.#text).cst;
  }

  #parse(): Table {
    const { parse } = library();
    try {
      return parse(this.#text);
    } catch (error) {
      const { line = 1 } = error as { line?: number };
      const cause = messageOf(error).split('\n').at(-1);
      throw new TeamdError(
        'config',
        `${this.#file}, line ${line}: not valid TOML (${cause}). Correct it, and try again.`,
      );
    }
  }
}

export const toml: Format = (file, text) => new TomlDocument(file, text);
