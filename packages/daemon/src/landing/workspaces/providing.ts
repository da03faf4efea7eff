// The beginning and the end of a workspace.
import { rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import { isOpen } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { workerBranchOf } from '../../workers/branches.ts';
import { workspacePath } from '../../workers/folders.ts';
import { gatesOf } from '../../workers/gates.ts';
import { dropCopy, publish } from '../branch/copies.ts';
import type { TeamRepository } from '../team-repository.ts';
import { untouchedConflicts } from './conflicts.ts';
import { type Kept, keepWholeFolder, keepWork } from './keeping.ts';
import { setUp } from './set-up.ts';
import { holdsNothing, nextKeptName, putInOrder } from './showing.ts';

/** What a removed worker left, if that is still its own to go on with. */
function leftFor({ services: { store } }: TeamRepository, last: Workspace | undefined): Partial<Workspace> {
  if (!last?.leftCommit) return {};
  const task = store.tasks.get(last.taskId);
  if (task && !(isOpen(task) && task.holderId === last.workerId)) return {};
  const { base, leftCommit, taskId, conflicts } = last;
  return { base, start: leftCommit, taskId, conflicts };
}

/** A worker that had one before gets back what it had done outside any task. Resolves with what was in the way. */
export function provideWorkspace(
  home: TeamRepository,
  worker: Worker,
  ownerId: number,
  purpose: Workspace['purpose'] = 'work',
): Promise<Kept[]> {
  const { store, paths, ports } = home.services;
  const path = workspacePath(paths, worker, purpose);
  return home.inFolder(path, async () => {
    const last = store.workspaces.lastOf(worker.id, purpose);
    const isLost = last?.state === 'ready' && !home.cloneOf(last).exists;
    if (last && last.state !== 'removed') {
      await putInOrder(home, isLost ? store.workspaces.update(path, { state: 'stale', setUpFor: null }) : last);
      return [];
    }
    const kept = await keepWholeFolder(home, path, 'An earlier workspace, which was in the way of a new one.');
    const port = await ports.claim();
    home.ended.throwIfAborted();
    const { tip, checkout } = home.branch;
    const branch = `${workerBranchOf(store, home.team, worker)}${purpose === 'review' ? '+review' : ''}`;
    const workspace = store.workspaces.put({
      path,
      teamId: home.teamId,
      workerId: worker.id,
      purpose,
      ownerId,
      checkout,
      state: 'stale',
      branch,
      base: tip,
      start: tip,
      keptAs: nextKeptName(home, branch),
      port,
      host: worker.host,
      ...leftFor(home, last),
    });
    await home.cloneOf(workspace).remove();
    // A review's files are put there next.
    if (purpose === 'review') return kept;
    await putInOrder(home, workspace);
    await publish(home, branch, workspace.start);
    return kept;
  });
}

export const notSetUp = (name: string | undefined, failure: string) =>
  `The workspace of ${name} is not set up, and it goes on without. ${failure}`;

/** Runs `worktree_setup`, unless that has passed on these files. Resolves with why it failed. Call in the workspace's turn. */
export async function setUpWorkspace(
  home: TeamRepository,
  workspace: Workspace,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  const { services, team, repository } = home;
  const { store } = services;
  const command = gatesOf(services, team).worktree_setup;
  if (!command) return undefined;
  const setUpFor = `${await repository.treeOf(workspace.start)} ${command}`;
  if (setUpFor === workspace.setUpFor) return undefined;
  const subject = {
    team,
    copy: workspace,
    worker: store.workers.get(workspace.workerId),
    task: store.tasks.get(workspace.taskId),
  };
  const failure = await setUp(services, home.cloneOf(workspace), workspace.start, subject, cancelled);
  store.workspaces.update(workspace.path, { setUpFor: failure ? null : setUpFor });
  return failure;
}

async function saveAndRemove(home: TeamRepository, known: Workspace): Promise<{ kept: Kept[]; commit?: string }> {
  const workspace = holdsNothing(known) ? known : await putInOrder(home, known);
  const { state, taskId, keptAs, branch, base } = workspace;
  const saved: { kept: Kept[]; commit?: string } =
    state === 'ready' ? await keepWork(home, workspace, taskId === null ? branch : keptAs, true) : { kept: [] };
  const start = saved.commit ?? base;
  const conflicts = await untouchedConflicts(home.repository, workspace, start);
  // From here on, a crash leaves files that are not to be saved again.
  home.services.store.workspaces.update(workspace.path, { state: 'stale', start, conflicts });
  await home.cloneOf(workspace).remove();
  if (branch && !saved.kept.some((one) => one.branch === branch)) await dropCopy(home, branch);
  return saved;
}

/** Saves what it holds, and removes the folder. */
export function retireWorkspace(home: TeamRepository, { path }: Workspace): Promise<Kept[]> {
  const { store, ports } = home.services;
  return home.inWorkspace({ path }, async (workspace) => {
    if (workspace.state === 'removed') return [];
    const { kept, commit } = await saveAndRemove(home, workspace).catch(async (error: unknown) => {
      if (codeOf(error) === 'store') throw error;
      return { kept: await keepWholeFolder(home, path, `The whole workspace: ${messageOf(error)}`), commit: undefined };
    });
    store.workspaces.update(path, { state: 'removed', leftCommit: commit ?? null });
    ports.release(workspace.port);
    // It fails while another workspace is there.
    await rmdir(dirname(path)).catch(() => {});
    return kept;
  });
}
