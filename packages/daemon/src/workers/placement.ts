// Which machine a worker goes to.
import { TeamdError } from '@teamd/shared/errors';
import { LOCAL } from '../config/hosts.ts';
import type { Settings } from '../config/settings.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import type { Uses } from './services.ts';

export const storedHost = (name: string) => (name === LOCAL ? null : name);

export function checkHostNames({ paths }: Uses<'paths'>, { hosts }: Settings, names: string[]): void {
  const unknown = names.find((name) => name !== LOCAL && !Object.hasOwn(hosts, name));
  if (unknown === undefined) return;
  const known = [LOCAL, ...Object.keys(hosts)].join(', ');
  const fix = `The user can add one under \`hosts\` in ${paths.config}.`;
  throw new TeamdError('not_found', `There is no host "${unknown}". Use one of: ${known}. ${fix}`);
}

/** The hosts' slots as they are now, over all teams. */
export class Slots {
  readonly #used: Map<string, number>;

  constructor(
    private readonly services: Uses<'store' | 'hosts' | 'paths'>,
    private readonly settings: Settings,
  ) {
    this.#used = new Map(services.store.crew.countsByHost().map(({ host, count }) => [host ?? LOCAL, count]));
  }

  /** The least loaded of those with a free slot. One that is away comes last, since it may be back by now. */
  take(names: string[], preferred?: string): string | undefined {
    const { hosts, max_workers } = this.settings;
    const used = (name: string) => this.#used.get(name) ?? 0;
    const load = (name: string) => used(name) / (hosts[name]?.slots ?? max_workers);
    const isAway = (name: string) => name !== LOCAL && this.services.hosts.stateOf(name) !== 'up';
    const [best] = names
      .filter((name) => name === LOCAL || (hosts[name] && used(name) < (hosts[name].slots ?? Number.POSITIVE_INFINITY)))
      .sort(
        (a, b) =>
          Number(isAway(a)) - Number(isAway(b)) ||
          Number(b === preferred) - Number(a === preferred) ||
          load(a) - load(b),
      );
    if (best !== undefined) this.#used.set(best, used(best) + 1);
    return best;
  }

  /** For a worker that is being added. A reused one stays with its memory if it can. Returns what its row holds. */
  place(names: string[], reused?: Worker): string | null {
    const own = reused && (reused.host ?? LOCAL);
    if (reused && isPresent(reused) && names.includes(reused.host ?? LOCAL)) return reused.host;
    checkHostNames(this.services, this.settings, names);
    const name = this.take(names, own);
    if (name !== undefined) return storedHost(name);
    const full = names.map((one) => `${one} has ${this.settings.hosts[one]?.slots}`).join(', ');
    throw new TeamdError(
      'limit',
      `There are too few free slots (${full}, for the workers of all teams). Remove a worker, or name another \`host\`. The user can raise \`slots\` in ${this.services.paths.config}.`,
    );
  }
}
