// On which machine a check runs, and what happens when that is lost.
import { TeamdError } from '@teamd/shared/errors';
import { LOCAL } from '../../config/hosts.ts';
import { HostLost } from '../../hosts/remote/contract.ts';
import { withDeadline } from '../../support/deadline.ts';
import { untilWorthRetry } from '../jobs.ts';
import type { TeamRepository } from '../team-repository.ts';
import { type Checkout, Pool } from './pool.ts';

/** A host that was lost is passed over for this long, where there is another. */
const AVOID_MS = { away: 30_000, gone: 300_000 };
/** Longer than a try and the pause after it. Between two tries that are further apart, the host may have been back. */
const SAME_OUTAGE_MS = 300_000;
/** A gate may itself be what ends its pod. */
const MOST_LOSSES = 5;

/** What a checkout is in use for. */
export interface Use {
  taskId?: number;
  /** In words that can follow "the gate runs on". */
  what: string;
  /** It must run on this machine. */
  isLocal?: boolean;
}

interface Outage {
  since: number;
  lastTry: number;
  isGone: boolean;
}

export class Checkouts {
  readonly #pools = new Map<string, Pool>();
  readonly #outages = new Map<string | null, Outage>();
  readonly #uses = new Set<Use>();
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(private readonly home: TeamRepository) {}

  get running(): Use[] {
    return [...this.#uses];
  }

  /** The other machines that have had one. */
  get hosts(): string[] {
    return [...this.#pools.values()].flatMap(({ host }) => host ?? []);
  }

  get areAllLocal(): boolean {
    return this.#names.every((name) => name === LOCAL);
  }

  /** How many are worth starting at once. It waits for no other machine. */
  async concurrency(): Promise<number> {
    const pools = this.#usable();
    await pools.find(({ host }) => host === null)?.measure();
    return pools.reduce((sum, { size }) => sum + size, 0);
  }

  /** Runs `work` in a checkout of this commit, once there is room. It runs again if its host is lost under it. */
  use<Result>(
    commit: string,
    use: Use,
    cancelled: AbortSignal,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    const result = this.#keepTrying(commit, use, cancelled, work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => this.#unfinished.delete(ended));
    this.#unfinished.add(ended);
    return result;
  }

  /** Resolves when none is in use. */
  async close(): Promise<void> {
    await Promise.all(this.#unfinished);
    for (const pool of this.#pools.values()) pool.close();
  }

  async #keepTrying<Result>(
    commit: string,
    use: Use,
    given: AbortSignal,
    work: (checkout: Checkout) => Promise<Result>,
  ) {
    const { clock } = this.home.services;
    const cancelled = AbortSignal.any([given, this.home.ended]);
    for (let losses = 0; ; ) {
      const pool = use.isLocal ? this.#pool(LOCAL) : this.#choose();
      let hasBegun = false;
      try {
        return await pool.run(async (open) => {
          cancelled.throwIfAborted();
          await pool.measure();
          this.#uses.add(use);
          const checkout = await open(commit);
          this.#outages.delete(pool.host);
          hasBegun = true;
          // What a new link says of a folder that the last one filled is no verdict.
          return work(checkout).finally(() => checkout.seat && checkout.folder.exists());
        });
      } catch (error) {
        if (!(error instanceof HostLost)) throw error;
        if (hasBegun && ++losses >= MOST_LOSSES)
          throw new TeamdError('unavailable', `Its host was lost ${losses} times while it ran. ${error.message}`);
        this.#uses.delete(use);
        this.#noteLoss(pool, error, hasBegun);
        if (this.#usable().every(({ host }) => this.#outages.has(host)))
          await withDeadline(clock, AVOID_MS.away, cancelled, (signal) => untilWorthRetry(clock, error, signal));
        cancelled.throwIfAborted();
      } finally {
        this.#uses.delete(use);
      }
    }
  }

  #noteLoss({ host }: Pool, { message }: HostLost, wasReached: boolean): void {
    const { home } = this;
    const lastTry = home.services.clock.uptime();
    const last = wasReached ? undefined : this.#outages.get(host);
    const earlier = last && (last.isGone || lastTry - last.lastTry < SAME_OUTAGE_MS) ? last : undefined;
    const since = earlier?.since ?? lastTry;
    const isGone = lastTry - since >= home.settings.host_gone_s * 1000;
    this.#outages.set(host, { since, lastTry, isGone });
    const instead = this.#usable().map((pool) => pool.host ?? 'this machine');
    if (isGone && !earlier?.isGone)
      home.notify(`Gates run on ${instead.join(', ')}, since ${host} is gone. ${message}`);
  }

  get #names(): string[] {
    return this.home.settings.gate_host;
  }

  #pool(name: string): Pool {
    const pool = this.#pools.get(name) ?? new Pool(this.home, name === LOCAL ? null : name);
    this.#pools.set(name, pool);
    return pool;
  }

  /** Those that answer, or else those that may come back, or else this machine. */
  #usable(): Pool[] {
    const now = this.home.services.clock.uptime();
    const all = this.#names.map((name) => this.#pool(name));
    const worthTrying = all.filter(({ host }) => {
      const outage = this.#outages.get(host);
      return !outage || now - outage.lastTry >= AVOID_MS[outage.isGone ? 'gone' : 'away'];
    });
    const away = all.filter(({ host }) => !this.#outages.get(host)?.isGone);
    return [worthTrying, away].find((pools) => pools.length > 0) ?? [this.#pool(LOCAL)];
  }

  #choose(): Pool {
    const { paths } = this.home.services;
    const { hosts } = this.home.settings;
    const unknown = this.#names.find((name) => name !== LOCAL && !Object.hasOwn(hosts, name));
    if (unknown)
      throw new TeamdError(
        'config',
        `gate_host names "${unknown}", which is not in \`hosts\`. Correct ${paths.config}.`,
      );
    return this.#usable().reduce((best, pool) => (pool.load < best.load ? pool : best));
  }
}
