// The beginning of a workspace, and its set-up.
import { isOpen } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { workerBranchOf } from '../../workers/branches.ts';
import { workspacePath } from '../../workers/folders.ts';
import { gatesOf } from '../../workers/gates.ts';
import { publish } from '../branch/copies.ts';
import type { TeamRepository } from '../team-repository.ts';
import type { Kept } from './keeping.ts';
import { noteMadeAnew } from './restoring.ts';
import { releaseIfUnused, retireWorkspace } from './retiring.ts';
import { setUp } from './set-up.ts';
import { nextKeptName, putInOrder } from './showing.ts';

/** What a removed worker left, if that is still its own to go on with. */
function leftFor({ services: { store } }: TeamRepository, last: Workspace | undefined): Partial<Workspace> {
  if (!last) return {};
  const { base, leftCommit, taskId, conflicts } = last;
  const task = store.tasks.get(taskId);
  if (task && !(isOpen(task) && task.holderId === last.workerId)) return {};
  // With no file changed, a task under way still has its own base, and may have a conflict open.
  return leftCommit || task?.submissionId === null ? { base, start: leftCommit ?? base, taskId, conflicts } : {};
}

async function make(home: TeamRepository, worker: Worker, ownerId: number, purpose: Workspace['purpose']) {
  const { store, paths, ports } = home.services;
  const place = { path: workspacePath(paths, worker, purpose), workerId: worker.id, purpose, host: worker.host };
  const folder = home.folderOf(place);
  const last = store.workspaces.lastOf(worker.id, purpose);
  const kept = await folder.keepWhole('An earlier workspace, which was in the way of a new one.');
  const port = await ports.claim(home.seatOf(place));
  home.ended.throwIfAborted();
  const { tip, checkout } = home.branch;
  const branch = `${workerBranchOf(store, home.team, worker)}${purpose === 'review' ? '+review' : ''}`;
  const workspace = store.transaction(() => {
    const made = store.workspaces.put({
      ...place,
      teamId: home.teamId,
      ownerId,
      checkout,
      state: 'stale',
      branch,
      base: tip,
      start: tip,
      keptAs: nextKeptName(home, branch),
      port,
      ...leftFor(home, last),
    });
    if (last && last.host !== made.host) noteMadeAnew(home, made);
    return made;
  });
  // A review's files are put there next.
  if (purpose === 'review') return kept;
  await putInOrder(home, workspace);
  await publish(home, branch, workspace.start);
  return kept;
}

/**
 * A worker that had one before gets back what it had done outside any task, also if that was on another host.
 * Resolves with what was in the way, or could not come along.
 */
export async function provideWorkspace(
  home: TeamRepository,
  worker: Worker,
  ownerId: number,
  purpose: Workspace['purpose'] = 'work',
): Promise<Kept[]> {
  const { store, paths } = home.services;
  const path = workspacePath(paths, worker, purpose);
  const left: Kept[] = [];
  for (const one of store.workspaces.allOf(worker.id))
    if (one.host !== worker.host) left.push(...(await retireWorkspace(home, one)).filter((kept) => kept.path));
  return home.inFolder(path, async () => {
    const last = store.workspaces.ofWorker(worker.id, purpose);
    if (!last) {
      const making = make(home, worker, ownerId, purpose);
      return [...left, ...(await making.finally(() => releaseIfUnused(home, { ...worker, workerId: worker.id })))];
    }
    const isDeleted = last.host === null && last.state === 'ready' && !(await home.folderOf(last).exists());
    await putInOrder(home, isDeleted ? store.workspaces.update(path, { state: 'stale', setUpFor: null }) : last);
    return left;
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
    seat: home.seatOf(workspace),
    worker: store.workers.get(workspace.workerId),
    task: store.tasks.get(workspace.taskId),
  };
  const failure = await setUp(services, home.folderOf(workspace), workspace.start, subject, cancelled);
  store.workspaces.update(workspace.path, { setUpFor: failure ? null : setUpFor });
  return failure;
}
