// What was kept on a host goes to the person's machine, since a host may not last.
import { readdirSync } from 'node:fs';
import { readdir, readlink, rename } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { DotGit } from '../../git/dot-git.ts';
import { Git } from '../../git/git.ts';
import type { Repository } from '../../git/repository.ts';
import { entryAt, filesUnder, put, remove, textAt } from '../../support/files.ts';
import { withoutCaches } from '../held-back.ts';

export const MOST_KEPT = { files: 5_000, bytes: 200_000_000 };

/** Some systems read a backslash or a colon as part of a path, and pass over case and trailing dots. */
export const isPlainName = (name: string) => !/^[. ]*$|^(\.git|git~1)[. ]*$|[\\:\0\uFFFD]|\p{Cf}/iu.test(name);

export const namesIn = (folder: string) => (entryAt(folder)?.isDirectory() ? readdirSync(folder) : []);

/** A repository from another machine could name programs to run, so its commits travel as one file. */
async function bundle(repository: Repository, folder: string, path: string): Promise<void> {
  const aside = join(folder, `${path}.aside`);
  await new DotGit(join(folder, path), repository).setAside(aside);
  const git = new Git(repository.place, folder, [`--git-dir=${aside}`]);
  const stashes = textAt(join(aside, 'logs/refs/stash'))?.match(/(?<=^\w+ )\w+/gm) ?? [];
  for (const [index, commit] of stashes.entries()) await git.attempt(['update-ref', `refs/stashes/${index}`, commit]);
  const file = unused(join(folder, path, '..', 'history.bundle'));
  // A submodule has a history of its own, in which the project's first commit is missing.
  const known = repository.seed ? ['--ignore-missing', '--not', repository.seed.commit] : [];
  const { status, stderr } = await git.attempt(['bundle', 'create', '--quiet', file, '--all', ...known]);
  if (status === 0 || /empty bundle/.test(stderr)) await remove(aside);
}

/** Gives each name that could not be used elsewhere, such as one that is not UTF-8, another with its bytes spelled out. */
async function respell(folder: string): Promise<void> {
  for (const bytes of await readdir(folder, 'buffer')) {
    const name = bytes.toString();
    if (!isPlainName(name) && name !== '.git') {
      const spelled = bytes
        .toString('latin1')
        .replace(/[^\w.-]|\.$|^\.(?=git)/gi, (char) => `%${char.charCodeAt(0).toString(16)}`);
      await rename(Buffer.concat([Buffer.from(`${folder}/`), bytes]), unused(join(folder, spelled)));
    }
  }
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory() && entry.name !== '.git') await respell(join(folder, entry.name));
}

const unused = (path: string): string => (entryAt(path) ? unused(`${path}+`) : path);

/** Turns a kept folder into plain files, and lists those that are worth sending. Null if they are too many. */
export async function listKept(repository: Repository, folder: string) {
  const inside = async () => withoutCaches(folder, await filesUnder(folder));
  await respell(folder);
  const histories = (await inside()).flatMap((file) => /^(history|(.*?\/)??)\.git(?=\/)/s.exec(file)?.[0] ?? []);
  for (const path of new Set(histories)) await bundle(repository, folder, path);
  const files: { path: string; bytes: number; isProgram: boolean }[] = [];
  for (const path of await inside()) {
    let file = join(folder, path);
    if (entryAt(file)?.isSymbolicLink()) {
      const link = file;
      file = unused(`${link}.link`);
      await put(file, await readlink(link));
      await remove(link);
    }
    const entry = entryAt(file);
    if (entry?.isFile() && basename(file) !== '.git')
      files.push({ path: relative(folder, file), bytes: entry.size, isProgram: (entry.mode & 0o100) !== 0 });
  }
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  return files.length <= MOST_KEPT.files && bytes <= MOST_KEPT.bytes ? files : null;
}
