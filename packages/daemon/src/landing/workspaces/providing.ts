// The beginning and the end of a workspace.
import { rmdir } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import { realPath } from '@teamd/shared/project';
import { HostLost } from '../../hosts/remote/contract.ts';
import { isOpen } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { workerBranchOf } from '../../workers/branches.ts';
import { workspacePath } from '../../workers/folders.ts';
import { gatesOf } from '../../workers/gates.ts';
import { dropCopy, publish } from '../branch/copies.ts';
import type { TeamRepository } from '../team-repository.ts';
import { untouchedConflicts } from './conflicts.ts';
import { type Kept, keepTree, keepWork, type Saved } from './keeping.ts';
import { isLost, noteMadeAnew } from './restoring.ts';
import { setUp } from './set-up.ts';
import { holdsNothing, nextKeptName, putInOrder } from './showing.ts';
import { lastSaved } from './snapshot.ts';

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

/** A pod goes with the last workspace that it holds. */
async function releaseIfUnused(home: TeamRepository, place: Pick<Workspace, 'host' | 'workerId'>): Promise<void> {
  const { store, hosts } = home.services;
  const seat = home.seatOf(place);
  if (seat && !store.workspaces.allOf(place.workerId).some(({ host }) => host === seat.host)) await hosts.release(seat);
}

/** Has the row say what has been saved. From then on, a crash leaves files that are not to be saved again. */
async function noteEmptied(home: TeamRepository, workspace: Workspace, { kept, commit }: Saved): Promise<void> {
  const { branch, base, path } = workspace;
  const start = commit ?? base;
  const conflicts = await untouchedConflicts(home.repository, workspace, start);
  home.services.store.workspaces.update(path, { state: 'stale', start, conflicts });
  if (branch && !kept.some((one) => one.branch === branch)) await dropCopy(home, branch);
}

const lastBranchOf = ({ taskId, branch, keptAs }: Workspace) => (taskId === null ? branch : keptAs);

/** For one whose files cannot be read any more. */
async function keepLastSave(home: TeamRepository, { path }: Workspace): Promise<Saved> {
  const workspace = home.services.store.workspaces.at(path);
  const tree = await (workspace.state === 'stale'
    ? home.repository.treeOf(workspace.start)
    : lastSaved(home, workspace));
  const saved = await keepTree(home, workspace, tree, lastBranchOf(workspace));
  await noteEmptied(home, workspace, saved);
  return saved;
}

async function saveAndRemove(home: TeamRepository, known: Workspace): Promise<Saved> {
  if (await isLost(home, known)) return keepLastSave(home, known);
  const workspace = holdsNothing(known) ? known : await putInOrder(home, known);
  const saved =
    workspace.state === 'ready' ? await keepWork(home, workspace, lastBranchOf(workspace), true) : { kept: [] };
  await noteEmptied(home, workspace, saved);
  try {
    await home.folderOf(workspace).remove();
  } catch (error) {
    // All is saved, and where it went must be told.
    if (!(error instanceof HostLost)) throw error;
  }
  return saved;
}

/** A turn that was cut short may have left work that no save has, even if there is no branch to name. */
function leftOnHost({ services }: TeamRepository, { host, path, taskId, unsavedTurns }: Workspace): Kept[] {
  if (taskId === null && unsavedTurns === 0) return [];
  const { home, workspaces } = services.paths;
  const there = `${relative(home, workspaces)}/${relative(realPath(workspaces), path)}`;
  const reason =
    "Later changes could not be read. They stay under the helper's folder, for as long as that host lasts.";
  return [{ path: `${host}:${there}`, reason }];
}

async function saveWhatIsLeft(home: TeamRepository, workspace: Workspace, error: unknown): Promise<Saved> {
  if (codeOf(error) === 'store') throw error;
  const reason = `The whole workspace: ${messageOf(error)}`;
  if (workspace.host === null) return { kept: await home.folderOf(workspace).keepWhole(reason) };
  const whole =
    error instanceof HostLost
      ? undefined
      : await home
          .folderOf(workspace)
          .keepWhole(reason)
          .catch(() => {});
  const { kept, commit } = await keepLastSave(home, workspace);
  const asOf = `As of its last turn's end, since its files on ${workspace.host} could not be read.`;
  return {
    commit,
    kept: [...kept.map((one) => ({ ...one, reason: asOf })), ...(whole ?? leftOnHost(home, workspace))],
  };
}

/** Saves what it holds, and removes the folder. If its host cannot be reached, its last save counts. */
export function retireWorkspace(home: TeamRepository, { path }: Workspace): Promise<Kept[]> {
  const { store, ports } = home.services;
  return home.inWorkspace({ path }, async (workspace) => {
    if (workspace.state === 'removed') return [];
    const { kept, commit } = await saveAndRemove(home, workspace).catch((error: unknown) =>
      saveWhatIsLeft(home, workspace, error),
    );
    store.workspaces.update(path, { state: 'removed', leftCommit: commit ?? null, unsavedTurns: 0 });
    ports.release(workspace);
    await releaseIfUnused(home, workspace);
    // It fails while another workspace is there.
    await rmdir(dirname(path)).catch(() => {});
    return kept;
  });
}
