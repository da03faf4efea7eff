// How long workers wait after their vendor's API was overloaded. Kept in memory: a new daemon just tries at once.
import { createHash } from 'node:crypto';
import type { Worker } from '../store/workers.ts';
import type { Clock } from '../support/clock.ts';

const FIRST_DELAY_MS = 5_000;
const LONGEST_DELAY_MS = 600_000;
/** For a worker that has not been refused itself. Its own model may be well. */
const LONGEST_SHARED_MS = 30_000;
/** An outage that has lasted this long is worth a wake of the lead. */
const PATIENCE_MS = 300_000;

/** Workers with the same account share limits, and a login that is lost. Each machine has logins of its own. */
export const accountOf = (worker: Worker) => `${cliOf(worker)} ${worker.paysWith ?? ''}`;
export const cliOf = ({ adapter, host }: Worker) => (host === null ? adapter : `${adapter}@${host}`);

/** Between once and one and a half times `ms`, so that workers who were refused together do not come back together. */
function withJitter(ms: number, worker: Worker, now: number): number {
  const chance = createHash('sha256').update(`${worker.id} ${now}`).digest().readUInt16BE() / 2 ** 16;
  return Math.round(ms * (1 + chance / 2));
}

/** Until when, by the clock's uptime, the workers of each account start no turn. One serves all teams. */
export type Slowdowns = Map<string, number>;

/** One worker's waits. */
export class BackOff {
  #refusals = 0;
  #firstRefusedAt = 0;
  #ownUntil = 0;
  /** Fixed when it first waits for others, so that their later refusals cannot keep it out for ever. */
  #sharedUntil: number | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly slowdowns: Slowdowns,
  ) {}

  get hasLastedLong(): boolean {
    return this.#refusals > 0 && this.clock.uptime() - this.#firstRefusedAt >= PATIENCE_MS;
  }

  /** After one more refusal. `resetsAt` is the API's own word. */
  nextWait(worker: Worker, resetsAt = 0): number {
    const delay = Math.max(FIRST_DELAY_MS * 2 ** this.#refusals, resetsAt - this.clock.now());
    return withJitter(Math.min(delay, LONGEST_DELAY_MS), worker, this.clock.uptime());
  }

  refused(worker: Worker, wait: number): void {
    const now = this.clock.uptime();
    const shared = Math.min(wait, LONGEST_SHARED_MS);
    if (this.#refusals++ === 0) this.#firstRefusedAt = now;
    this.#ownUntil = now + wait;
    this.#sharedUntil = now + shared;
    this.slowOthers(worker, shared);
  }

  slowOthers(worker: Worker, ms = FIRST_DELAY_MS): void {
    const account = accountOf(worker);
    this.slowdowns.set(account, Math.max(this.slowdowns.get(account) ?? 0, this.clock.uptime() + ms));
  }

  /** Its model has answered, or what it waited for is of no concern any more. */
  reset(): void {
    this.#refusals = 0;
    this.#ownUntil = 0;
  }

  turnStarted(): void {
    this.#sharedUntil = undefined;
  }

  /** How long until it may start a turn. A new job does not wait out a long delay. */
  waitOf(worker: Worker, hasNewMail: boolean): number {
    const now = this.clock.uptime();
    const shared = (this.slowdowns.get(accountOf(worker)) ?? 0) - now;
    if (shared > 0) this.#sharedUntil ??= now + withJitter(shared, worker, now);
    return Math.max(0, Math.max(hasNewMail ? 0 : this.#ownUntil, this.#sharedUntil ?? 0) - now);
  }
}
