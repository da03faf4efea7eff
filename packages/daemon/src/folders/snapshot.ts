// Reads a workspace's files into one tree. What the worker has done with git there does not matter.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Changes, Clone } from '../git/clone.ts';
import { declaredSubmodules, obtain, type Submodule } from '../git/submodules.ts';
import type { Submission } from '../store/submissions.ts';
import { fileList } from '../support/file-list.ts';
import { entryAt, filesUnder } from '../support/files.ts';
import type { Reading } from './contract.ts';
import { whyHeldBack } from './held-back.ts';
import { placedIn, withoutPlaced } from './placed.ts';
import { finishSetUp } from './set-up.ts';

/** What has been changed inside a submodule, and so cannot be in the commit. */
export interface InnerWork {
  path: string;
  files: string[];
  /** Its `.git` has commits of its own. */
  hasHistory: boolean;
}

export interface Snapshot {
  tree: string;
  heldBack: Submission['heldBack'];
  /** New files that git ignores. */
  ignored: string[];
  inSubmodules: InnerWork[];
}

/** A name stands for a file, or for all in a folder. */
export const isNamed = (names: string[], path: string) => names.some((name) => `${path}/`.startsWith(`${name}/`));

/** A worker's own sparse checkout takes files away without deleting them. */
async function reallyDeleted(clone: Clone, { deleted }: Changes): Promise<string[]> {
  const isSparse = deleted.size > 0 && existsSync(join(clone.dotGit.path, 'info/sparse-checkout'));
  const entries = new Set(isSparse ? await clone.listOwnIndex('-t') : []);
  return [...deleted.keys()].filter((path) => !entries.has(`S ${path}`));
}

/** The one way to take a file out of git and keep it on the disk: to ignore it, and `git rm --cached` it. */
async function noLongerTracked(
  clone: Clone,
  { start, included }: Reading,
  { edited, added }: Changes,
): Promise<string[]> {
  if (clone.shown !== start || ![...edited, ...added].some((path) => basename(path) === '.gitignore')) return [];
  const ignored = await clone.git.list(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']);
  const staged = new Set(ignored.length > 0 ? await clone.listOwnIndex() : []);
  return ignored.filter((path) => staged.size > 0 && !staged.has(path) && !isNamed(included, path));
}

/** A file that was only moved is not new. */
async function wasMoved(clone: Clone, { deleted }: Changes, path: string): Promise<boolean> {
  if (deleted.size === 0 || !entryAt(join(clone.path, path))?.isFile()) return false;
  return [...deleted.values()].includes(await clone.git.run(['hash-object', '--', path]));
}

/** `moved`: it is at another commit that others can have too. */
async function examine(
  parent: Clone,
  submodule: Submodule,
  prefix = '',
): Promise<{ moved: boolean; work: InnerWork[] }> {
  const { clone, commit } = submodule;
  const path = `${prefix}${submodule.path}`;
  if (!clone.exists) return { moved: false, work: [] };
  const head = entryAt(clone.dotGit.path) && (await clone.dotGit.head());
  const isShared = !!head && (await obtain(parent, { ...submodule, commit: head })).isThere;
  const from = head && isShared ? head : clone.shown;
  const hasHistory = !!head && (!isShared || (await clone.dotGit.hasCommitsBeyond([head, commit, '--remotes'])));
  if (!from) {
    const files = (await filesUnder(clone.path)).filter((file) => !/^\.git($|\/)/.test(file));
    return { moved: false, work: [{ path, files, hasHistory }] };
  }
  const { edited, deleted, added } = await clone.changesSince(from);
  const work: InnerWork[] = [{ path, files: [...edited, ...deleted.keys(), ...added], hasHistory }];
  for (const inner of await clone.submodules()) work.push(...(await examine(clone, inner, `${path}/`)).work);
  return { moved: isShared && head !== commit, work };
}

/** Returns the paths whose commits go into the snapshot, and what cannot. */
async function examineSubmodules(
  clone: Clone,
  changes: Changes,
): Promise<{ all: Set<string>; moved: string[]; work: InnerWork[] }> {
  const nested = changes.added.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const declared = nested.length > 0 ? await declaredSubmodules(clone) : new Map();
  const added = nested
    .filter((path) => declared.has(path))
    .map((path) => ({ path, commit: '', clone: clone.submoduleAt(path) }));
  const found = { all: new Set<string>(), moved: [] as string[], work: [] as InnerWork[] };
  for (const submodule of [...(await clone.submodules()), ...added]) {
    const { moved, work } = await examine(clone, submodule);
    if (submodule.clone.exists) found.all.add(submodule.path);
    if (moved) found.moved.push(submodule.path);
    for (const { path, files, hasHistory } of work) {
      const own = await withoutPlaced(
        clone,
        files.map((file) => `${path}/${file}`),
      );
      if (own.length > 0 || hasHistory) found.work.push({ path, files: own, hasHistory });
    }
  }
  return found;
}

function checkNames(clone: Clone, paths: string[]): void {
  const garbled = paths.filter((path) => path.includes('\uFFFD') && !entryAt(join(clone.path, path)));
  if (garbled.length > 0)
    throw new TeamdError('invalid', `The names of these files are not UTF-8: ${fileList(garbled)}. Rename them.`);
}

export async function takeSnapshot(clone: Clone, reading: Reading): Promise<Snapshot> {
  const { start, included, secrets } = reading;
  if (!clone.exists)
    throw new TeamdError('not_found', `The workspace ${clone.path} is gone. Requeue the task, which makes it anew.`);
  await finishSetUp(clone, start);
  const changes = await clone.changesSince(start);
  checkNames(clone, [...changes.edited, ...changes.deleted.keys(), ...changes.added]);
  const submodules = await examineSubmodules(clone, changes);
  const { copied, made } = placedIn(clone);
  const visible = new Set(changes.added);
  const inner = [...submodules.all];
  // What set-up made may be very many files, so the ignored ones are not looked at.
  const isInstalled = (path: string) => made.has(path) && !visible.has(path) && !isNamed(included, path);
  const mayBeWork = (path: string) => !isInstalled(path) && !copied.has(path) && !isNamed(inner, path);
  const untracked = new Set([...changes.added, ...(await clone.git.list(['ls-files', '-z', '--others']))]);

  const snapshot: Snapshot = { tree: '', heldBack: [], ignored: [], inSubmodules: submodules.work };
  const dropped = await noLongerTracked(clone, reading, changes);
  const taken = [
    ...changes.edited.filter((path) => !submodules.all.has(path) && !dropped.includes(path)),
    ...submodules.moved,
  ];
  for (const path of await withoutPlaced(clone, [...untracked].filter(mayBeWork))) {
    if (!visible.has(path) && !isNamed(included, path)) {
      snapshot.ignored.push(path);
      continue;
    }
    const isRepository = path.endsWith('/');
    const doubt = async () => (made.has(path) ? 'was made by set-up' : whyHeldBack(clone.path, path, secrets));
    // Only a file's own name overrules a doubt about it.
    const why = isRepository ? 'is a git repository' : included.includes(path) ? undefined : await doubt();
    if (why && !(await wasMoved(clone, changes, path))) snapshot.heldBack.push({ path, why });
    else taken.push(path);
  }
  const deleted = [...(await reallyDeleted(clone, changes)), ...dropped];
  const isUnchanged = taken.length + deleted.length === 0;
  return { ...snapshot, tree: await (isUnchanged ? clone.repository.treeOf(start) : clone.capture(taken, deleted)) };
}
