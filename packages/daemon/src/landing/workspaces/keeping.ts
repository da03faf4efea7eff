// Saves what a workspace holds that has not landed: on a branch if it could be committed, and else in a private folder.
import { existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { Clone } from '../../git/clone.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';
import { entryAt, move, remove } from '../../support/files.ts';
import { publishKept } from '../branch/copies.ts';
import { KEPT_SUBJECTS } from '../branch/messages.ts';
import type { TeamRepository } from '../team-repository.ts';
import { withOwnVersions } from './conflicts.ts';
import { withoutCaches } from './held-back.ts';
import { withoutPlaced } from './placed.ts';
import { commitSnapshot, type Snapshot, takeSnapshot } from './snapshot.ts';

/** Work that was not merged, and where it is. */
export interface Kept {
  branch?: string;
  /** A private folder, and what it holds. */
  path?: string;
  reason?: string;
}

function newFolder({ services, teamId }: TeamRepository, path: string): string {
  const parent = join(services.paths.kept, teamId);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  return mkdtempSync(join(parent, `${basename(path)}-`));
}

/** One entry for all the team's private folders but these, which earlier notices have named. */
export function keptEarlier({ services, teamId }: TeamRepository, known: Kept[]): Kept[] {
  const parent = join(services.paths.kept, teamId);
  const others = existsSync(parent)
    ? readdirSync(parent).filter((name) => !known.some(({ path }) => path === join(parent, name)))
    : [];
  return others.length > 0
    ? [{ path: parent, reason: `Files from earlier tasks that no branch holds, in ${fileList(others)}.` }]
    : [];
}

export async function keepWholeFolder(home: TeamRepository, path: string, reason: string): Promise<Kept[]> {
  if (!entryAt(path)) return [];
  const folder = newFolder(home, path);
  await move(path, folder);
  return [{ path: folder, reason }];
}

/** Moves files out of the clone, with the changes inside its submodules, and with `hasHistory` its own `.git`. */
export async function keepPrivately(
  home: TeamRepository,
  clone: Clone,
  files: string[],
  { inSubmodules }: Pick<Snapshot, 'inSubmodules'>,
  hasHistory = false,
): Promise<Kept[]> {
  const present = [...new Set([...files, ...inSubmodules.flatMap((inner) => inner.files)])].filter((file) =>
    entryAt(join(clone.path, file)),
  );
  const histories = inSubmodules.flatMap(({ path, history }) => (history ? { path: `${path}/.git`, history } : []));
  // git may have moved a submodule's history into the clone's own.
  if (hasHistory || histories.some(({ history }) => entryAt(history.path)?.isFile()))
    histories.push({ path: 'history.git', history: clone.dotGit });
  if (present.length + histories.length === 0) return [];
  const folder = newFolder(home, clone.path);
  for (const file of present) await move(join(clone.path, file), join(folder, file));
  for (const { path, history } of histories)
    if (entryAt(history.path)?.isDirectory()) await history.setAside(join(folder, path));
  const contents = [
    present.length > 0 && `Files that no branch holds: ${fileList(present)}.`,
    histories.length > 0 && `The worker's own commits or stash, in ${fileList(histories.map(({ path }) => path))}.`,
  ];
  return [{ path: folder, reason: contents.filter(Boolean).join(' ') }];
}

async function save(home: TeamRepository, workspace: Workspace, branch: string, isLast: boolean) {
  const { repository } = home;
  const clone = home.cloneOf(workspace);
  const snapshot = await takeSnapshot(home, workspace);
  const before = await repository.treeOf(workspace.base);
  const commitOf = async (tree: string) =>
    tree === before ? undefined : commitSnapshot(home, workspace, { ...snapshot, tree }, KEPT_SUBJECTS.unlanded);
  const commit = await commitOf(snapshot.tree);
  const ownTree = await withOwnVersions(repository, snapshot.tree, workspace.conflicts);
  const own = ownTree === snapshot.tree ? commit : await commitOf(ownTree);
  const kept: Kept[] = own ? [{ branch: await publishKept(home, branch, own) }] : [];
  const others = await withoutPlaced(clone, await clone.untracked());
  // The next task is likely to need them.
  const files = isLast ? others : withoutCaches(clone.path, others);
  const hasHistory = await clone.dotGit.hasCommitsBeyond(['HEAD', clone.shown ?? 'HEAD']);
  return { commit, kept: [...kept, ...(await keepPrivately(home, clone, files, snapshot, hasHistory))] };
}

/**
 * After this, the workspace can be reset or removed. Its changes go onto `branch`, and `commit` has its files as they were.
 * Call in the workspace's turn.
 */
export async function keepWork(
  home: TeamRepository,
  workspace: Workspace,
  branch: string,
  isLast = false,
): Promise<{ kept: Kept[]; commit?: string }> {
  const clone = home.cloneOf(workspace);
  if (!clone.exists) return { kept: [] };
  try {
    return await save(home, workspace, branch, isLast);
  } catch (error) {
    if (codeOf(error) === 'store') throw error;
    const kept = await keepWholeFolder(
      home,
      clone.path,
      `The whole workspace, whose work could not be put on a branch: ${messageOf(error)}`,
    );
    await remove(clone.records);
    return { kept };
  }
}

export const describeKept = (name: string, kept: Kept[]) =>
  `Work of ${name} that has not landed is kept: ${JSON.stringify(kept)}`;
