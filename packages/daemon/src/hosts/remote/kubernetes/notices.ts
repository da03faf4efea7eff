import type { Clock } from '../../../support/clock.ts';
import type { Destination } from '../contract.ts';
import type { Trouble } from './trouble.ts';

/** Longer than any pause between two tries. */
const QUIET_MS = 15 * 60_000;

/** Tells one team of each kind of trouble once, however many pods and tries meet it, until it has been over for a while. */
export class Notices {
  readonly #lastSeen = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  tell(destination: Destination, trouble: Trouble | undefined): void {
    if (!trouble) return;
    const last = this.#lastSeen.get(trouble.kind);
    this.#lastSeen.set(trouble.kind, this.clock.uptime());
    if (last !== undefined && this.clock.uptime() - last < QUIET_MS) return;
    destination.report(`The host ${destination.seat.host} has trouble. ${trouble.text}`);
  }
}
