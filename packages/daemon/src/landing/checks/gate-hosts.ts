// Which of the machines in `gate_host` a check goes to.
import { TeamdError } from '@teamd/shared/errors';
import { LOCAL } from '../../config/hosts.ts';
import { HostLost } from '../../hosts/remote/contract.ts';
import type { TeamRepository } from '../team-repository.ts';
import { Pool } from './pool.ts';

/** How long after it was last tried a host is tried again. */
export const PAUSE_MS = { away: 30_000, gone: 300_000 };
/** Longer than a try and the pause after it. Between two tries that are further apart, the host may have been back. */
const SAME_OUTAGE_MS = 300_000;

interface Outage {
  since: number;
  lastTry: number;
  isGone: boolean;
  isBeingTried?: boolean;
}

export class GateHosts {
  readonly #pools = new Map<string, Pool>();
  readonly #outages = new Map<Pool, Outage>();

  constructor(private readonly home: TeamRepository) {}

  get pools(): Pool[] {
    return [...this.#pools.values()];
  }

  /** Those that answer, or else those that may come back, or else this machine. */
  get usable(): Pool[] {
    const all = this.home.settings.gate_host.map((name) => this.named(name));
    const answering = all.filter((pool) => !this.#outages.has(pool));
    const away = all.filter((pool) => !this.#outages.get(pool)?.isGone);
    return [answering, away].find((pools) => pools.length > 0) ?? [this.named(LOCAL)];
  }

  get areAllAway(): boolean {
    return this.usable.every((pool) => this.#outages.has(pool));
  }

  named(name: string): Pool {
    const pool = this.#pools.get(name) ?? new Pool(this.home, name === LOCAL ? null : name);
    this.#pools.set(name, pool);
    return pool;
  }

  choose(): Pool {
    const { hosts, gate_host } = this.home.settings;
    const unknown = gate_host.find((name) => name !== LOCAL && !Object.hasOwn(hosts, name));
    if (unknown) {
      const fix = `Correct ${this.home.services.paths.config}.`;
      throw new TeamdError('config', `gate_host names "${unknown}", which is not in \`hosts\`. ${fix}`);
    }
    const chosen = this.usable.reduce((best, pool) => (pool.load < best.load ? pool : best));
    for (const name of gate_host) if (this.named(name) !== chosen) this.#lookAfter(this.named(name));
    return chosen;
  }

  noteReached(pool: Pool): void {
    if (this.#outages.delete(pool)) this.#announce();
  }

  #announce(): void {
    this.home.services.store.events.announce('gates.host_changed', this.home.teamId);
  }

  noteLoss(pool: Pool, { message }: HostLost): void {
    const { home } = this;
    const lastTry = home.services.clock.uptime();
    const last = this.#outages.get(pool);
    const earlier = last && (last.isGone || lastTry - last.lastTry < SAME_OUTAGE_MS) ? last : undefined;
    const since = earlier?.since ?? lastTry;
    const isGone = lastTry - since >= home.settings.host_gone_s * 1000;
    this.#outages.set(pool, { since, lastTry, isGone });
    if (!earlier || isGone !== earlier.isGone) this.#announce();
    const instead = this.usable.map(({ host }) => host ?? 'this machine');
    if (isGone && !earlier?.isGone)
      home.notify(`Gates run on ${instead.join(', ')}, since ${pool.host} is gone. ${message}`);
  }

  /** No check waits for this, since a try can take minutes. */
  #lookAfter(pool: Pool): void {
    const outage = this.#outages.get(pool);
    const now = this.home.services.clock.uptime();
    if (!outage || outage.isBeingTried || now - outage.lastTry < PAUSE_MS[outage.isGone ? 'gone' : 'away']) return;
    outage.isBeingTried = true;
    pool.reach().then(
      () => {
        this.noteReached(pool);
        this.home.emit('roomForGates');
      },
      (error: unknown) => {
        outage.isBeingTried = false;
        if (error instanceof HostLost) this.noteLoss(pool, error);
      },
    );
  }
}
