// Store format 1 had git worktrees of the person's repository. Each becomes a clone where it is, with its files untouched.
import { dirname, join, resolve } from 'node:path';
import { PROJECT_POINTER } from '@teamd/shared/project';
import { copyLocalFiles, workspaceFiles } from '../../folders/local-files.ts';
import { writeVersions } from '../../folders/versions.ts';
import { Git } from '../../git/git.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { entryAt, filesUnder, isWithin, move, remove, textAt } from '../../support/files.ts';
import type { TeamRepository } from '../team-repository.ts';
import { formerWork } from './former-work.ts';

/** Makes the person's repository forget a worktree. */
async function forget({ project }: TeamRepository, { gitDir, path }: Workspace): Promise<void> {
  if (gitDir) await remove(gitDir);
  else await project.git.attempt(['worktree', 'remove', '--force', '--force', path]);
}

/** git keeps the history of a worktree's submodules with its record of that worktree, which is about to go. */
async function moveSubmodulesIn({ project }: TeamRepository, path: string, gitDir: string): Promise<void> {
  const modules = join(gitDir, 'modules');
  const configs = (await filesUnder(modules)).filter((file) => file.endsWith('/config'));
  // An inner submodule's lies within that of the outer one.
  for (const file of configs.sort((a, b) => b.length - a.length)) {
    const history = dirname(join(modules, file));
    const config = ['config', '--file', join(history, 'config')];
    const folder = resolve(history, (await project.git.answer([...config, 'core.worktree'])) ?? '');
    if (folder === path || !isWithin(path, folder) || !entryAt(folder)?.isDirectory()) continue;
    // This holds before the move and after it, so a crash in between does no harm.
    await project.git.run([...config, 'core.worktree', folder]);
    await move(history, join(folder, '.git'));
  }
}

export async function unlink(home: TeamRepository, known: Workspace): Promise<Workspace> {
  const { project, services } = home;
  const { path, gitDir, branch } = known;
  const clone = home.cloneOf(known);
  const update = (changes: Partial<Workspace>) => services.store.workspaces.update(path, changes);
  // One that was half made, or made for a merge, holds no work.
  if (!branch || !gitDir) {
    await forget(home, known);
    await remove(path);
  }
  if (!branch) return update({ state: 'removed' });

  const carryOver = async () => {
    const work = await formerWork(home, known);
    if (gitDir && clone.exists && entryAt(gitDir)) {
      // A split index cannot be read without the folder that is about to go.
      const own = new Git(project.git.place, path, [`--git-dir=${gitDir}`, `--work-tree=${path}`]);
      await own.attempt(['-c', 'core.splitIndex=false', 'update-index', '--no-split-index']);
      await clone.takeOverIndex(join(gitDir, 'index'), textAt(join(gitDir, 'info/sparse-checkout')));
    }
    return update({ ...work, port: await services.ports.claim() });
  };
  const { start, conflicts } = known.start ? known : await carryOver();
  if (gitDir && clone.exists) {
    await moveSubmodulesIn(home, path, gitDir);
    await clone.track(start);
    await clone.dotGit.rebuild({ commit: start, files: { [PROJECT_POINTER]: project.path } }, clone.records);
    await clone.pointAt({ commit: start, branch });
    await writeVersions(clone, conflicts);
    await copyLocalFiles(clone, await workspaceFiles(project));
  }
  await forget(home, known);
  return update({ state: clone.exists ? 'ready' : 'stale', gitDir: null });
}
