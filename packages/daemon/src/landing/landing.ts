// Puts a candidate that has passed on the team's branch. Call in the branch's turn.

import { directs } from '../store/members.ts';
import { isCarried, taskName } from '../store/tasks.ts';
import { finishTask } from '../tasks/steps.ts';
import { moveTask } from '../tasks/transitions.ts';
import { dropBranchOfPick } from './attempts.ts';
import { publish } from './branch/copies.ts';
import { recordLine } from './branch/following.ts';
import { applyLine } from './branch/line.ts';
import type { Candidate } from './candidates.ts';
import type { Outcome } from './checks/check.ts';
import { stillAsItWas } from './sending-back.ts';
import type { TeamRepository } from './team-repository.ts';
import { nextKeptName } from './workspaces/showing.ts';

/** The tip has the files that the candidate was checked on. Resolves with false if its task was taken back meanwhile. */
export async function land(home: TeamRepository, candidate: Candidate, outcome: Outcome): Promise<boolean> {
  const { repository, teamId } = home;
  const { store } = home.services;
  const { task, submission, tree, messages } = candidate;
  const { repairsFor } = task;
  // A repair's files hold the person's newer commits, so the whole line goes on top of those.
  const line =
    repairsFor === null ? undefined : await applyLine(repository, store.landings.unmerged(teamId), repairsFor, tree);
  const parent = line?.tip ?? home.branch.tip;
  const message = outcome.message ?? messages[0] ?? '';
  const isAsChecked = parent === candidate.parent && message === messages[0];
  const isEmpty = tree === (await repository.treeOf(parent));
  const tip = isEmpty
    ? parent
    : isAsChecked
      ? candidate.commit
      : await repository.commit({ tree, parents: [parent], message });
  repository.mark('ours', tip);

  return store.transaction(() => {
    if (!stillAsItWas(store, task)) return false;
    if (line && repairsFor) recordLine(home, repairsFor, line, task.isOverridden ? taskName(task) : undefined);
    if (!isEmpty) store.landings.insert({ teamId, taskId: task.id, parent, commitId: tip });
    store.teamBranches.update(teamId, { tip });
    moveTask(store, task.id, 'land');
    const workspace = store.workspaces.ofWorker(task.holderId);
    if (workspace?.taskId === task.id && workspace.base === submission.base) {
      const files = { base: submission.commitId, start: submission.commitId, conflicts: null, included: [] };
      store.workspaces.update(workspace.path, { ...files, taskId: null, keptAs: nextKeptName(home, workspace.branch) });
    }
    return true;
  });
}

/** A task is complete only once the person's repository has had the chance to show it. */
export async function completeLanded(home: TeamRepository): Promise<void> {
  const { store, verdicts } = home.services;
  const landed = store.board.publishing(home.teamId);
  if (landed.length === 0) return;
  await publish(home, home.branch.name, home.branch.tip);
  for (const task of landed) await dropBranchOfPick(home, task);
  // No notice follows where the lead has picked or reverted it, and waits for this.
  const where = `It has landed on the branch ${home.branch.name}, and work_merge brings it into the user's.`;
  store.transaction(() => {
    for (const task of landed) {
      const witness = verdicts.waiterFor(task.id);
      const outcome = store.landings.ofTask(task.id) ? where : 'It changes no file, so nothing has landed.';
      finishTask(store, task, {}, witness);
      verdicts.answer(task.id, { passed: true, text: isCarried(task) && witness && directs(witness) ? outcome : '' });
    }
  });
}
