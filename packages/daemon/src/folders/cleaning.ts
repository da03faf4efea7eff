// A gate's checkout is used again, and keeps nothing but what set-up made.
import { readdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Clone } from '../git/clone.ts';
import { entryAt, remove } from '../support/files.ts';
import { notePlaced, placedIn, stampsOf } from './placed.ts';

async function removeEmptyFolders(folder: string): Promise<void> {
  if (!entryAt(folder)?.isDirectory()) return;
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await removeEmptyFolders(join(folder, entry.name));
  // It fails if the folder holds anything.
  await rmdir(folder).catch(() => {});
}

/** If anything that set-up made has been touched since, none of it can be trusted. */
export async function clean(clone: Clone): Promise<void> {
  const { shown } = clone;
  if (!clone.exists || !shown) return clone.remove();
  const { made, before } = placedIn(clone);
  const now = await stampsOf(clone.path, made.keys());
  const isIntact = !before && [...made].every(([path, stamp]) => now.get(path) === stamp);
  const kept = isIntact ? made : new Map<string, string>();
  const tops = await clone.git.list(['ls-files', '-z', '--others', '--directory']);
  const hasAny = tops.length > 0 || (await clone.submodules()).length > 0;
  for (const path of hasAny ? await clone.untracked() : []) if (!kept.has(path)) await remove(join(clone.path, path));
  for (const top of tops) await removeEmptyFolders(join(clone.path, top.replace(/\/$/, '')));
  if (hasAny || before) await notePlaced(clone, { copied: new Map(), made: kept });
}
