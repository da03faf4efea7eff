import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { completionJob } from '../landing/completion.ts';
import { type Job, Jobs } from '../landing/jobs.ts';
import { preparingJob, vettingJob } from '../landing/task-jobs.ts';
import { Verdicts } from '../landing/verdicts.ts';
import { settingAsideJob, workerGateJob } from '../landing/worker-jobs.ts';
import { releaseGathers } from '../mail/gather.ts';
import { postNotice } from '../mail/post-office.ts';
import type { Team } from '../store/teams.ts';
import type { Worktree } from '../store/worktrees.ts';
import { Alarm } from '../support/alarm.ts';
import type { BoardContext } from './context.ts';
import { followUp, reclaimFromDeparted } from './follow-up.ts';
import { handOut } from './handout.ts';
import { noteExpiredClaims, offerTasks } from './joined-members.ts';
import { noteStandstill } from './standstill.ts';

const MOVING_EVENTS = /^(turn|worker|member|task|team|approval|plan)\./;

/** Moves each team's work on from whatever the store says, so that one path serves an event and a restart. */
export class Board {
  readonly verdicts: Verdicts;
  readonly #context: BoardContext;
  readonly #jobs: Jobs;
  readonly #alarms = new Map<string, Alarm>();
  readonly #scheduled = new Set<string>();
  readonly #stopping = new AbortController();
  #otherWork = Promise.resolve();

  constructor(context: BoardContext) {
    const { store, settings } = context;
    this.#context = context;
    this.verdicts = new Verdicts(store);
    this.#jobs = new Jobs(context, (teamId) => this.schedule(teamId));
    settings.supplied.subscribe((teamId) => this.schedule(teamId));
    store.events.appended.subscribe(({ type, teamId }) => {
      const mayHoldMail = type === 'message.stored' && teamId && store.gathers.inTeam(teamId).length > 0;
      if (teamId && (mayHoldMail || MOVING_EVENTS.test(type))) this.schedule(teamId);
    });
  }

  /** For slow work that no row calls for. It is cancelled, and waited for, when the daemon stops. */
  whileRunning<Result>(work: (cancelled: AbortSignal) => Promise<Result>): Promise<Result> {
    const result = work(this.#stopping.signal);
    this.#otherWork = Promise.allSettled([this.#otherWork, result]).then(() => {});
    return result;
  }

  /** Call after the supervisor has recovered. */
  recover(): void {
    const { store, log } = this.#context;
    for (const worktree of store.worktrees.all()) {
      // Left by a git that ended with the machine.
      if (worktree.gitDir) rmSync(join(worktree.gitDir, 'index.lock'), { force: true });
      const state = store.workers.get(worktree.workerId ?? 0)?.state;
      if (state !== undefined && state !== 'removed') continue;
      this.#retireLeftover(worktree).catch((error: unknown) => log.error('removing a worktree', error));
    }
    for (const { id } of store.teams.active()) this.schedule(id);
  }

  schedule(teamId: string): void {
    if (this.#scheduled.has(teamId)) return;
    this.#scheduled.add(teamId);
    // One pass serves all the events of a transaction.
    queueMicrotask(() =>
      this.#context.steps.run(() => {
        this.#scheduled.delete(teamId);
        if (!this.#stopping.signal.aborted) this.#advanceAndRunJobs(teamId);
      }),
    );
  }

  /** Call within a transaction. Returns what holds the board up, if the lead has not been told by mail. */
  advance(teamId: string, isLeadsOwnDoing = false): string | undefined {
    const { store } = this.#context;
    const team = store.teams.get(teamId) as Team;
    reclaimFromDeparted(store, teamId);
    followUp(this.#context, teamId);
    handOut(store, team);
    offerTasks(store, team);
    return noteStandstill(this.#context, team, isLeadsOwnDoing);
  }

  stop(): Promise<unknown> {
    this.#stopping.abort();
    return Promise.all([this.#jobs.stop(), this.#otherWork]);
  }

  #advanceAndRunJobs(teamId: string): void {
    const { store, settings } = this.#context;
    const team = store.teams.get(teamId);
    this.#alarms.get(teamId)?.clear();
    this.#alarms.delete(teamId);
    if (team?.status !== 'active') {
      this.#jobs.keep(teamId, []);
      return;
    }
    const hasTasks = store.tasks.open(teamId).length > 0 || store.tasks.untold(teamId).length > 0;
    if (hasTasks) store.transaction(() => this.advance(teamId));
    this.#watchDeadlines(team, hasTasks);
    this.#jobs.keep(teamId, settings.environment(teamId) ? this.#wantedJobs(team) : []);
  }

  #watchDeadlines(team: Team, hasTasks: boolean): void {
    const { store, settings } = this.#context;
    const deadlines = [
      store.gathers.inTeam(team.id).length > 0 &&
        store.transaction(() => releaseGathers(store, team.id, settings.of(team).stall_notice_s * 1000)),
      hasTasks &&
        store.joined.inTeam(team.id).length > 0 &&
        store.transaction(() => noteExpiredClaims(this.#context, team)),
    ].filter((deadline) => typeof deadline === 'number');
    if (deadlines.length === 0) return;
    const alarm = new Alarm(store.clock);
    alarm.set(Math.min(...deadlines) - store.clock.now(), () => this.schedule(team.id));
    this.#alarms.set(team.id, alarm);
  }

  #wantedJobs(team: Team): Job[] {
    const context = this.#context;
    const { store } = context;
    const open = store.tasks.open(team.id);
    const ofTasks = open.flatMap((task) => {
      if (task.phase === 'checking' || task.phase === 'landing')
        return completionJob(context, this.verdicts, team, task);
      const worktree = task.phase === 'preparing' && store.worktrees.ofWorker(task.holderId);
      if (worktree) return preparingJob(context, team, task, worktree);
      if (task.phase !== 'vetting' || task.batchId !== task.id) return [];
      return vettingJob(
        context,
        this.verdicts,
        team,
        open.filter(({ batchId }) => batchId === task.id),
      );
    });
    const ofWorkers = store.workers.withOpenJob(team.id).flatMap((worker) => {
      const worktree = worker.asideBranch !== null && !worker.inTurn && store.worktrees.ofWorker(worker.id);
      if (worktree) return settingAsideJob(context, worker, worktree);
      return worker.openGate ? workerGateJob(context, team, worker, worker.openGate) : [];
    });
    return [...ofTasks, ...ofWorkers];
  }

  async #retireLeftover(worktree: Worktree): Promise<void> {
    const { store, worktrees, steps } = this.#context;
    const kept = await worktrees.retire(worktree);
    const notice =
      worktree.workerId === null
        ? 'A work_merge was cut off by a restart. Call it again: it says so if the work is merged already.'
        : kept.length > 0 && `Unmerged work of a removed worker is kept: ${JSON.stringify(kept)}`;
    steps.run(() => {
      if (notice && store.teams.get(worktree.teamId)?.status === 'active')
        postNotice(store, worktree.teamId, notice, {
          to: worktree.ownerId,
          wake: worktree.workerId === null ? 'now' : 'never',
        });
    });
  }
}
