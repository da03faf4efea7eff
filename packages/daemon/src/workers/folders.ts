import { mkdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { checkFolder } from './programs.ts';

/** Where a worker works: its `cwd`, or the same place in its worktree. With no worker, the team's folder. */
export function folderOf(store: Store, team: Team, worker: Worker | undefined): string {
  if (!worker?.isIsolated) return checkFolder(worker?.cwd ?? team.cwd);
  const worktree = store.worktrees.ofWorker(worker.id);
  if (!worktree)
    throw new TeamdError(
      'not_found',
      `${worker.name} has no worktree. worker_add with on_existing "reuse" makes it again.`,
    );
  const folder = join(
    checkFolder(worktree.path),
    relative(worktree.checkout, realpathSync.native(checkFolder(worker.cwd))),
  );
  // git has no folder that holds no committed file.
  mkdirSync(folder, { recursive: true });
  return folder;
}
