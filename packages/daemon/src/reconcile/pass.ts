// What is due in a team, decided from the store alone, so that one path serves an event, a deadline and a restart.
import { completionJob } from '../landing/completion.ts';
import type { GateServices } from '../landing/gate-runs.ts';
import type { Job } from '../landing/jobs.ts';
import type { Uses } from '../landing/services.ts';
import { preparingJob, vettingJob } from '../landing/task-jobs.ts';
import { settingAsideJob, workerGateJob } from '../landing/worker-jobs.ts';
import type { TeamChanges } from '../store/changes.ts';
import type { Team } from '../store/teams.ts';
import { noteExpiredClaims } from '../tasks/joined-members.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { tellOfPeerPauses } from '../workers/peer-limit.ts';
import { resumeWorker } from '../workers/transitions.ts';
import { isBusy } from '../workers/wait.ts';
import { advanceBoard } from './board.ts';
import { flushReports } from './flush-reports.ts';
import { releaseGathers } from './gathers.ts';
import { decideIdleGate } from './idle-gate.ts';

/**
 * The order counts: a worker reports before it leaves or gets a task, and a gather waits for those reports.
 * Returns when something falls due although nothing changes, or infinity.
 */
export function decideWhatIsDue(
  services: Uses<'store' | 'settings' | 'processes'>,
  team: Team,
  changes: TeamChanges,
): number {
  const { store } = services;
  const due = store.workers.withSomethingDue(team.id);
  const limitResets = due.flatMap(({ id, limitedUntil }) => {
    if (limitedUntil !== null && limitedUntil > store.clock.now()) return limitedUntil;
    if (limitedUntil !== null) resumeWorker(store, id, 'usage_limit');
    return [];
  });
  const current = due.map(({ id }) => store.workers.require(id));
  for (const worker of current) if (worker.needsIdleCheck) decideIdleGate(store, worker);
  flushReports(store, team.id);
  tellOfPeerPauses(
    store,
    team.id,
    current.filter(({ isPauseUntold }) => isPauseUntold),
  );
  for (const worker of current) {
    if (worker.isLeaving && !isBusy(store, worker))
      recordRemoval(store, worker, worker.lastDispatcher ?? team.leadMemberId);
  }
  const gatherEnds = releaseGathers(services, team);
  advanceBoard(services, team, changes);
  return Math.min(...limitResets, ...gatherEnds, ...noteExpiredClaims(services, team));
}

/** The slow work that the team's rows call for. */
export function wantedJobs(services: GateServices & Uses<'worktrees' | 'verdicts' | 'supervisor'>, team: Team): Job[] {
  const { store } = services;
  const tasks = store.board.inPhase(team.id);
  const ofTasks = tasks.flatMap((task) => {
    const { id, phase, holderId } = task;
    if (holderId === null)
      return task.batchId === id
        ? vettingJob(
            services,
            team,
            task,
            tasks.filter(({ batchId }) => batchId === id),
          )
        : [];
    if (phase !== 'preparing') return completionJob(services, team, task, holderId);
    const worktree = store.worktrees.ofWorker(holderId);
    return worktree ? preparingJob(services, team, task, holderId, worktree) : [];
  });
  const ofWorkers = store.workers.withSomethingDue(team.id).flatMap((worker) => {
    const { asideBranch, openGate } = worker;
    const worktree = asideBranch !== null && !worker.inTurn && store.worktrees.ofWorker(worker.id);
    if (worktree) return settingAsideJob(services, worker, worktree, asideBranch);
    return openGate ? workerGateJob(services, team, worker, openGate) : [];
  });
  return [...ofTasks, ...ofWorkers];
}
