import type { Clock } from './clock.ts';

/** One timer that can be set again or cleared. */
export class Alarm {
  #cancel: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly kind?: 'upkeep',
  ) {}

  get isSet(): boolean {
    return this.#cancel !== undefined;
  }

  set(ms: number, ring: () => void): void {
    this.clear();
    this.#cancel = this.clock.after(
      ms,
      () => {
        this.#cancel = undefined;
        ring();
      },
      this.kind,
    );
  }

  clear(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
