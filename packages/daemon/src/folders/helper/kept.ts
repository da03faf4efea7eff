// What was kept on a host goes to the person's machine, since a host may not last.
import { readdirSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { DotGit } from '../../git/dot-git.ts';
import { Git } from '../../git/git.ts';
import type { Repository } from '../../git/repository.ts';
import { entryAt, filesUnder, put, remove, textAt } from '../../support/files.ts';
import { withoutCaches } from '../held-back.ts';
import { OWN_HISTORY } from '../keeping.ts';

export const MOST_KEPT = { files: 5_000, bytes: 200_000_000 };

export const namesIn = (folder: string) => (entryAt(folder)?.isDirectory() ? readdirSync(folder) : []);

/** A repository from another machine could name programs to run, so its commits travel as one file. */
async function bundle(repository: Repository, folder: string, path: string): Promise<void> {
  const aside = join(folder, `${path}.aside`);
  await new DotGit(join(folder, path), repository).setAside(aside);
  const git = new Git(repository.place, folder, [`--git-dir=${aside}`]);
  const stashes = textAt(join(aside, 'logs/refs/stash'))?.match(/(?<=^\w+ )\w+/gm) ?? [];
  for (const [index, commit] of stashes.entries()) await git.attempt(['update-ref', `refs/stashes/${index}`, commit]);
  const file = join(folder, path, '..', 'history.bundle');
  const known = repository.seed ? ['--ignore-missing', '--not', repository.seed.commit] : [];
  // A submodule has a history of its own, in which the project's first commit is missing.
  const { status, stderr } = await git.attempt(['bundle', 'create', '--quiet', file, '--all', ...known]);
  if (status === 0 || /empty bundle/.test(stderr)) await remove(aside);
}

/** Turns a kept folder into plain files, and lists those that are worth sending. Null if they are too many. */
export async function listKept(repository: Repository, folder: string) {
  const inside = async () => withoutCaches(folder, await filesUnder(folder));
  const histories = (await inside()).flatMap((file) => /^(.*?\/)??(\.git|history\.git)(?=\/)/s.exec(file)?.[0] ?? []);
  for (const path of new Set(histories))
    if (basename(path) === '.git' || path === OWN_HISTORY) await bundle(repository, folder, path);
  const files: { path: string; bytes: number; isProgram: boolean }[] = [];
  for (let path of await inside()) {
    if (entryAt(join(folder, path))?.isSymbolicLink()) {
      await put(join(folder, `${path}.link`), await readlink(join(folder, path)));
      await remove(join(folder, path));
      path = `${path}.link`;
    }
    const entry = entryAt(join(folder, path));
    if (entry?.isFile() && basename(path) !== '.git')
      files.push({ path, bytes: entry.size, isProgram: (entry.mode & 0o100) !== 0 });
  }
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  return files.length <= MOST_KEPT.files && bytes <= MOST_KEPT.bytes ? files : null;
}
