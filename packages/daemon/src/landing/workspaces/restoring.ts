// A host can lose a workspace, as a pod does that is evicted. Its work goes on from the last save.

import { postNotice } from '../../mail/post-office.ts';
import { forModel, words } from '../../mail/wording.ts';
import { isPresent } from '../../store/workers.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { gatesOf } from '../../workers/gates.ts';
import { moveWorker } from '../../workers/transitions.ts';
import type { TeamRepository } from '../team-repository.ts';
import { untouchedConflicts } from './conflicts.ts';
import { commitSnapshot, lastSaved } from './snapshot.ts';

export const MADE_ANEW = words`The workspace has been made anew, with its files as they were at the end of the last turn. Later changes, own commits, and ignored or held-back files are not in it.${forModel(' Look at what is missing, and do that again.')}`;

export async function isLost(home: TeamRepository, workspace: Workspace): Promise<boolean> {
  const { host, state } = workspace;
  return host !== null && (state === 'ready' || state === 'lost') && !(await home.folderOf(workspace).exists());
}

/** Its worker is told, and waits for set-up. Call within a transaction. */
export function noteMadeAnew(home: TeamRepository, { workerId, purpose }: Workspace): void {
  const { services } = home;
  const { store } = services;
  const worker = store.workers.get(workerId);
  if (!worker || !isPresent(worker) || purpose !== 'work') return;
  // An open turn must not go on without it.
  const wake = worker.inTurn ? 'now' : 'never';
  if (worker.inTurn || worker.lastTurn) postNotice(store, home.teamId, MADE_ANEW, { to: workerId, wake });
  if (gatesOf(services, home.team).worktree_setup && worker.openGate === null)
    moveWorker(store, workerId, 'open_gate', { openGate: 'worktree_setup' });
}

/** Resolves with the row as stale, and so still to be shown. */
export async function restore(home: TeamRepository, workspace: Workspace): Promise<Workspace> {
  const { repository } = home;
  const { store } = home.services;
  const tree = await lastSaved(home, workspace);
  const isAsHanded = tree === (await repository.treeOf(workspace.start));
  const start = isAsHanded ? workspace.start : await commitSnapshot(home, workspace, tree, 'Work so far');
  const conflicts = await untouchedConflicts(repository, workspace, start);
  return store.transaction(() => {
    noteMadeAnew(home, workspace);
    return store.workspaces.update(workspace.path, { state: 'stale', start, conflicts, setUpFor: null });
  });
}
