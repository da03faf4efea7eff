// Gives each check a checkout, and runs it again if its host is lost.
import { TeamdError } from '@teamd/shared/errors';
import { LOCAL } from '../../config/hosts.ts';
import { HostLost } from '../../hosts/remote/contract.ts';
import { untilSettled, withDeadline } from '../../support/deadline.ts';
import { untilWorthRetry } from '../jobs.ts';
import type { TeamRepository } from '../team-repository.ts';
import { GateHosts, PAUSE_MS } from './gate-hosts.ts';
import type { Checkout } from './pool.ts';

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

export class Checkouts {
  readonly #hosts: GateHosts;
  readonly #uses = new Set<Use>();
  readonly #unfinished = new Set<Promise<unknown>>();

  constructor(private readonly home: TeamRepository) {
    this.#hosts = new GateHosts(home);
  }

  get running(): Use[] {
    return [...this.#uses];
  }

  /** The other machines that have had one. */
  get hosts(): string[] {
    return this.#hosts.pools.flatMap(({ host }) => host ?? []);
  }

  /** The hosts that checks wait for. None while a check has somewhere to run. */
  get awaitedHosts(): string[] {
    return this.#hosts.areAllAway ? this.#hosts.usable.flatMap(({ host }) => host ?? []) : [];
  }

  get areAllLocal(): boolean {
    return this.home.settings.gate_host.every((name) => name === LOCAL);
  }

  /** How many are worth starting at once. It waits for no other machine. */
  async concurrency(): Promise<number> {
    const pools = this.#hosts.usable;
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
    for (const pool of this.#hosts.pools) pool.close();
  }

  async #keepTrying<Result>(
    commit: string,
    use: Use,
    cancelled: AbortSignal,
    work: (checkout: Checkout) => Promise<Result>,
  ) {
    const { clock } = this.home.services;
    const { ended } = this.home;
    const stopIfUnwanted = () => {
      for (const signal of [cancelled, ended]) signal.throwIfAborted();
    };
    for (let losses = 0; ; ) {
      const pool = use.isLocal ? this.#hosts.named(LOCAL) : this.#hosts.choose();
      let hasBegun = false;
      try {
        return await pool.run(async (open) => {
          stopIfUnwanted();
          await pool.measure();
          this.#uses.add(use);
          const checkout = await open(commit);
          this.#hosts.noteReached(pool);
          hasBegun = true;
          // What a new link says of a folder that the last one filled is no verdict.
          return work(checkout).finally(() => checkout.seat && checkout.folder.exists());
        });
      } catch (error) {
        if (!(error instanceof HostLost)) throw error;
        if (hasBegun && ++losses >= MOST_LOSSES)
          throw new TeamdError('unavailable', `Its host was lost ${losses} times while it ran. ${error.message}`);
        this.#uses.delete(use);
        this.#hosts.noteLoss(pool, error);
        if (this.#hosts.areAllAway)
          await withDeadline(clock, PAUSE_MS.away, ended, (signal) =>
            untilSettled(clock, PAUSE_MS.away, untilWorthRetry(clock, error, signal), cancelled),
          );
        stopIfUnwanted();
      } finally {
        this.#uses.delete(use);
      }
    }
  }
}
