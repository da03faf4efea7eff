// Where a worker's process runs.
import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { realPath } from '@teamd/shared/project';
import { placesOf } from '../folders/places.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';
import { isWithin } from '../support/files.ts';
import { checkFolder } from './programs.ts';

/** A folder that is a copy of the person's checkout. */
export type Copy = Pick<Workspace, 'path' | 'checkout' | 'port' | 'host'>;

/** A CLI finds its conversations by this path, so it never changes. */
export function workspacePath(
  paths: HomePaths,
  { teamId, name, id }: Worker,
  purpose: Workspace['purpose'] = 'work',
): string {
  return join(realPath(paths.workspaces), teamId, `${name}-${id}${purpose === 'review' ? '-review' : ''}`);
}

/** The same place in the copy as `folder` is in the checkout, or the copy's top. */
export function counterpartOf(folder: string, { path, checkout, host }: Copy): string {
  const real = realPath(folder);
  const inner = join(path, isWithin(checkout, real) ? relative(checkout, real) : '');
  if (host !== null) return inner;
  checkFolder(path);
  // git has no folder that holds no committed file.
  mkdirSync(inner, { recursive: true });
  return inner;
}

/** What `folder` is a copy of. */
export function originOf(paths: HomePaths, { path, checkout, host, teamId }: Workspace, folder: string): string {
  return join(host === null ? checkout : placesOf(paths, teamId).standIn, relative(path, folder));
}

/** What a process in this workspace must read outside it. */
export const borrowedBy = (paths: HomePaths, { host, teamId }: Workspace) =>
  host === null ? [] : [placesOf(paths, teamId).history];

/** Has the pass make it anew from its last save. */
export function noteFolderLost(store: Store, { path, teamId }: Workspace): void {
  if (store.workspaces.at(path).state === 'ready') store.workspaces.update(path, { state: 'lost' });
  store.changes.note(teamId);
}

/** Its `cwd`, or the same place in its workspace or in the folder of its review. */
export function placeOf(store: Store, worker: Worker): { cwd: string; workspace?: Workspace } {
  if (!worker.isIsolated && worker.reviewId === null) return { cwd: checkFolder(worker.cwd) };
  const workspace = store.workspaces.ofWorker(worker.id, worker.reviewId === null ? 'work' : 'review');
  if (workspace) return { cwd: counterpartOf(worker.cwd, workspace), workspace };
  throw new TeamdError(
    'not_found',
    `${worker.name} has no workspace. worker_add with on_existing "reuse" makes it again.`,
  );
}

/** The submissions that it is to review now, oldest first. What it has begun in its own folder comes first. */
export function dueReviews(store: Store, { id }: Worker): Task[] {
  const moves = store.board.movesOf(id);
  const isInOwnFolder = (task: Task) =>
    task.status !== 'in_review' || (task.submissionId === null && task.escalation !== 'unasked');
  return moves.some(isInOwnFolder) ? [] : moves.filter(({ submissionId }) => submissionId !== null);
}

/** It is in the folder of a review that is over, or that must wait. */
export function isInWrongFolder(store: Store, worker: Worker): boolean {
  return (
    worker.reviewId !== null && !dueReviews(store, worker).some(({ submissionId }) => submissionId === worker.reviewId)
  );
}
