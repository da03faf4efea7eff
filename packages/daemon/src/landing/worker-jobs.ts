// What is done between a worker's turns.
import { branchRef } from '../git/checkout.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Worktree } from '../store/worktrees.ts';
import { tellLead } from '../tasks/summaries.ts';
import { folderOf } from '../workers/folders.ts';
import { reopenReport } from '../workers/reports.ts';
import { moveWorker } from '../workers/transitions.ts';
import { type GateServices, MAX_FAILURES, runGate } from './gate-runs.ts';
import type { Job } from './jobs.ts';
import type { Uses } from './services.ts';

export function workerGateJob(
  services: GateServices,
  team: Team,
  worker: Worker,
  gate: NonNullable<Worker['openGate']>,
): Job {
  const { store } = services;
  const conclude = (failure: string | undefined) => {
    const latest = store.workers.get(worker.id);
    if (latest?.openGate !== gate) return;
    const idleFailures = failure && gate === 'worker_idle' ? latest.idleFailures + 1 : 0;
    moveWorker(store, worker.id, 'close_gate', { idleFailures });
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
      reopenReport(store, latest);
      postNotice(store, team.id, `You cannot stop yet. Fix this, and give your report again. ${failure}`, {
        to: worker.id,
        taskId: latest.chargedTaskId,
      });
    }
  };
  return {
    key: `${gate} ${worker.id}`,
    fail: conclude,
    async run(cancelled) {
      const task = store.tasks.get(worker.chargedTaskId);
      const failure = await runGate(
        services,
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
  { store, worktrees, supervisor }: Uses<'store' | 'worktrees' | 'supervisor'>,
  worker: Worker,
  worktree: Worktree,
  asideBranch: string,
): Job {
  const done = () => moveWorker(store, worker.id, 'set_work_aside', { asideBranch: null });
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
          await checkout.run('branch', '--force', asideBranch, 'HEAD');
          await checkout.run('reset', '--quiet', '--hard', branchRef(worktree.teamBranch));
        }
        return { record: done };
      }),
  };
}
