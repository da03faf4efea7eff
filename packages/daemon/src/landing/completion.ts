// Checks a completed task, and lands it if it was done in a worktree.
import { branchRef } from '../git/checkout.ts';
import { postNotice } from '../mail/post-office.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worktree } from '../store/worktrees.ts';
import { finishTask, startReview, withNote } from '../tasks/steps.ts';
import { tellLead } from '../tasks/summaries.ts';
import { moveTask } from '../tasks/transitions.ts';
import { conflictText, labelOf } from '../tasks/wording.ts';
import { folderOf } from '../workers/folders.ts';
import { type GateServices, MAX_FAILURES, runGate } from './gate-runs.ts';
import type { Job, JobResult } from './jobs.ts';
import type { Uses } from './services.ts';

export function completionJob(
  services: GateServices & Uses<'worktrees' | 'verdicts'>,
  team: Team,
  task: Task,
  holderId: number,
): Job {
  const { store, worktrees, verdicts } = services;
  const id = taskName(task);
  const worker = store.workers.get(holderId);
  const needsReview = task.phase === 'checking' && task.reviewerId !== null;
  /** Undefined if something else has become of it meanwhile. */
  const current = () => [store.tasks.get(task.id)].find((latest) => latest?.phase === task.phase);

  const block = (why: string) => {
    const latest = current();
    if (!latest) return;
    const failures = latest.failures + 1;
    const isForLead = worker !== undefined && failures >= MAX_FAILURES;
    moveTask(store, task.id, 'block', {
      failures,
      escalation: isForLead ? 'lead_told' : 'none',
      notes: withNote(latest, why.slice(-1_000)),
    });
    if (isForLead && latest.escalation !== 'lead_told') {
      const choices = 'Write to it, requeue or cancel the task, or land it all the same with task_update approve.';
      tellLead(
        store,
        team.id,
        `${worker.name} has failed ${failures} times in a row to complete ${labelOf(task)}. ${choices}\n${why}`,
      );
    }
    const next = isForLead
      ? 'The lead has been told, and will decide. End your turn.'
      : 'Fix that, and complete it again.';
    const verdict = { passed: false, text: `${id} is not complete. ${next}\n${why}` };
    if (task.phase === 'checking') {
      verdicts.give(task, holderId, verdict);
      return;
    }
    // Whoever approved it is waiting, and it is the holder who must act.
    verdicts.answer(task.id, { passed: true, text: `${id} could not land, and has gone back to its worker.` });
    postNotice(store, team.id, verdict.text, { to: holderId, taskId: task.id });
  };

  const pass = (commits: Pick<Task, 'baseCommit' | 'checkedCommit'>, isIrrevocable = false): JobResult => ({
    isIrrevocable,
    record() {
      const latest = isIrrevocable ? store.tasks.get(task.id) : current();
      if (!latest || latest.status === 'completed') return;
      const handedIn = { ...commits, holderId, summary: task.summary };
      if (needsReview) startReview(store, latest, handedIn);
      else finishTask(store, latest, handedIn, isIrrevocable ? 'complete_landed' : 'complete');
      verdicts.answer(task.id, { passed: true, text: '' });
    },
  });

  const blocked = (why: string): JobResult => ({ record: () => block(why) });

  const check = async (cwd: string, isWorktree: boolean, cancelled: AbortSignal) => {
    const subject = { team, cwd, task, worker };
    const setup = isWorktree ? await runGate(services, 'worktree_setup', subject, cancelled) : undefined;
    return setup ?? runGate(services, 'task_completed', subject, cancelled);
  };

  const land = async (worktree: Worktree, cancelled: AbortSignal): Promise<JobResult> => {
    const checkout = worktrees.open(worktree);
    for (;;) {
      cancelled.throwIfAborted();
      const unresolved = await checkout.unresolvedFiles();
      if (unresolved.length > 0) return blocked(conflictText(task, unresolved));
      await checkout.commitAll(`${task.title}\n\n${task.summary}`);
      const base = await checkout.run('rev-parse', branchRef(worktree.teamBranch));
      const conflicts = await checkout.merge(worktree.teamBranch);
      if (conflicts.length > 0) return blocked(conflictText(task, conflicts));
      const commit = await checkout.head();
      const isExempt = task.isOverridden || commit === task.checkedCommit;
      const failure = isExempt ? undefined : await check(folderOf(store, team, worker), true, cancelled);
      if (failure) return blocked(failure);
      const commits = { baseCommit: base, checkedCommit: commit };
      if (needsReview) return pass(commits);
      cancelled.throwIfAborted();
      if (await checkout.moveBranch(worktree.teamBranch, base, commit)) return pass(commits, true);
    }
  };

  return {
    key: `${task.phase} ${task.id}`,
    fail: block,
    async run(cancelled) {
      const worktree = store.worktrees.ofWorker(holderId);
      if (worktree)
        return worktrees.queues.run(team.id, () =>
          worktrees.queues.run(worktree.path, () => land(worktree, cancelled)),
        );
      const failure = await check(folderOf(store, team, worker), false, cancelled);
      return failure ? blocked(failure) : pass({ baseCommit: null, checkedCommit: null });
    },
  };
}
