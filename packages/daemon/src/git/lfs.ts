// Git LFS keeps the contents of large files beside git's objects, each under its hash.
import { existsSync } from 'node:fs';
import { link, mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { copy, filesUnder } from '../support/files.ts';
import type { Git } from './git.ts';

export const lfsObjectsOf = (gitDir: string) => join(gitDir, 'lfs', 'objects');

/** A crash leaves no half of a file under its hash. */
async function copyWhole(from: string, to: string): Promise<void> {
  await copy(from, `${to}.part`);
  await rename(`${to}.part`, to);
}

/** Between two stores that no worker writes to, so they may share files. */
export async function shareLfsObjects(from: string, to: string): Promise<void> {
  for (const file of await filesUnder(from)) {
    const [source, target] = [join(from, file), join(to, file)];
    if (existsSync(target)) continue;
    await mkdir(dirname(target), { recursive: true });
    // No link leads to another disk.
    await link(source, target).catch(() => copyWhole(source, target));
  }
}

/**
 * Those that `git lfs ls-files` lists for these revisions and that `store` has, by their paths in it.
 * If that `isOnlyCopy`, a listing that fails must not pass for an empty one.
 */
export async function lfsFilesOf(git: Git, revisions: string[], store: string, isOnlyCopy = false): Promise<string[]> {
  if (!existsSync(store)) return [];
  const question = ['lfs', 'ls-files', '--long', ...revisions];
  const listing = await (isOnlyCopy ? git.run(question) : git.answer(question));
  const files = [...new Set(listing?.match(/^[0-9a-f]{64}/gm))].map(lfsFileOf);
  return files.filter((file) => existsSync(join(store, file)));
}

export const lfsFileOf = (hash: string) => `${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`;

export async function copyLfsObjects(git: Git, revisions: string[], from: string, to: string): Promise<void> {
  for (const file of await lfsFilesOf(git, revisions, from))
    if (!existsSync(join(to, file))) await copyWhole(join(from, file), join(to, file));
}
