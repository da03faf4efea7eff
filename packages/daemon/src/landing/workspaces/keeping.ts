// Saves what a workspace holds that has not landed: on a branch if it could be committed, and else in a private folder.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@teamd/shared/errors';
import type { Kept } from '../../folders/contract.ts';
import { forModel, words } from '../../mail/wording.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';
import { publishKept } from '../branch/copies.ts';
import { KEPT_SUBJECTS } from '../branch/messages.ts';
import { isPassing } from '../jobs.ts';
import type { TeamRepository } from '../team-repository.ts';
import { withOwnVersions } from './conflicts.ts';
import { commitSnapshot, lastSaved, takeSnapshot } from './snapshot.ts';

export type { Kept };

/** `commit` has the files as they were, unless they are those of the base. */
export interface Saved {
  kept: Kept[];
  commit?: string;
}

/** One entry for all the team's private folders but these, which earlier notices have named. */
export function keptEarlier({ places: { kept: parent } }: TeamRepository, known: Kept[]): Kept[] {
  const others = existsSync(parent)
    ? readdirSync(parent).filter((name) => !known.some(({ path }) => path === join(parent, name)))
    : [];
  return others.length > 0
    ? [{ path: parent, reason: `Files from earlier tasks that no branch holds, in ${fileList(others)}.` }]
    : [];
}

/** Puts these files of a workspace on `branch`. */
export async function keepTree(
  home: TeamRepository,
  workspace: Workspace,
  tree: string,
  branch: string,
): Promise<Saved> {
  const { repository } = home;
  const before = await repository.treeOf(workspace.base);
  const commitOf = async (files: string) =>
    files === before ? undefined : commitSnapshot(home, workspace, files, KEPT_SUBJECTS.unlanded);
  const commit = await commitOf(tree);
  const ownTree = await withOwnVersions(repository, tree, workspace.conflicts);
  const own = ownTree === tree ? commit : await commitOf(ownTree);
  return { commit, kept: own ? [{ branch: await publishKept(home, branch, own) }] : [] };
}

/** After this, the workspace can be reset or removed. Its changes go onto `branch`. Call in the workspace's turn. */
export async function keepWork(
  home: TeamRepository,
  workspace: Workspace,
  branch: string,
  isLast = false,
): Promise<Saved> {
  const folder = home.folderOf(workspace);
  // One that a host has lost comes back from its last save.
  if (workspace.host === null && !(await folder.exists())) return { kept: [] };
  try {
    const { kept, commit } = await keepTree(home, workspace, await takeSnapshot(home, workspace), branch);
    return { commit, kept: [...kept, ...(await folder.keepRest(isLast))] };
  } catch (error) {
    if (isPassing(error)) throw error;
    const reason = `The whole workspace, whose work could not be put on a branch: ${messageOf(error)}`;
    if (workspace.host === null) return { kept: await folder.keepWhole(reason) };
    // The whole folder may be too large to bring, and its host may not last.
    const latest = home.services.store.workspaces.at(workspace.path);
    const { kept, commit } = await keepTree(home, workspace, await lastSaved(home, latest), branch);
    return { commit, kept: [...kept, ...(await folder.keepWhole(reason))] };
  }
}

const placeOf = ({ branch, path, reason }: Kept) =>
  [branch && `the branch ${branch}`, path, reason && `(${reason})`].filter(Boolean).join(' ');

export const describeKept = (name: string, kept: Kept[]) =>
  words`Work of ${name} that has not landed is kept: ${forModel(JSON.stringify(kept), kept.map(placeOf).join('; '))}`;
