import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { Clock } from './clock.ts';
import { untilSettled } from './deadline.ts';

/** After this much work in one turn of the event loop, the other steps wait. */
const SLICE_MS = 8;
/** A slow disk must not bring long work to a halt. */
const LONGEST_REST_MS = 50;

/** Runs the steps of all long work in order, so that they do not add up to a long wait for anyone else. */
export class StepQueue {
  readonly #waiting: (() => void)[] = [];
  readonly #answers = new Set<Promise<unknown>>();
  #isRunning = false;

  constructor(private readonly clock: Pick<Clock, 'uptime' | 'after'>) {}

  add(step: () => void): void {
    this.#waiting.push(step);
    if (!this.#isRunning) void this.#run();
  }

  giveWayTo(answer: Promise<unknown>): void {
    const forget = () => this.#answers.delete(answer);
    this.#answers.add(answer);
    answer.then(forget, forget);
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    // What set off the first step may have been long too.
    for (let wasLong = true; this.#waiting.length > 0; wasLong = await this.#slice()) if (wasLong) await this.#rest();
    this.#isRunning = false;
  }

  /** Lets the calls that came meanwhile be read and answered. Sockets are read between any two immediates. */
  async #rest(): Promise<void> {
    await nextLoopTurn();
    await nextLoopTurn();
    if (this.#answers.size > 0) await untilSettled(this.clock, LONGEST_REST_MS, Promise.allSettled(this.#answers));
  }

  /** Resolves with whether it was long. Each step has an immediate of its own, so that the promises it settles count. */
  async #slice(): Promise<boolean> {
    let start: number | undefined;
    const isLong = () => {
      start ??= this.clock.uptime();
      return this.clock.uptime() - start >= SLICE_MS;
    };
    for (const _ of this.#waiting) setImmediate(() => isLong() || this.#waiting.shift()?.());
    await nextLoopTurn();
    return isLong();
  }
}
