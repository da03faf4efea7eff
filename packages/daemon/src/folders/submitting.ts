// Whether a workspace's files can be handed in.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Clone } from '../git/clone.ts';
import { unfinishedOperation } from '../git/project.ts';
import { fileList } from '../support/file-list.ts';
import { entryAt, isWithin } from '../support/files.ts';
import type { Inclusion, Reading, Submitted } from './contract.ts';
import { withoutCaches } from './held-back.ts';
import { placedIn, withoutPlaced } from './placed.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';

/** A row holds no more than a worker could be told. */
const MOST_IGNORED = 200;

const refuse = (why: string) => new TeamdError('conflict', why);

/** From the top of the workspace. A worker may also count from its own folder, or give the whole path. */
function pathIn(top: string, { from, checkout, inConflict }: Inclusion, name: string): string {
  const isInCheckout = isAbsolute(name) && !isWithin(top, name) && isWithin(checkout, name);
  const readings = isInCheckout
    ? [join(top, relative(checkout, name))]
    : [resolve(top, name), resolve(top, from, name)];
  const found = readings
    .filter((file) => file !== top && isWithin(top, file))
    .map((file) => relative(top, file).replaceAll(sep, '/'))
    .find((path) => entryAt(join(top, path)) ?? inConflict.includes(path));
  if (found) return found;
  throw new TeamdError(
    'invalid',
    `\`include\` names ${JSON.stringify(name)}, which is no file or folder inside the workspace. Correct it.`,
  );
}

async function checkIncluded(clone: Clone, paths: string[]): Promise<void> {
  const { copied } = placedIn(clone);
  const own = await withoutPlaced(clone, paths);
  const placed = paths.filter((path) => copied.has(path) || !own.includes(path));
  if (placed.length > 0)
    throw refuse(
      `teamd or set-up put these files there, so they never land: ${fileList(placed)}. Leave them out of \`include\`.`,
    );
}

async function checkGitIsDone(clone: Clone): Promise<void> {
  const operation = unfinishedOperation(clone.dotGit.path);
  if (operation) throw refuse(`A git ${operation} is unfinished in the workspace. Finish or abort it first.`);
  const unmerged = new Set(
    (clone.exists ? await clone.listOwnIndex('--unmerged') : []).map((entry) => entry.replace(/^.*?\t/, '')),
  );
  if (unmerged.size > 0)
    throw refuse(
      `git has unmerged files in the workspace: ${fileList([...unmerged])}. Resolve them, and \`git add\` them.`,
    );
}

function checkSubmodules({ inSubmodules: [inner] }: Snapshot): void {
  if (!inner) return;
  const what = inner.files.length > 0 ? `changes, in ${fileList(inner.files)}` : 'commits that exist nowhere else';
  throw refuse(
    `The submodule ${JSON.stringify(inner.path)} has ${what}. It is another repository, so they cannot land. Undo them, or requeue the task, which keeps them for the user.`,
  );
}

export async function submit(clone: Clone, reading: Reading, inclusion: Inclusion): Promise<Submitted> {
  await checkGitIsDone(clone);
  const named = inclusion.names.map((name) => pathIn(clone.path, inclusion, name));
  await checkIncluded(clone, named);
  const included = [...new Set([...reading.included, ...named])];
  const snapshot = await takeSnapshot(clone, { ...reading, included });
  checkSubmodules(snapshot);
  const { tree, heldBack, ignored } = snapshot;
  return { tree, included, heldBack, ignored: withoutCaches(clone.path, ignored).slice(0, MOST_IGNORED) };
}
