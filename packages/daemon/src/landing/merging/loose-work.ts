// The files of one worker, for a merge that names it.
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { taskName } from '../../store/tasks.ts';
import type { Worker } from '../../store/workers.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { fileList } from '../../support/file-list.ts';
import { dropCopy } from '../branch/copies.ts';
import type { Entry } from '../branch/line.ts';
import { looseWorkMessage } from '../branch/messages.ts';
import type { TeamRepository } from '../team-repository.ts';
import { openConflictsIn } from '../workspaces/conflicts.ts';
import { takeSubmission } from '../workspaces/submitting.ts';
import { refuse } from './destination.ts';

interface LooseWork {
  /** Absent if no file can be taken. */
  entry?: Entry;
  /** What is not in it. */
  remark?: string;
}

/** What a removed worker left is held to the same rule as a submission: no conflict may be open. */
async function leftWork({ repository }: TeamRepository, workspace: Workspace) {
  const { base, leftCommit, included } = workspace;
  const open = await openConflictsIn(repository, workspace, await repository.treeOf(leftCommit ?? base), included);
  if (open)
    throw new TeamdError(
      'conflict',
      'It left them with a conflict open, or with conflict markers. Have a worker finish that work as a task.',
    );
  return { base, commitId: leftCommit, heldBack: [] };
}

export async function looseWorkOf(home: TeamRepository, worker: Worker): Promise<LooseWork | undefined> {
  const { repository } = home;
  const { store } = home.services;
  const known = store.workspaces.lastOf(worker.id);
  if (!known) return undefined;
  return home.inWorkspace(known, async (workspace) => {
    const task = store.tasks.get(workspace.taskId);
    if (task && (task.status === 'cancelled' || task.repairsFor !== null))
      throw refuse(
        `The files of ${worker.name} are those of ${taskName(task)}, which ${task.repairsFor ? 'must land first' : 'was cancelled'}. Leave out \`name\`.`,
      );
    const taking = workspace.state === 'removed' ? leftWork(home, workspace) : takeSubmission(home, workspace);
    const { base, commitId, heldBack } = await taking.catch((error: unknown) => {
      throw codeOf(error) === 'store'
        ? error
        : refuse(`The files of ${worker.name} cannot be taken. ${messageOf(error)}`);
    });
    const remark = heldBack.length > 0 ? `Held back: ${fileList(heldBack.map(({ path }) => path))}.` : undefined;
    if (!commitId || (await repository.treeOf(commitId)) === (await repository.treeOf(base))) return { remark };
    const commit = await repository.commitFilesOf(commitId, base, looseWorkMessage(worker));
    return { entry: { parent: base, commitId: commit }, remark };
  });
}

/** The target has it now, so it must not be handed in again. */
export async function noteLooseWorkMerged(
  home: TeamRepository,
  worker: Worker,
  { parent, commitId }: Entry,
): Promise<void> {
  const { workspaces } = home.services.store;
  const known = workspaces.lastOf(worker.id);
  if (!known) return;
  await home.inWorkspace(known, async ({ path, base, state, branch, taskId, keptAs }) => {
    if (base !== parent) return;
    workspaces.update(path, { base: commitId, start: commitId, leftCommit: null, conflicts: null });
    if (state === 'removed') await dropCopy(home, taskId === null ? branch : keptAs);
  });
}
