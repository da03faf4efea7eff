import type { Clock } from './clock.ts';

/** After this much work in one turn of the event loop, the other steps wait. */
const SLICE_MS = 8;
/**
 * They rest for this share of the time that they took, which is longer on a busy machine. A call that came meanwhile
 * needs several turns to be read, put on the disk and answered.
 */
const REST_SHARE = 0.5;
/** The first step follows the call that set it off, which may have been long. A suspended daemon was not at work. */
const REST_MS = { first: 3, longest: 30 };

/** Runs the steps of all long work in order, so that they do not add up to a long wait for anyone else. */
export class StepQueue {
  readonly #waiting: (() => void)[] = [];
  #isScheduled = false;

  constructor(private readonly clock: Pick<Clock, 'uptime' | 'after'>) {}

  add(step: () => void): void {
    this.#waiting.push(step);
    if (!this.#isScheduled) this.clock.after(REST_MS.first, this.#schedule);
    this.#isScheduled = true;
  }

  /** Each step has an immediate of its own, so that the promises which it settles count as its time. */
  readonly #schedule = (): void => {
    this.#isScheduled = this.#waiting.length > 0;
    if (!this.#isScheduled) return;
    let start: number | undefined;
    const spent = () => {
      start ??= this.clock.uptime();
      return this.clock.uptime() - start;
    };
    for (const _ of this.#waiting) setImmediate(() => spent() < SLICE_MS && this.#waiting.shift()?.());
    setImmediate(() => {
      if (spent() < SLICE_MS) this.#schedule();
      else this.clock.after(Math.min(spent() * REST_SHARE, REST_MS.longest), this.#schedule);
    });
  };
}
