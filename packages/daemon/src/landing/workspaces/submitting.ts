import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { unfinishedOperation } from '../../git/project.ts';
import type { NewSubmission } from '../../store/submissions.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';
import { entryAt, isWithin } from '../../support/files.ts';
import { counterpartOf } from '../../workers/folders.ts';
import { KEPT_SUBJECTS } from '../branch/messages.ts';
import type { TeamRepository } from '../team-repository.ts';
import { openConflictsIn } from './conflicts.ts';
import { withoutCaches } from './held-back.ts';
import { placedIn, withoutPlaced } from './placed.ts';
import { commitSnapshot, type Snapshot, takeSnapshot } from './snapshot.ts';

/** A row holds no more than a worker could be told. */
const MOST_IGNORED = 200;

const refuse = (why: string) => new TeamdError('conflict', why);

/** From the top of the workspace. A worker may also count from its own folder, or give the whole path. */
function pathIn(home: TeamRepository, workspace: Workspace, name: string): string {
  const { path: top, checkout, conflicts, workerId } = workspace;
  const own = counterpartOf(home.services.store.workers.require(workerId).cwd, workspace);
  const isInCheckout = isAbsolute(name) && !isWithin(top, name) && isWithin(checkout, name);
  const readings = isInCheckout ? [join(top, relative(checkout, name))] : [resolve(top, name), resolve(own, name)];
  const found = readings
    .filter((file) => file !== top && isWithin(top, file))
    .map((file) => relative(top, file).replaceAll(sep, '/'))
    .find((path) => entryAt(join(top, path)) ?? conflicts?.files.some((one) => one.path === path));
  if (found) return found;
  throw new TeamdError(
    'invalid',
    `\`include\` names ${JSON.stringify(name)}, which is no file or folder inside the workspace. Correct it.`,
  );
}

async function checkIncluded(home: TeamRepository, workspace: Workspace, paths: string[]): Promise<void> {
  const clone = home.cloneOf(workspace);
  const { copied } = placedIn(clone);
  const own = await withoutPlaced(clone, paths);
  const placed = paths.filter((path) => copied.has(path) || !own.includes(path));
  if (placed.length > 0)
    throw refuse(
      `teamd or set-up put these files there, so they never land: ${fileList(placed)}. Leave them out of \`include\`.`,
    );
}

async function checkGitIsDone(home: TeamRepository, workspace: Workspace): Promise<void> {
  const clone = home.cloneOf(workspace);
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

/** Fixes the workspace's files as one commit, or rejects with why they cannot be handed in. Call in the workspace's turn. */
export async function takeSubmission(
  home: TeamRepository,
  known: Workspace,
  include: string[] = [],
): Promise<NewSubmission> {
  const { workspaces } = home.services.store;
  await checkGitIsDone(home, known);
  const named = include.map((name) => pathIn(home, known, name));
  await checkIncluded(home, known, named);
  const workspace = { ...known, included: [...new Set([...known.included, ...named])] };
  const snapshot = await takeSnapshot(home, workspace);
  checkSubmodules(snapshot);
  const open = await openConflictsIn(home.repository, workspace, snapshot.tree, workspace.included);
  if (open) throw refuse(open);
  const { base, path, included } = workspace;
  // They count for its later tries too.
  workspaces.update(path, { included });
  return {
    base,
    commitId: await commitSnapshot(home, workspace, snapshot, KEPT_SUBJECTS.submission),
    files: await home.repository.changedFiles(base, snapshot.tree),
    heldBack: snapshot.heldBack,
    ignored: withoutCaches(workspace.path, snapshot.ignored).slice(0, MOST_IGNORED),
  };
}

/** What a worker must know of the files that are not in its submission. */
export function describeLeftOut({ heldBack, ignored }: NewSubmission): string | undefined {
  const reasons = [...new Set(heldBack.map(({ why }) => why))].map(
    (reason) =>
      `Held back, since each ${reason}: ${fileList(heldBack.filter(({ why }) => why === reason).map(({ path }) => path))}.`,
  );
  if (ignored.length > 0) reasons.push(`Left out, since git ignores them: ${fileList(ignored)}.`);
  return reasons.length > 0
    ? `${reasons.join(' ')} If the work needs any of those, complete it again with them in \`include\`.`
    : undefined;
}
