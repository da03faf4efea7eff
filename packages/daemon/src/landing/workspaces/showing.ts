// Changes which files a workspace holds. Call in the workspace's turn.
import { workspaceFiles } from '../../folders/local-files.ts';
import { isNamed } from '../../folders/snapshot.ts';
import { applyChange } from '../../git/apply.ts';
import type { Workspace } from '../../store/workspaces.ts';
import type { TeamRepository } from '../team-repository.ts';
import { untouchedConflicts, withConflicts } from './conflicts.ts';
import { describeKept, type Kept, keepWork } from './keeping.ts';
import { isLost, restore } from './restoring.ts';
import { commitSnapshot, takeSnapshot } from './snapshot.ts';
import { unlink } from './upgrade.ts';

type Contents = Pick<Workspace, 'base' | 'start'> & Partial<Workspace>;

/** The row says first what the files are to be, so that a crash leaves nothing that could be taken for work. */
async function showStale(home: TeamRepository, workspace: Workspace, keepsHistory = false): Promise<Workspace> {
  const { repository, project } = home;
  const { purpose, base, start, branch, conflicts } = workspace;
  const { target, base: targetCommit } = home.branch;
  const carried =
    base === start || !repository.read('sparse-patterns') ? [] : await repository.changedFiles(base, start);
  const wasThere = await home.folderOf(workspace).show({
    commit: start,
    branch,
    branches:
      target && (base === home.branch.tip || (await repository.git.contains(start, targetCommit)))
        ? { [target]: targetCommit }
        : {},
    origin: targetCommit,
    conflicts,
    localFiles: home.mayHaveLocalFiles(workspace.host) ? await workspaceFiles(project) : [],
    sparseWith: purpose === 'work' ? [...carried, ...(conflicts?.files.map(({ path }) => path) ?? [])] : undefined,
    keepsHistory,
  });
  return home.services.store.workspaces.update(workspace.path, {
    state: 'ready',
    savedTree: null,
    ...(!wasThere && { setUpFor: null }),
  });
}

/** Finishes what a crash or an upgrade left undone, and brings back what a host has lost. */
export async function putInOrder(home: TeamRepository, workspace: Workspace): Promise<Workspace> {
  if (workspace.state === 'linked') return unlink(home, workspace);
  if (workspace.state === 'stale') return showStale(home, workspace);
  if (await isLost(home, workspace)) return showStale(home, await restore(home, workspace));
  await home.folderOf(workspace).finishSetUp(workspace.start);
  return workspace.state === 'lost'
    ? home.services.store.workspaces.update(workspace.path, { state: 'ready' })
    : workspace;
}

/** Work that was carried over into a stale one is in no folder yet. */
export const holdsNothing = ({ state, base, start }: Workspace) => state === 'stale' && base === start;

function tellOfKept(home: TeamRepository, { workerId, ownerId }: Workspace, kept: Kept[]): void {
  if (kept.length > 0)
    home.notify(describeKept(home.services.store.members.nameOf(workerId) ?? 'a worker', kept), ownerId);
}

/** The name of the branch for whatever is done in the workspace from now on. */
export function nextKeptName(home: TeamRepository, branch: string, label?: string): string {
  return [branch, label, home.services.store.events.position()].filter(Boolean).join('+');
}

/** Saves what it holds, and gives it other files. Resolves with where that went. */
export async function reset(
  home: TeamRepository,
  known: Workspace,
  contents: Contents,
  label?: string,
): Promise<Kept[]> {
  const workspace = holdsNothing(known) ? known : await putInOrder(home, known);
  const { kept } = workspace.state === 'stale' ? { kept: [] } : await keepWork(home, workspace, workspace.keptAs);
  const anew = { taskId: null, conflicts: null, included: [], keptAs: nextKeptName(home, workspace.branch, label) };
  const isIntact = kept.every(({ path }) => !path) && (await home.folderOf(workspace).exists());
  const setUpFor = isIntact ? workspace.setUpFor : null;
  const stale = home.services.store.workspaces.update(workspace.path, {
    ...anew,
    ...contents,
    setUpFor,
    state: 'stale',
  });
  tellOfKept(home, workspace, kept);
  await showStale(home, stale);
  return kept;
}

/** Applies its work to the newest files of the team's branch, with any conflicts laid open. */
export async function catchUp(home: TeamRepository, known: Workspace): Promise<Workspace> {
  const { repository } = home;
  const { tip } = home.branch;
  const workspace = await putInOrder(home, known);
  if (workspace.base === tip) return workspace;
  const commit = await commitSnapshot(home, workspace, await takeSnapshot(home, workspace), 'Work so far');
  const applied = await applyChange(repository, { base: workspace.base, commit }, await repository.treeOf(tip));
  const start = await repository.commit({
    tree: applied.tree,
    parents: [tip],
    message: "Work so far, on the team's newest commit",
  });
  // Only files that the new ones would overwrite must go.
  const incoming = await repository.changedFiles(commit, start);
  tellOfKept(home, workspace, await home.folderOf(workspace).keepInTheWay(incoming));
  const conflicts = withConflicts(await untouchedConflicts(repository, workspace, commit), applied, 'team');
  // Its earlier choices do not settle new conflicts.
  const included = workspace.included.filter((name) => !applied.conflicts.some(({ path }) => isNamed([name], path)));
  const stale = home.services.store.workspaces.update(workspace.path, {
    base: tip,
    start,
    conflicts,
    included,
    state: 'stale',
  });
  return showStale(home, stale, true);
}
