// The landing queue. Each submission is checked on top of those ahead of it, in the hope that they pass, as Zuul does.
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { type Candidate, candidateOf, checkCandidate, rejection } from './candidates.ts';
import type { Outcome } from './checks/check.ts';
import { type Job, untilWorthRetry } from './jobs.ts';
import { completeLanded, land } from './landing.ts';
import { sendBack } from './sending-back.ts';
import type { Uses } from './services.ts';
import type { TeamRepository } from './team-repository.ts';

interface Check {
  candidate: Candidate;
  controller: AbortController;
  /** Resolves when nothing of its check is left. */
  ended: Promise<unknown>;
  outcome?: Outcome;
}

/** Only the rows say what is in the queue. This holds the checks, which a restart runs again. */
class Queue {
  /** By submission, and the files that it was put on. */
  readonly #checks = new Map<string, Check>();
  readonly #dropped = new Set<Promise<unknown>>();
  /** By submission: conflicts that are being laid open on a host, for which nothing else waits. */
  readonly #leaving = new Map<number | null, Promise<unknown>>();
  #wake = () => {};
  #error: unknown;

  constructor(private readonly home: TeamRepository) {}

  async run(cancelled: AbortSignal): Promise<void> {
    const { home } = this;
    const { changes } = home.services.store;
    let seen = '';
    const wake = () => this.#wake();
    const onSettled = (teamId: string) => teamId === home.teamId && this.#state() !== seen && wake();
    const onReplay = () => this.#drop((_, { outcome }) => !outcome);
    changes.on('settled', onSettled);
    home.on('replaying', onReplay).on('roomForGates', wake);
    cancelled.addEventListener('abort', wake);
    try {
      while (!cancelled.aborted) {
        const news = new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        await home.onBranch(async () => {
          seen = this.#state();
          if (!cancelled.aborted) await this.#advance(cancelled);
        });
        await news;
        if (this.#error) throw this.#error;
      }
    } finally {
      changes.off('settled', onSettled);
      home.off('replaying', onReplay).off('roomForGates', wake);
      this.#drop(() => true);
      await Promise.all([...this.#dropped, ...this.#leaving.values()]);
    }
  }

  /** All that `#advance` depends on, but for the checks. */
  #state(): string {
    const { store, settings } = this.home.services;
    const team = store.teams.get(this.home.teamId);
    if (!team) return '';
    return [
      store.teamBranches.get(team.id)?.tip,
      settings.of(team).gate_concurrency,
      store.board.queueMark(team.id),
    ].join();
  }

  /** Goes down the queue: lands what has passed, sends back what has failed, and starts the checks that are missing. */
  async #advance(cancelled: AbortSignal): Promise<void> {
    const { home } = this;
    const { store } = home.services;
    const concurrency = await home.checkouts.concurrency();
    const wanted = new Set<string>();
    /** Those that the next is checked with. While there are any, its failure may be theirs. */
    const ahead: string[] = [];
    let parent = home.branch.tip;
    let running = 0;
    const reach = concurrency + this.#checks.size + this.#leaving.size;
    const front = store.board.queued(home.teamId, reach);
    for (const task of front) {
      if (running >= concurrency || cancelled.aborted) break;
      if (this.#leaving.has(task.submissionId)) continue;
      const key = `${task.submissionId} ${task.isOverridden} ${await home.repository.treeOf(parent)}`;
      const { candidate, outcome } = this.#checks.get(key) ?? (await this.#start(key, task, parent, [...ahead]));
      const hasFailed = candidate.hasConflict || outcome?.failure !== undefined;
      if (!outcome || ahead.length > 0) {
        wanted.add(key);
        if (!outcome) running++;
        if (hasFailed) continue;
        ahead.push(taskName(task));
        parent = candidate.commit;
      } else if (candidate.hasConflict && store.workspaces.ofWorker(task.holderId)?.host)
        this.#sendBack(candidate, cancelled);
      else if (hasFailed) store.transaction(await rejection(home, candidate, outcome, cancelled));
      else if (await land(home, candidate, outcome)) parent = home.branch.tip;
    }
    this.#drop((key) => !wanted.has(key));
    // Conflicts take no gate, so there is room for some from further back.
    if (front.length === reach && running < concurrency) this.#wake();
    await completeLanded(home);
  }

  async #start(key: string, task: Task, parent: string, ahead: string[]): Promise<Check> {
    const candidate = await candidateOf(this.home, task, parent);
    const controller = new AbortController();
    const check: Check = { candidate, controller, ended: Promise.resolve() };
    this.#checks.set(key, check);
    if (candidate.hasConflict) check.outcome = {};
    else {
      const keep = (outcome: Outcome) => {
        check.outcome = outcome;
      };
      const fail = (error: unknown) => {
        if (!controller.signal.aborted) this.#error = error;
      };
      check.ended = checkCandidate(this.home, candidate, ahead, controller.signal)
        .then(keep, fail)
        .then(() => this.#wake());
    }
    return check;
  }

  #sendBack(candidate: Candidate, cancelled: AbortSignal): void {
    const { store, clock } = this.home.services;
    const { submissionId } = candidate.task;
    const leaving = rejection(this.home, candidate, {}, cancelled)
      .then((record) => store.transaction(record))
      .catch((error: unknown) => untilWorthRetry(clock, error, cancelled))
      .then(() => {
        this.#leaving.delete(submissionId);
        this.#wake();
      });
    this.#leaving.set(submissionId, leaving);
  }

  #drop(which: (key: string, check: Check) => boolean): void {
    for (const [key, check] of this.#checks) {
      if (!which(key, check)) continue;
      check.controller.abort();
      this.#checks.delete(key);
      const ended: Promise<unknown> = check.ended.then(() => this.#dropped.delete(ended));
      this.#dropped.add(ended);
    }
  }
}

/** It runs for as long as a task is in the queue. */
export function queueJob(services: Uses<'store' | 'repositories' | 'verdicts'>, team: Team): Job {
  const { store, repositories } = services;
  return {
    key: `queue ${team.id}`,
    fail(why) {
      const [first] = store.board.queued(team.id, 1);
      if (first) sendBack(services, first, { why: `It could not be landed. ${why}`, isForLead: true });
    },
    async run(cancelled) {
      await new Queue(await repositories.open(team.id)).run(cancelled);
      return { record() {} };
    },
  };
}
