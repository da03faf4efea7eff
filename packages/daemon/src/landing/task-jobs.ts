// What is done to a task before a worker gets it.
import { postNotice } from '../mail/post-office.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worktree } from '../store/worktrees.ts';
import type { BoardContext } from '../tasks/context.ts';
import { change, mailTask } from '../tasks/transitions.ts';
import { assignmentText, fileList, labelOf } from '../tasks/wording.ts';
import { gatesOf } from '../workers/gates.ts';
import { runGate } from './gate-runs.ts';
import type { Job } from './jobs.ts';
import type { Verdicts } from './verdicts.ts';

/** The tasks of one call stand or fall together, since they may depend on each other. */
export function vettingJob(context: BoardContext, verdicts: Verdicts, team: Team, batch: Task[]): Job {
  const { store } = context;
  const first = batch[0] as Task;
  const refuse = (why: string) => {
    for (const { id } of batch) store.tasks.erase(id);
    const text = `No task was created. ${why}`;
    if (!verdicts.answer(first.id, { passed: false, text })) postNotice(store, team.id, text, { to: first.creatorId });
  };
  const admit = () => {
    for (const task of batch) change(store, task, 'created', { phase: null });
    verdicts.answer(first.id, { passed: true, text: '' });
  };
  return {
    key: `vetting ${first.id}`,
    fail: refuse,
    async run(cancelled) {
      for (const task of batch) {
        const failure = await runGate(context, 'task_created', { team, cwd: team.cwd, task }, cancelled);
        if (failure) return { record: () => refuse(`${labelOf(task)} was blocked. ${failure}`) };
      }
      return { record: admit };
    },
  };
}

/** Brings the team's latest work into the holder's worktree, and then gives it the task. */
export function preparingJob(context: BoardContext, team: Team, task: Task, worktree: Worktree): Job {
  const { store, worktrees } = context;
  const holderId = task.holderId as number;
  const assign = (remark: string | undefined, hasMoved = false) => {
    const ready = change(store, store.tasks.get(task.id) as Task, 'prepared', { phase: null });
    mailTask(store, ready, holderId, [assignmentText(store, ready), remark].filter(Boolean).join('\n\n'));
    if (hasMoved && gatesOf(context, team).worktree_setup)
      store.workers.update(holderId, { openGate: 'worktree_setup' });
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
