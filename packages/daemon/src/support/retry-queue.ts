import { codeOf } from '@teamd/shared/errors';
import type { Clock } from './clock.ts';
import type { Log } from './log.ts';

const RETRY_MS = 1_000;

/**
 * Runs work that nobody waits for, in order. A step that the store refuses is tried again and holds back the later
 * ones, so a full disk delays work and loses none. A step therefore writes to the store before it changes memory.
 */
export class RetryQueue {
  readonly #log: Log;
  readonly #waiting: (() => void)[] = [];
  #isBlocked = false;

  constructor(
    log: Log,
    private readonly clock: Clock,
  ) {
    this.#log = log;
  }

  /** Whether a new step would have to wait. */
  get isBehind(): boolean {
    return this.#isBlocked;
  }

  run(step: () => void): void {
    if (this.#waiting.indexOf(step, 1) !== -1) return;
    if (this.#waiting.push(step) === 1) this.#drain();
  }

  /** Never runs it at once: after the step that is running, or else after the code that is. */
  runNext(step: () => void): void {
    if (this.#waiting.length > 0) this.run(step);
    else queueMicrotask(() => this.run(step));
  }

  #drain(): void {
    for (let step = this.#waiting[0]; step; step = this.#waiting[0]) {
      try {
        step();
      } catch (error) {
        const isPassing = codeOf(error) === 'store';
        if (!isPassing || !this.#isBlocked) this.#log.error('background step', error);
        if (isPassing) {
          this.#isBlocked = true;
          this.clock.after(RETRY_MS, () => this.#drain());
          return;
        }
      }
      this.#isBlocked = false;
      this.#waiting.shift();
    }
  }
}
