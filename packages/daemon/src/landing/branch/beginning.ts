// Fills a team's repository. A team that has a branch already, as after an upgrade, goes on from that.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { branchRef } from '../../git/git.ts';
import { Project, type Setup } from '../../git/project.ts';
import type { Landing } from '../../store/landings.ts';
import { prefixOf, workerBranchOf } from '../../workers/branches.ts';
import { workspacePath } from '../../workers/folders.ts';
import type { TeamRepository } from '../team-repository.ts';
import { type History, historyOf } from './former-branch.ts';
import { KEPT_SUBJECTS, messagesFor } from './messages.ts';

/** The same files, with one commit for each task and no merges. Returns what writes that down. */
async function straighten(home: TeamRepository, { base, steps }: History): Promise<{ tip: string; record(): void }> {
  const { repository, teamId } = home;
  const { store } = home.services;
  const made: Pick<Landing, 'taskId' | 'parent' | 'commitId'>[] = [];
  let tip = base;
  for (const { taskId, commitId, isElsewhere } of steps) {
    const task = store.tasks.get(taskId);
    const [message = 'Earlier work of the team'] = task && store.teams.get(teamId) ? messagesFor(home, task) : [];
    const parent = tip;
    // There it is known by its id, and others may have built on it.
    tip = isElsewhere ? commitId : await repository.commitFilesOf(commitId, parent, message);
    made.push({ taskId, parent, commitId: tip });
  }
  const record = () => {
    for (const { id, taskId } of store.landings.unmerged(teamId)) {
      if (steps.some((step) => step.taskId === taskId)) store.landings.remove(id);
      else store.landings.update(id, { isMerged: true });
    }
    for (const landing of made) store.landings.insert({ teamId, ...landing });
  };
  return { tip, record };
}

/** Work that waits for its review was a branch with merges, and becomes one commit. */
async function carrySubmissions(home: TeamRepository, setup: Setup, known: string): Promise<void> {
  const { repository } = home;
  const { store } = home.services;
  for (const task of store.board.open(home.teamId)) {
    const submission = store.submissions.get(task.submissionId);
    if (!submission || submission.files.length > 0 || !(await home.project.commitOf(submission.commitId))) continue;
    const { id, base, commitId } = submission;
    await repository.import(setup, [commitId], [known]);
    const whole = await repository.commitFilesOf(commitId, base, KEPT_SUBJECTS.submission);
    store.submissions.carryOver(id, whole, await repository.changedFiles(base, whole));
  }
}

/** What a removed worker left on its branch can still be merged, or given back to it. */
async function carryLeftWork(home: TeamRepository, setup: Setup, formerTip: string): Promise<void> {
  const { repository, project, teamId } = home;
  const { store, paths } = home.services;
  const team = store.teams.get(teamId);
  const refs = await project.refs(branchRef(prefixOf(home.branch.name)));
  for (const worker of team ? store.workers.everIn(teamId) : []) {
    const branch = team ? workerBranchOf(store, team, worker) : '';
    const tip = refs.get(branchRef(branch))?.commit;
    const base =
      tip && !store.workspaces.lastOf(worker.id) && (await project.git.answer(['merge-base', tip, formerTip]));
    if (!tip || !base) continue;
    await repository.import(setup, [tip], [formerTip]);
    repository.mark('ours', tip);
    const leftCommit = await repository.commitFilesOf(tip, base, KEPT_SUBJECTS.unlanded);
    // The branch may hold a task that has since gone to another.
    const taskId =
      [store.tasks.get(worker.chargedTaskId)].find(
        (task) => task && (task.status !== 'completed' || task.holderId !== worker.id),
      )?.id ?? null;
    // Its own branch is given other files when the worker is reused.
    const keptAs = taskId === null ? branch : `${branch}+upgraded`;
    if (keptAs !== branch) await project.git.run(['update-ref', branchRef(keptAs), tip]);
    const where = {
      path: workspacePath(paths, worker),
      teamId,
      workerId: worker.id,
      ownerId: worker.id,
      checkout: project.path,
    };
    store.workspaces.put({
      ...where,
      purpose: 'work',
      state: 'removed',
      branch,
      keptAs,
      base,
      start: base,
      leftCommit,
      taskId,
    });
  }
}

/** Call in the branch's turn. */
export async function beginBranch(home: TeamRepository): Promise<void> {
  const { repository, project, teamId } = home;
  const { store } = home.services;
  const { name } = home.branch;
  await Project.around(project.path, repository.place);
  const setup = await project.setup();
  repository.configure(setup);
  const current = [await project.currentBranch()].find((branch) => !branch?.startsWith(prefixOf(name)));
  const head = await project.git.run(['rev-parse', '--verify', 'HEAD']);
  const copy = await project.commitOf(branchRef(name));
  const formerTip = copy ?? head;
  const history = copy ? await historyOf(home, copy, current) : { base: head, steps: [] };
  const { base } = history;
  const isOnTarget = await project.git.contains(head, base);

  await repository.import(setup, [base]);
  await repository.import(setup, [formerTip], [base]);
  repository.mark('ours', formerTip);
  writeFileSync(join(repository.path, 'former-tip'), formerTip);
  const { tip, record } = await straighten(home, history);
  await carrySubmissions(home, setup, base);
  await carryLeftWork(home, setup, formerTip);
  store.transaction(() => {
    record();
    store.teamBranches.update(teamId, { checkout: project.path, target: (isOnTarget && current) || null, base, tip });
  });
}
