import { Alarm } from '../support/alarm.ts';
import type { Clock } from '../support/clock.ts';

const TICKS = 4;

/** Notices a long silence. It counts ticks, so that a sign of life need not set a timer anew. */
export class StallWatch {
  readonly #alarm: Alarm;
  #isWatching = false;
  #silentTicks = 0;

  constructor(clock: Clock) {
    this.#alarm = new Alarm(clock);
  }

  /** Rings at most once until it has been stopped. */
  start(seconds: number, ring: () => void): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    const awaitTick = () =>
      this.#alarm.set((seconds * 1000) / TICKS, () => (++this.#silentTicks > TICKS ? ring() : awaitTick()));
    awaitTick();
  }

  heard(): void {
    this.#silentTicks = 0;
  }

  stop(): void {
    this.#alarm.clear();
    this.#isWatching = false;
    this.#silentTicks = 0;
  }
}
