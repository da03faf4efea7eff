import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, TeamdError } from './errors.ts';
import { limits } from './limits.ts';

/** As UTF-8, or as what its byte order mark says. */
export const decodeText = (bytes: Uint8Array) => legacyHookDecode(bytes, 'utf-8');

/** The encoding that a byte order mark names, if there is one. */
export const markedEncoding = (bytes: Uint8Array) => getBOMEncoding(bytes) ?? undefined;

export type Encoding = NonNullable<ReturnType<typeof markedEncoding>>;

/** Adds no byte order mark. */
export function encodeText(text: string, encoding: Encoding = 'utf-8'): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Reads a file that a person wrote. */
export function readTextFile(path: string): string {
  try {
    const file = statSync(path);
    if (!file.isFile()) throw new Error('it is not a file');
    if (file.size > limits.fileBytes) throw new Error('it is larger than the limit of 1 MiB');
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new TeamdError('config', `Cannot read ${path}: ${messageOf(error)}. Correct or remove it.`);
  }
}
