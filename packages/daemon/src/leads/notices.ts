import type { Clock } from '../support/clock.ts';

const FIRST_REPEAT_MS = 1_000;
const LONGEST_REPEAT_MS = 30_000;

/** The notices of due mail that a lead was given since it last took any. A notice may not get through. */
export class Notices {
  count = 0;
  /** In uptime. */
  nextAt = 0;

  constructor(private readonly clock: Clock) {}

  give(): void {
    this.nextAt = this.clock.uptime() + Math.min(FIRST_REPEAT_MS * 2 ** this.count++, LONGEST_REPEAT_MS);
  }

  reset(): void {
    this.count = 0;
    this.nextAt = 0;
  }
}
