const TICKS = 4;

/** Notices a long silence. It counts timer ticks, not time, so a machine that was suspended does not look silent. */
export class StallWatch {
  #timer: NodeJS.Timeout | undefined;
  #silentTicks = 0;

  /** Rings at most once until it has been stopped. */
  start(seconds: number, ring: () => void): void {
    this.#timer ??= setInterval(
      () => {
        if (++this.#silentTicks <= TICKS) return;
        clearInterval(this.#timer);
        ring();
      },
      (seconds * 1000) / TICKS,
    );
  }

  heard(): void {
    this.#silentTicks = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#silentTicks = 0;
  }
}
