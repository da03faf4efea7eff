// What is due in a team, decided from the store alone, so that one path serves an event, a deadline and a restart.
import type { GateServices } from '../landing/checks/gate-runs.ts';
import { completionJob } from '../landing/completion.ts';
import type { Job, Jobs } from '../landing/jobs.ts';
import { pullRequestJob } from '../landing/pull-request/jobs.ts';
import { queueJob } from '../landing/queue.ts';
import { relieveAbsent, relocationJobs } from '../landing/relocating.ts';
import { leaveReviewFolder, reviewFolderJob } from '../landing/reviews.ts';
import type { Uses } from '../landing/services.ts';
import { preparingJob, vettingJob } from '../landing/task-jobs.ts';
import { idleGateJob, orderingJob, savingJob, settingAsideJob, setUpJob } from '../landing/worker-jobs.ts';
import type { StandingServices } from '../progress/reasons.ts';
import type { TeamChanges } from '../store/changes.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { attemptDeadlines } from '../tasks/attempts/deadlines.ts';
import { noteExpiredClaims } from '../tasks/joined-members.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { tellOfPeerPauses } from '../workers/peer-limit.ts';
import { resumeFromVendor } from '../workers/transitions.ts';
import { isAway, isBusy, isInTerminal } from '../workers/wait.ts';
import { advanceBoard } from './board.ts';
import { flushReports } from './flush-reports.ts';
import { releaseGathers } from './gathers.ts';
import { decideIdleGate } from './idle-gate.ts';
import { decidePush } from './pull-request.ts';

/**
 * The order counts: a worker reports before it leaves or gets a task, and a gather waits for those reports.
 * Returns when something falls due although nothing changes, or infinity.
 */
export function decideWhatIsDue(services: StandingServices, team: Team, changes: TeamChanges): number {
  const { store } = services;
  const due = store.crew.withSomethingDue(team.id);
  const limitResets = due.flatMap(({ id, limitedUntil }) => {
    if (limitedUntil !== null && limitedUntil > store.clock.now()) return limitedUntil;
    if (limitedUntil !== null) resumeFromVendor(store, id);
    return [];
  });
  for (const { id, reviewId } of due) if (reviewId !== null) leaveReviewFolder(store, store.workers.require(id));
  for (const worker of due) if (isAway(worker)) relieveAbsent(store, store.workers.require(worker.id));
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
  return Math.min(
    ...limitResets,
    ...gatherEnds,
    ...noteExpiredClaims(services, team),
    ...attemptDeadlines(services, team),
    ...decidePush(services, team),
  );
}

type JobServices = GateServices & Uses<'repositories' | 'verdicts' | 'supervisor'>;

function jobOfTask(services: JobServices, team: Team, task: Task): Job | undefined {
  const { store, verdicts } = services;
  const { id, phase, holderId } = task;
  if (holderId === null)
    return task.batchId === id
      ? vettingJob(
          services,
          team,
          task,
          store.board.inPhase(team.id).filter(({ batchId }) => batchId === id),
        )
      : undefined;
  if (phase !== 'preparing') return completionJob(services, team, task);
  const workspace = store.workspaces.ofWorker(holderId);
  // Files are not changed under a turn, unless that waits for them in its own claim.
  const holder = store.workers.require(holderId);
  if (!workspace || (holder.inTurn && !verdicts.isAwaited(id)) || isInTerminal(holder) || holder.relocation)
    return undefined;
  // No row says when that claim stops waiting.
  return { ...preparingJob(services, task, workspace), ...(holder.inTurn && { subject: undefined }) };
}

function jobOfWorker(services: JobServices, team: Team, worker: Worker): Job | undefined {
  const { asideBranch, openGate, inTurn } = worker;
  if (isInTerminal(worker) || worker.relocation) return undefined;
  if (asideBranch !== null && !inTurn) return settingAsideJob(services, worker, asideBranch);
  if (openGate === 'worktree_setup') return setUpJob(services, worker);
  if (openGate === 'review_folder') return reviewFolderJob(services, worker);
  return openGate ? idleGateJob(services, team, worker) : undefined;
}

/** The slow work that the team's rows call for. Hundreds of jobs may be under way, and few of them have changed. */
export function wantedJobs(services: JobServices & { jobs: Jobs }, team: Team, changes: TeamChanges): Job[] {
  const { store, jobs } = services;
  const running = jobs.bySubject(team.id);
  // What this pass has changed is noted for the next.
  const noted = [changes, store.changes.of(team.id) ?? changes];
  const hasChanged = (memberId: number | null, taskId = 0) =>
    noted.some((one) => one.isAnyone || memberId === null || one.memberIds.has(memberId) || one.taskIds.has(taskId));
  const about = (subject: string, isChanged: boolean, make: () => Job | undefined): Job | undefined => {
    if (!isChanged && running.has(subject)) return running.get(subject);
    const job = make();
    return job && { subject, ...job };
  };
  const ordering = (path: string, workerId: number) => {
    const worker = store.workers.get(workerId);
    const isDue = worker?.state === 'running' && !isInTerminal(worker) && !worker.relocation;
    return isDue ? orderingJob(services, store.workspaces.at(path)) : undefined;
  };
  const due = store.crew.withSomethingDue(team.id);
  const hasQueue = store.board.hasQueued(team.id) || store.board.publishing(team.id).length > 0;
  return [
    ...store.board
      .withJobs(team.id)
      .map(({ id, holderId }) =>
        about(`task ${id}`, hasChanged(holderId, id), () => jobOfTask(services, team, store.tasks.require(id))),
      ),
    hasQueue ? queueJob(services, team) : undefined,
    pullRequestJob(services, team.id),
    ...due.map((worker) => jobOfWorker(services, team, worker)),
    ...relocationJobs(services, team, due),
    ...store.workspaces
      .unready(team.id)
      .map(({ path, workerId }) => about(`unready ${path}`, hasChanged(workerId), () => ordering(path, workerId))),
    ...store.workspaces
      .unsaved(team.id)
      .map(({ path, workerId }) =>
        about(`unsaved ${path}`, hasChanged(workerId), () => savingJob(services, store.workspaces.at(path))),
      ),
  ].filter((job) => job !== undefined);
}
