// When the team's work does not fit the person's newer commits, one task brings the two together.
import { applyChange } from '../../git/apply.ts';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import type { Workspace } from '../../store/workspaces.ts';
import { recall } from '../../tasks/recall.ts';
import { addOwnTask, leaveBehind } from '../../tasks/steps.ts';
import { moveTask } from '../../tasks/transitions.ts';
import type { TeamRepository } from '../team-repository.ts';
import { withConflicts } from '../workspaces/conflicts.ts';

/** The team stays on its old base. Returns the task. */
export function askForRepair(home: TeamRepository, refusedBase: string, why: string): Task {
  const { store } = home.services;
  const { teamId, target } = home.branch;
  return store.transaction(() => {
    store.teamBranches.update(teamId, { refusedBase });
    const open = store.board.openRepair(teamId);
    if (open) return open;
    const body = `The user's branch ${target} has moved on, and the team's work does not fit it. ${why}\n\nYour workspace holds the two together. Make them work as one, and keep the intent of both.`;
    const task = addOwnTask(
      store,
      teamId,
      {
        title: `Bring the team's work up to date with ${target}`.slice(0, 200),
        repairsFor: refusedBase,
        needsWorkspace: true,
      },
      body,
    );
    home.notify(
      `The team's work does not fit the user's newer commits on ${target}, so ${taskName(task)} was created to fix that. ${why}`,
    );
    return task;
  });
}

/** Call within a transaction. */
export function cancelRepair(store: Store, teamId: string): void {
  const task = store.board.openRepair(teamId);
  if (!task || task.phase === 'publishing') return;
  recall(store, task, store.members.fixed(teamId, 'lead'), 'cancelled');
  leaveBehind(store, task);
  moveTask(store, task.id, 'cancel', { summary: "The team's work fits the user's branch again." });
}

/** To the queue, a repair is one more change to the team's branch: the one that brings the person's commits in. */
export async function repairContents(
  home: TeamRepository,
  onto: string,
): Promise<Pick<Workspace, 'base' | 'start' | 'conflicts'>> {
  const { repository, teamId } = home;
  const { tip } = home.branch;
  const base = home.services.store.landings.unmerged(teamId)[0]?.parent ?? tip;
  const applied = await applyChange(repository, { base, commit: tip }, await repository.treeOf(onto));
  const start = await repository.commit({
    tree: applied.tree,
    parents: [onto],
    message: "The team's work, on the user's newest commit",
  });
  return { base: tip, start, conflicts: withConflicts(null, applied, 'user') };
}
