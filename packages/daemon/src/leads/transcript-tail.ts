import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from '@teamd/shared/text-file';

const TAIL_BYTES = 2 * 1024 * 1024;

/** The last lines of a transcript, of which the first may be cut. Undefined if it cannot be read. */
export function lastLines(path: string): string[] | undefined {
  try {
    const file = openSync(path, 'r');
    try {
      const { size } = fstatSync(file);
      const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
      return decodeText(bytes.subarray(0, readSync(file, bytes, 0, bytes.length, size - bytes.length))).split('\n');
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined;
  }
}
