import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { HostLost } from '../hosts/remote/contract.ts';
import { type Clock, sleep } from '../support/clock.ts';
import { untilAborted } from '../support/deadline.ts';
import type { Uses } from './services.ts';

const RETRY_MS = 1_000;

/** The store refuses writes, or a host is out of reach. That says nothing about the work, which is to be done again. */
export const isPassing = (error: unknown) => codeOf(error) === 'store' || error instanceof HostLost;

export async function untilWorthRetry(clock: Clock, error: unknown, cancelled: AbortSignal): Promise<void> {
  const over = error instanceof HostLost && Promise.race([error.over, untilAborted(cancelled)]);
  await Promise.all([over, sleep(clock, RETRY_MS, cancelled)]);
}

export interface JobResult {
  /** Runs within a transaction. */
  record(): void;
}

/** Slow work, such as a gate, that a row in the store calls for. It may run again after a crash. */
export interface Job {
  key: string;
  /** The row that calls for it. While that does not change, a pass need not work the job out again. */
  subject?: string;
  /** It is not worth keeping the machine awake for. */
  isUpkeep?: boolean;
  run(cancelled: AbortSignal): Promise<JobResult>;
  /** Records that it could not be done. */
  fail(why: string): void;
}

/** Keeps the running jobs of each team equal to those that are called for. */
export class Jobs {
  readonly #running = new Map<string, { teamId: string; controller: AbortController; job: Job }>();
  readonly #unfinished = new Set<Promise<unknown>>();
  readonly #stopping = new AbortController();

  constructor(private readonly services: Uses<'store' | 'retryQueue' | 'log'>) {}

  keep(teamId: string, wanted: Job[]): void {
    const keys = new Set(wanted.map(({ key }) => key));
    for (const [key, running] of this.#running) {
      if (running.teamId !== teamId || keys.has(key)) continue;
      running.controller.abort();
      this.#running.delete(key);
    }
    for (const job of wanted) {
      if (this.#running.has(job.key)) continue;
      const controller = new AbortController();
      this.#running.set(job.key, { teamId, controller, job });
      this.#track(this.#run(teamId, job, controller.signal));
    }
  }

  bySubject(teamId: string): Map<string | undefined, Job> {
    const own = [...this.#running.values()].filter((running) => running.teamId === teamId);
    return new Map(own.map(({ job }) => [job.subject, job]));
  }

  areAnyIn(teamId: string): boolean {
    return [...this.#running.values()].some((running) => running.teamId === teamId && !running.job.isUpkeep);
  }

  /** For slow work that no row calls for. It is cancelled, and waited for, when the daemon stops. */
  whileRunning<Result>(work: (cancelled: AbortSignal) => Promise<Result>): Promise<Result> {
    const result = work(this.#stopping.signal);
    this.#track(result);
    return result;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    for (const { controller } of this.#running.values()) controller.abort();
    await Promise.all(this.#unfinished);
  }

  #track(work: Promise<unknown>): void {
    const ended: Promise<unknown> = Promise.allSettled([work]).then(() => this.#unfinished.delete(ended));
    this.#unfinished.add(ended);
  }

  async #run(teamId: string, job: Job, cancelled: AbortSignal): Promise<void> {
    const { store, retryQueue, log } = this.services;
    const result = await job.run(cancelled).catch(async (error: unknown): Promise<JobResult> => {
      if (!cancelled.aborted && !(error instanceof TeamdError)) log.error(job.key, error);
      if (!isPassing(error)) return { record: () => job.fail(messageOf(error)) };
      // With nothing recorded, it is called for again.
      await untilWorthRetry(store.clock, error, cancelled);
      return { record() {} };
    });
    retryQueue.run(() => {
      if (!cancelled.aborted) {
        store.transaction(result.record);
        this.#running.delete(job.key);
      }
      store.changes.note(teamId);
    });
  }
}
