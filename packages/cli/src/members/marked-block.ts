// Adds a block to the end of a person's file, once. What the file holds is never rewritten, so no byte of it changes.
import { accessSync, appendFileSync, constants, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { encodeText, markedEncoding, readTextFile } from '@teamd/shared/text-file';

export interface Block {
  begin: string;
  end: string;
  lines: string[];
}

const textOf = (path: string) => (existsSync(path) ? readTextFile(path) : '');

const hasBlock = (text: string, { begin }: Block) => text.split(/[\r\n]/).some((line) => line.trim() === begin);

export const encodingOf = (path: string) => (existsSync(path) ? markedEncoding(readFileSync(path)) : undefined);

export function checkCanAdd(path: string, block: Block): void {
  const text = textOf(path);
  if (hasBlock(text, block) || !lstatSync(path, { throwIfNoEntry: false })) return;
  try {
    if (text.includes('\0')) throw new Error('it is not text, or is UTF-16 with no byte order mark');
    if (!existsSync(path)) return;
    if (!(statSync(path).mode & 0o200)) throw new Error('it is read-only');
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw new TeamdError(
      'config',
      `Cannot add to ${path}: ${messageOf(error)}. Nothing was changed. Correct that first.`,
    );
  }
}

/** Returns false if the file has it already. */
export function addBlock(path: string, block: Block): boolean {
  const text = textOf(path);
  if (hasBlock(text, block)) return false;
  const eol = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const gap = text === '' ? [] : /[\r\n]$/.test(text) ? [''] : ['', ''];
  const added = [...gap, block.begin, ...block.lines, block.end, ''].join(eol);
  // The block is ASCII, which every other encoding shares.
  appendFileSync(path, encodeText(added, encodingOf(path)));
  return true;
}
