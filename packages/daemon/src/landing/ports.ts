import { randomInt } from 'node:crypto';
import { TeamdError } from '@teamd/shared/errors';
import type { Seat } from '../hosts/remote/contract.ts';
import type { Copy } from '../workers/folders.ts';
import type { Uses } from './services.ts';

/** Below the ports that systems give to outgoing connections. */
const RANGE = { first: 16_000, blocks: 1_600, size: 10 };

/** Gives each workspace and each gate's checkout ten ports of its own, on the machine that it is on. */
export class Ports {
  readonly #claimed = new Set<string>();

  constructor(private readonly services: Uses<'store' | 'host' | 'hosts'>) {}

  async claim(seat?: Seat): Promise<number> {
    const { store, hosts } = this.services;
    const machine = seat ? hosts.at(seat) : this.services.host;
    const host = seat?.host ?? null;
    // Another user's daemon is then unlikely to pick the same.
    const offset = randomInt(RANGE.blocks);
    for (let step = 0; step < RANGE.blocks; step++) {
      const port = RANGE.first + ((offset + step) % RANGE.blocks) * RANGE.size;
      if (this.#claimed.has(`${host} ${port}`) || store.workspaces.hasPort(host, port)) continue;
      this.#claimed.add(`${host} ${port}`);
      let isFree = false;
      try {
        isFree = await machine.arePortsFree(port, RANGE.size);
      } finally {
        if (!isFree) this.release({ host, port });
      }
      if (isFree) return port;
    }
    throw new TeamdError('limit', `No ten ports are free from ${RANGE.first} on. Remove some workers.`);
  }

  release({ host, port }: Pick<Copy, 'host' | 'port'>): void {
    this.#claimed.delete(`${host} ${port}`);
  }
}
