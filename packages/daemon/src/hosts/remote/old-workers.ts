// No turn may run twice, so no worker starts on a host while those of an earlier link may still be running there.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '@teamd/shared/digest';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import type { Clock } from '../../support/clock.ts';
import { textAt } from '../../support/files.ts';
import { OUTLIVES_MS } from './timing.ts';

export class OldWorkers {
  /** Names the place of the helper that has workers, for a daemon that starts after this one was killed. */
  readonly #file: string;
  #running: string | undefined;
  #old: { place: string; until: number } | undefined;

  /** `since`: the uptime by which every link of an earlier daemon had ended. */
  constructor(
    paths: HomePaths,
    private readonly clock: Clock,
    key: string,
    since: number,
  ) {
    this.#file = join(paths.links, digest(key, 16));
    const place = textAt(this.#file);
    if (place) this.#old = { place, until: since + OUTLIVES_MS };
  }

  /** How long they may still run. */
  get remainingMs(): number {
    return Math.max(0, (this.#old?.until ?? 0) - this.clock.uptime());
  }

  /** A helper that answers has ended all that ran in its place before. */
  greeted(place: string): void {
    if (this.#old?.place === place) this.forget();
  }

  started(place: string): void {
    try {
      mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
      writeFileSync(this.#file, place, { mode: 0o600 });
    } catch (error) {
      throw new TeamdError('store', `Cannot write ${this.#file} (${messageOf(error)}). Free some disk space.`);
    }
    this.#running = place;
  }

  forget(): void {
    this.#running = undefined;
    this.#old = undefined;
    try {
      rmSync(this.#file, { force: true });
    } catch {
      // The next daemon then waits without need.
    }
  }

  linkEnded(): void {
    if (this.#running) this.#old = { place: this.#running, until: this.clock.uptime() + OUTLIVES_MS };
    this.#running = undefined;
  }
}
