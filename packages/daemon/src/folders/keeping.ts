// Moves what no commit holds out of a clone, into a private folder under `parent`.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Clone } from '../git/clone.ts';
import { DotGit } from '../git/dot-git.ts';
import { fileList } from '../support/file-list.ts';
import { entryAt, move } from '../support/files.ts';
import type { Kept } from './contract.ts';
import type { InnerWork } from './snapshot.ts';

export function newKeptFolder(parent: string, path: string): string {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  return mkdtempSync(join(parent, `${basename(path)}-`));
}

export async function keepWholeFolder(parent: string, path: string, reason: string): Promise<Kept[]> {
  if (!entryAt(path)) return [];
  const folder = newKeptFolder(parent, path);
  await move(path, folder);
  return [{ path: folder, reason }];
}

/** The changes inside its submodules go with these files, and with `hasHistory` its own `.git`. */
export async function keepPrivately(
  parent: string,
  clone: Clone,
  files: string[],
  inSubmodules: InnerWork[],
  hasHistory = false,
): Promise<Kept[]> {
  const present = [...new Set([...files, ...inSubmodules.flatMap((inner) => inner.files)])].filter((file) =>
    entryAt(join(clone.path, file)),
  );
  const histories = inSubmodules
    .filter((inner) => inner.hasHistory)
    .map(({ path }) => ({
      path: `${path}/.git`,
      history: new DotGit(join(clone.path, path, '.git'), clone.repository),
    }));
  // git may have moved a submodule's history into the clone's own.
  if (hasHistory || histories.some(({ history }) => entryAt(history.path)?.isFile()))
    histories.push({ path: 'history.git', history: clone.dotGit });
  if (present.length + histories.length === 0) return [];
  const folder = newKeptFolder(parent, clone.path);
  for (const file of present) await move(join(clone.path, file), join(folder, file));
  for (const { path, history } of histories)
    if (entryAt(history.path)?.isDirectory()) await history.setAside(join(folder, path));
  const contents = [
    present.length > 0 && `Files that no branch holds: ${fileList(present)}.`,
    histories.length > 0 && `The worker's own commits or stash, in ${fileList(histories.map(({ path }) => path))}.`,
  ];
  return [{ path: folder, reason: contents.filter(Boolean).join(' ') }];
}
