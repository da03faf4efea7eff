// What is done between a worker's turns.
import { branchRef } from '../git/checkout.ts';
import { settle } from '../mail/outcomes.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Worktree } from '../store/worktrees.ts';
import type { BoardContext } from '../tasks/context.ts';
import { tellLead } from '../tasks/summaries.ts';
import { folderOf } from '../workers/folders.ts';
import { MAX_FAILURES, runGate } from './gate-runs.ts';
import type { Job } from './jobs.ts';

export function workerGateJob(
  context: BoardContext,
  team: Team,
  worker: Worker,
  gate: NonNullable<Worker['openGate']>,
): Job {
  const { store, supervisor } = context;
  const conclude = (failure: string | undefined) => {
    const idleFailures = failure && gate === 'worker_idle' ? worker.idleFailures + 1 : 0;
    store.workers.update(worker.id, { openGate: null, idleFailures });
    if (failure && gate === 'worktree_setup') {
      postNotice(store, team.id, `Your worktree may not be ready to use. ${failure}`, { to: worker.id, wake: 'never' });
      postNotice(store, team.id, `${worker.name}'s worktree is not set up, and it goes on without. ${failure}`);
    } else if (idleFailures >= MAX_FAILURES) {
      tellLead(
        store,
        team.id,
        `${worker.name} has stopped, although its gate blocked that ${idleFailures} times in a row. ${failure}`,
      );
    } else if (failure) {
      postNotice(store, team.id, `You cannot stop yet. Fix this, and give your report again. ${failure}`, {
        to: worker.id,
      });
    }
    settle(store, team.id);
    store.afterCommit(supervisor.runner(worker.id).reconcile);
  };
  return {
    key: `${gate} ${worker.id}`,
    fail: conclude,
    async run(cancelled) {
      const task = store.tasks.get(worker.chargedTaskId ?? 0);
      const failure = await runGate(
        context,
        gate,
        { team, cwd: folderOf(store, team, worker), worker, task },
        cancelled,
      );
      return { record: () => conclude(failure) };
    },
  };
}

/** Moves what a worktree holds of an unfinished task onto a branch of its own. */
export function settingAsideJob(
  { store, worktrees, supervisor }: BoardContext,
  worker: Worker,
  worktree: Worktree,
): Job {
  const done = () => {
    store.workers.update(worker.id, { asideBranch: null });
    settle(store, worker.teamId);
    store.afterCommit(supervisor.runner(worker.id).reconcile);
  };
  return {
    key: `aside ${worker.id}`,
    fail(why) {
      postNotice(
        store,
        worker.teamId,
        `${worker.name}'s worktree still holds its unfinished task, which would land with its next. ${why}`,
      );
      done();
    },
    run: () =>
      worktrees.queues.run(worktree.path, async () => {
        await supervisor.runner(worker.id).predecessorEnded;
        const checkout = worktrees.open(worktree);
        await checkout.commitAll('Keep the work of an unfinished task');
        if (!(await checkout.contains(branchRef(worktree.teamBranch), 'HEAD'))) {
          await checkout.run('branch', '--force', worker.asideBranch as string, 'HEAD');
          await checkout.run('reset', '--quiet', '--hard', branchRef(worktree.teamBranch));
        }
        return { record: done };
      }),
  };
}
