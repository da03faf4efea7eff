// The files in a clone that are nobody's work: teamd copied them there, or set-up or the worker's CLI made them.
import { mkdirSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { isInstalledByCli } from '../adapters/registry.ts';
import type { Clone } from '../git/clone.ts';
import { textAt } from '../support/files.ts';

const STAMPS_AT_ONCE = 500;

/** Each path with its stamp. */
const stamps = z.array(z.tuple([z.string(), z.string()])).transform((entries) => new Map(entries));
const record = z.object({
  copied: stamps,
  made: stamps,
  /** While set-up runs: the changes that were there before it. */
  before: z.array(z.string()).optional(),
});

export type Placed = z.output<typeof record>;

const fileOf = (clone: Clone) => join(clone.records, 'placed.json');

export function placedIn(clone: Clone): Placed {
  return record.parse(JSON.parse(textAt(fileOf(clone)) ?? '{"copied":[],"made":[]}'));
}

export async function notePlaced(clone: Clone, { copied, made, before }: Placed): Promise<void> {
  mkdirSync(clone.records, { recursive: true });
  await writeFileAtomic(fileOf(clone), JSON.stringify({ copied: [...copied], made: [...made], before }));
}

/** A stamp changes when its file does. That of a missing file is empty. */
export async function stampsOf(folder: string, paths: Iterable<string>): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const stamp = async (path: string) => {
    const entry = await lstat(join(folder, path)).catch(() => undefined);
    found.set(path, entry ? `${entry.size} ${entry.mtimeMs} ${entry.mode}` : '');
  };
  const all = [...paths];
  for (let from = 0; from < all.length; from += STAMPS_AT_ONCE)
    await Promise.all(all.slice(from, from + STAMPS_AT_ONCE).map(stamp));
  return found;
}

/** Of these files, the ones that were not placed, or have been changed since. */
export async function withoutPlaced(clone: Clone, paths: string[]): Promise<string[]> {
  const { copied, made } = placedIn(clone);
  const placed = new Map([...made, ...copied]);
  const now = await stampsOf(
    clone.path,
    paths.filter((path) => placed.has(path)),
  );
  return paths.filter(
    (path) => (!placed.has(path) || placed.get(path) !== now.get(path)) && !isInstalledByCli(clone.path, path),
  );
}
