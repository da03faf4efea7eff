// What is done to a task before a worker gets it.
import { postNotice } from '../mail/post-office.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { isPresent } from '../store/workers.ts';
import type { Worktree } from '../store/worktrees.ts';
import { mailTask } from '../tasks/steps.ts';
import { discardTask, moveTask } from '../tasks/transitions.ts';
import { assignmentText, fileList, labelOf } from '../tasks/wording.ts';
import { gatesOf } from '../workers/gates.ts';
import { moveWorker } from '../workers/transitions.ts';
import { type GateServices, runGate } from './gate-runs.ts';
import type { Job } from './jobs.ts';
import type { Uses } from './services.ts';

/** The tasks of one call stand or fall together, since they may depend on each other. */
export function vettingJob(services: GateServices & Uses<'verdicts'>, team: Team, first: Task, batch: Task[]): Job {
  const { store, verdicts } = services;
  const refuse = (why: string) => {
    for (const task of batch) discardTask(store, task);
    const text = `No task was created. ${why}`;
    if (!verdicts.answer(first.id, { passed: false, text })) postNotice(store, team.id, text, { to: first.creatorId });
  };
  const admit = () => {
    for (const { id } of batch) moveTask(store, id, 'admit');
    verdicts.answer(first.id, { passed: true, text: '' });
  };
  return {
    key: `vetting ${first.id}`,
    fail: refuse,
    async run(cancelled) {
      for (const task of batch) {
        const failure = await runGate(services, 'task_created', { team, cwd: team.cwd, task }, cancelled);
        if (failure) return { record: () => refuse(`${labelOf(task)} was blocked. ${failure}`) };
      }
      return { record: admit };
    },
  };
}

/** Brings the team's latest work into the holder's worktree, and then gives it the task. */
export function preparingJob(
  services: Uses<'store' | 'settings' | 'worktrees'>,
  team: Team,
  task: Task,
  holderId: number,
  worktree: Worktree,
): Job {
  const { store, worktrees } = services;
  const assign = (remark: string | undefined, hasMoved = false) => {
    if (store.tasks.get(task.id)?.phase !== 'preparing') return;
    const ready = moveTask(store, task.id, 'start_prepared');
    mailTask(store, ready, holderId, [assignmentText(store, ready), remark].filter(Boolean).join('\n\n'));
    if (hasMoved && gatesOf(services, team).worktree_setup && isPresent(store.workers.require(holderId)))
      moveWorker(store, holderId, 'open_gate', { openGate: 'worktree_setup' });
  };
  return {
    key: `preparing ${task.id} ${holderId}`,
    fail: (why) => assign(`Your worktree may lack the team's latest work: ${why}`),
    run: () =>
      worktrees.queues.run(worktree.path, async () => {
        const checkout = worktrees.open(worktree);
        const before = await checkout.head();
        let conflicts = await checkout.unresolvedFiles();
        if (conflicts.length === 0) {
          await checkout.commitAll('Keep work from between tasks');
          conflicts = await checkout.merge(worktree.teamBranch);
        }
        const remark =
          conflicts.length > 0 ? `First resolve the conflict markers in: ${fileList(conflicts)}.` : undefined;
        const hasMoved = (await checkout.head()) !== before;
        return { record: () => assign(remark, hasMoved) };
      }),
  };
}
