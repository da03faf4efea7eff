// The end of a workspace.
import { rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import { HostLost } from '../../hosts/remote/contract.ts';
import { fromHome } from '../../hosts/remote/from-home.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { dropCopy } from '../branch/copies.ts';
import type { TeamRepository } from '../team-repository.ts';
import { untouchedConflicts } from './conflicts.ts';
import { type Kept, keepTree, keepWork, type Saved } from './keeping.ts';
import { isLost } from './restoring.ts';
import { holdsNothing, putInOrder } from './showing.ts';
import { lastSaved } from './snapshot.ts';

/** A pod goes with the last workspace that it holds. */
export async function releaseIfUnused(
  home: TeamRepository,
  place: Pick<Workspace, 'host' | 'workerId'>,
): Promise<void> {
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
  const reason =
    "Later changes could not be read. They stay under the helper's folder, for as long as that host lasts.";
  return [{ path: `${host}:${fromHome(services.paths, ['workspaces'], path)}`, reason }];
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
