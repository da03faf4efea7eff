// The folders in which gates run on one machine. Each is used again, but for that of a pod.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Folder } from '../../folders/contract.ts';
import { includedFiles } from '../../folders/local-files.ts';
import { Clone } from '../../git/clone.ts';
import { HostLost, type Seat } from '../../hosts/remote/contract.ts';
import type { Copy } from '../../workers/folders.ts';
import type { TeamRepository } from '../team-repository.ts';
import { gateConcurrency } from './confining.ts';

export interface Checkout extends Copy {
  /** Its files are there only if it has no `seat`. */
  clone: Clone;
  folder: Folder;
  seat?: Seat;
}

type Place = Omit<Checkout, 'folder'>;

export class Pool {
  readonly #limit = pLimit(1);
  readonly #free: Place[] = [];
  #made = 0;

  constructor(
    private readonly home: TeamRepository,
    readonly host: string | null,
  ) {}

  /** How many run at once, as last found out. */
  get size(): number {
    return this.#limit.concurrency;
  }

  get load(): number {
    return (this.#limit.activeCount + this.#limit.pendingCount + 1) / this.size;
  }

  /** For another machine, this has to reach it. */
  async measure(): Promise<void> {
    const { services, team } = this.home;
    const size = await gateConcurrency(services, team, this.#newSeat());
    const hasGrown = size > this.size;
    this.#limit.concurrency = size;
    if (hasGrown && this.host !== null) this.home.emit('roomForGates');
  }

  /** Resolves if a check could begin there. */
  async reach(): Promise<void> {
    const { hosts } = this.home.services;
    const seat = this.#newSeat();
    if (seat)
      await hosts
        .at(seat)
        .link()
        .finally(() => hosts.release(seat));
  }

  /** Runs `work` when there is room. That gets the way to a checkout of a commit. */
  run<Result>(work: (open: (commit: string) => Promise<Checkout>) => Promise<Result>): Promise<Result> {
    return this.#limit(async () => {
      let checkout: Checkout | undefined;
      try {
        return await work(async (commit) => {
          checkout = await this.#filled(commit);
          return checkout;
        });
      } finally {
        if (checkout && this.#isForOneUse) await this.#giveUp(checkout);
        else if (checkout) this.#free.push(checkout);
      }
    });
  }

  close(): void {
    for (const place of this.#free.splice(0)) this.home.services.ports.release(place);
  }

  /** A gate may have changed anything in its pod, and so could change what the next one finds. */
  get #isForOneUse(): boolean {
    return this.host !== null && this.home.settings.hosts[this.host]?.kubernetes !== undefined;
  }

  /** The pod of an earlier daemon's gate must not be taken for this one's. */
  #newSeat(): Seat | undefined {
    const { host, home } = this;
    return host === null ? undefined : { host, teamId: home.teamId, name: `gate-${randomBytes(4).toString('hex')}` };
  }

  async #giveUp(place: Pick<Place, 'host' | 'port' | 'seat'>): Promise<void> {
    const { ports, hosts } = this.home.services;
    ports.release(place);
    if (place.seat) await hosts.release(place.seat);
  }

  /** A gate can ruin its checkout, which is then given up for a new one. */
  async #filled(commit: string): Promise<Checkout> {
    const { home } = this;
    const place = this.#free.pop() ?? (await this.#another());
    const folder = home.folderAt(place.clone, place.seat);
    let wasThere = false;
    try {
      const { name, target, base } = home.branch;
      wasThere = await folder.exists();
      const localFiles = home.mayHaveLocalFiles(this.host) ? await includedFiles(home.project) : [];
      await folder.fill({ commit, branch: name, branches: target ? { [target]: base } : {}, localFiles });
      return { ...place, folder };
    } catch (error) {
      await folder.remove().catch(() => {});
      await this.#giveUp(place);
      if (!wasThere || error instanceof HostLost) throw error;
      return this.#filled(commit);
    }
  }

  async #another(): Promise<Place> {
    const { places, repository, project, services } = this.home;
    const name = `gate-${++this.#made}`;
    const path = join(places.folder, name);
    const seat = this.#newSeat();
    const port = await services.ports.claim(seat).catch(async (error: unknown) => {
      await this.#giveUp({ host: this.host, port: null, seat });
      throw error;
    });
    return { path, checkout: project.path, clone: new Clone(repository, path, name), host: this.host, seat, port };
  }
}
