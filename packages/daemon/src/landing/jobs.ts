import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { sleep } from '../support/clock.ts';
import type { SupervisorContext } from '../workers/context.ts';

const STORE_RETRY_MS = 1_000;

export interface JobResult {
  /** Runs within a transaction. */
  record(): void;
  /** It has happened outside the store, so it is recorded even if the job is no longer wanted. */
  isIrrevocable?: boolean;
}

/** Slow work, such as a gate, that a row in the store calls for. It may run again after a crash. */
export interface Job {
  key: string;
  run(cancelled: AbortSignal): Promise<JobResult>;
  /** Records that it could not be done. */
  fail(why: string): void;
}

/** Keeps the running jobs of each team equal to those that are called for. */
export class Jobs {
  readonly #running = new Map<string, { teamId: string; controller: AbortController }>();
  readonly #unfinished = new Set<Promise<void>>();

  constructor(
    private readonly context: SupervisorContext,
    private readonly onRecorded: (teamId: string) => void,
  ) {}

  keep(teamId: string, wanted: Job[]): void {
    for (const [key, running] of this.#running) {
      if (running.teamId !== teamId || wanted.some((job) => job.key === key)) continue;
      running.controller.abort();
      this.#running.delete(key);
    }
    for (const job of wanted) {
      if (this.#running.has(job.key)) continue;
      const controller = new AbortController();
      this.#running.set(job.key, { teamId, controller });
      const work = this.#run(teamId, job, controller.signal).finally(() => this.#unfinished.delete(work));
      this.#unfinished.add(work);
    }
  }

  async stop(): Promise<void> {
    for (const { controller } of this.#running.values()) controller.abort();
    await Promise.all(this.#unfinished);
  }

  async #run(teamId: string, job: Job, cancelled: AbortSignal): Promise<void> {
    const { store, steps, log } = this.context;
    const finding = await job.run(cancelled).catch(async (error: unknown): Promise<JobResult> => {
      if (!cancelled.aborted && !(error instanceof TeamdError)) log.error(job.key, error);
      if (codeOf(error) !== 'store') return { record: () => job.fail(messageOf(error)) };
      // With nothing recorded, it is called for again.
      await sleep(store.clock, STORE_RETRY_MS);
      return { record() {} };
    });
    steps.run(() => {
      if (!cancelled.aborted || finding.isIrrevocable) store.transaction(finding.record);
      if (!cancelled.aborted) this.#running.delete(job.key);
      this.onRecorded(teamId);
    });
  }
}
