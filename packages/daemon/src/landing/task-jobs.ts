// What is done to a task before a worker gets it.

import { applyChange } from '../git/apply.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, words } from '../mail/wording.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Workspace } from '../store/workspaces.ts';
import { mailTask, requeueTask } from '../tasks/steps.ts';
import { tellLead } from '../tasks/summaries.ts';
import { discardTask, moveTask } from '../tasks/transitions.ts';
import { assignmentText, labelOf } from '../tasks/wording.ts';
import { admitTasks } from '../tasks/worker-tasks.ts';
import { baseOfAttempt } from './attempts.ts';
import { followTarget } from './branch/following.ts';
import { repairContents } from './branch/repair.ts';
import { type GateServices, runGate } from './checks/gate-runs.ts';
import type { Job } from './jobs.ts';
import type { Uses } from './services.ts';
import type { TeamRepository } from './team-repository.ts';
import { describeConflicts, withConflicts } from './workspaces/conflicts.ts';
import type { Kept } from './workspaces/keeping.ts';
import { notSetUp, setUpWorkspace } from './workspaces/providing.ts';
import { catchUp, reset } from './workspaces/showing.ts';

/** The tasks of one call stand or fall together, since they may depend on each other. */
export function vettingJob(services: GateServices & Uses<'verdicts'>, team: Team, first: Task, batch: Task[]): Job {
  const { store, verdicts } = services;
  const refuse = (why: string) => {
    for (const task of batch) discardTask(store, task);
    const text = `No task was created. ${why}`;
    if (!verdicts.answer(first.id, { passed: false, text })) postNotice(store, team.id, text, { to: first.creatorId });
  };
  const admit = () => {
    admitTasks(
      services,
      team,
      store.members.require(first.creatorId),
      batch.map(({ id }) => id),
    );
    verdicts.answer(first.id, { passed: true, text: '' });
  };
  return {
    key: `vetting ${first.id}`,
    fail: refuse,
    async run(cancelled) {
      for (const task of batch) {
        const failure = await runGate(services, 'task_created', { team, task }, cancelled);
        if (failure) return { record: () => refuse(`${labelOf(task)} was blocked. ${failure}`) };
      }
      return { record: admit };
    },
  };
}

/** The newest files, or those of its task's other attempts, with the work that it starts from on top. */
async function startingContents(home: TeamRepository, task: Task) {
  const { repository } = home;
  const base = task.attemptOf === null ? home.branch.tip : baseOfAttempt(home, task);
  const work = home.services.store.submissions.get(task.startsFrom);
  if (!work) return { base, start: base };
  const applied = await applyChange(
    repository,
    { base: work.base, commit: work.commitId },
    await repository.treeOf(base),
  );
  const start = await repository.commit({ tree: applied.tree, parents: [base], message: 'Work so far' });
  return { base, start, conflicts: withConflicts(work.conflicts, applied, 'team') };
}

/** Gives the holder's workspace the files that its task starts from. Resolves with what the worker must know of them. */
async function prepare(home: TeamRepository, known: Workspace, task: Task, cancelled: AbortSignal) {
  const repairsFor = task.repairsFor && (home.branch.refusedBase ?? task.repairsFor);
  let kept: Kept[] = [];
  // It was given back to the same worker.
  const goesOn = known.taskId === task.id && task.repairsFor === null && task.attemptOf === null;
  if (goesOn && (known.host !== null || (await home.folderOf(known).exists()))) await catchUp(home, known);
  else {
    const contents = repairsFor ? await repairContents(home, repairsFor) : await startingContents(home, task);
    kept = await reset(home, known, { ...contents, taskId: task.id }, taskName(task));
  }
  const workspace = home.services.store.workspaces.at(known.path);
  const failure = await setUpWorkspace(home, workspace, cancelled);
  const remarks = [
    kept.length > 0 &&
      forModel('Your workspace has been reset for this task. What it held has been kept for the lead.'),
    task.startsFrom !== null && forModel('Your workspace holds the work that has been done on it so far.'),
    workspace.conflicts && words`First resolve these conflicts:\n${describeConflicts(workspace.conflicts)}`,
    failure && forModel(`Your workspace may not be ready to use. ${failure}`),
  ];
  return { remarks, failure, repairsFor, branch: workspace.keptAs };
}

/** Makes the holder's workspace ready, and then gives it the task. */
export function preparingJob(
  services: Uses<'store' | 'repositories' | 'verdicts'>,
  task: Task,
  workspace: Workspace,
): Job {
  const { store, repositories, verdicts } = services;
  const { workerId, teamId } = workspace;
  const current = () =>
    [store.tasks.get(task.id)].find((latest) => latest?.phase === 'preparing' && latest.holderId === workerId);
  return {
    key: `preparing ${task.id} ${workerId}`,
    fail(why) {
      const latest = current();
      if (!latest) return;
      const text = `The workspace of ${store.members.nameOf(workerId)} could not be made ready for ${labelOf(task)}. ${why}`;
      requeueTask(store, latest, text, { assigneeId: null, declinedBy: [...latest.declinedBy, workerId] });
      if (task.attemptOf === null) tellLead(store, teamId, `${text}\nOnce that is fixed, requeue the task.`);
      verdicts.answer(task.id, { passed: false, text });
    },
    async run(cancelled) {
      const home = await repositories.open(teamId);
      await followTarget(home);
      const { remarks, failure, repairsFor, branch } = await home.inWorkspace(workspace, (latest) => {
        cancelled.throwIfAborted();
        return prepare(home, latest, task, cancelled);
      });
      const record = () => {
        if (!current()) return;
        if (task.attemptOf !== null)
          moveTask(store, task.id, 'note_attempts', { attempt: { branch, begunAt: store.clock.now() } });
        const ready = moveTask(store, task.id, 'start_prepared', { repairsFor });
        mailTask(store, ready, workerId, joinWords([assignmentText(store, ready), ...remarks], '\n\n'));
        if (failure)
          postNotice(store, teamId, notSetUp(store.members.nameOf(workerId), failure), {
            wake: task.attemptOf === null ? 'now' : 'never',
          });
        verdicts.answer(task.id, { passed: true, text: '' });
      };
      return { record };
    },
  };
}
