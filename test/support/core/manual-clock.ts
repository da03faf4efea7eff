import type { Clock } from '../../../packages/daemon/src/support/clock.ts';

interface Timer {
  due: number;
  ring(): void;
}

/** Time passes only when the test says so. */
export class ManualClock implements Clock {
  #uptime = 0;
  #epoch = Date.parse('2030-01-01T00:00:00Z');
  readonly #sleeps: { endedBy: number; ms: number }[] = [];
  readonly #timers = new Set<Timer>();

  /** `settle` lets all that a timer has set off happen, before the next one rings. */
  constructor(private readonly settle: () => Promise<void>) {}

  now(): number {
    return this.#epoch + this.#uptime;
  }

  uptime(): number {
    return this.#uptime;
  }

  asleepSince(time: number): number {
    return this.#sleeps.filter(({ endedBy }) => endedBy > time).reduce((sum, { ms }) => sum + ms, 0);
  }

  after(ms: number, ring: () => void): () => void {
    // Like Node's, a timer takes at least a millisecond.
    const timer = { due: this.#uptime + Math.max(1, Math.ceil(ms)), ring };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  soon(step: () => void): void {
    setImmediate(step);
  }

  urgent<Result>(answer: Promise<Result>): Promise<Result> {
    return answer;
  }

  /** Lets `ms` pass, and rings the timers on the way in order. */
  async advance(ms: number): Promise<void> {
    const end = this.#uptime + ms;
    await this.settle();
    while (await this.ringNext(end));
    this.#uptime = Math.max(this.#uptime, end);
  }

  /** Goes to the next timer and rings it, unless that is past `latest` in uptime. Returns whether it did. */
  async ringNext(latest: number): Promise<boolean> {
    let next: Timer | undefined;
    for (const timer of this.#timers) if (timer.due <= latest && (!next || timer.due < next.due)) next = timer;
    if (!next) return false;
    this.#timers.delete(next);
    this.#uptime = Math.max(this.#uptime, next.due);
    next.ring();
    await this.settle();
    return true;
  }

  /** Moves `now` alone, either way: the machine was suspended, or its time was set. */
  jump(ms: number): void {
    this.#epoch += ms;
    if (ms > 0) this.#sleeps.push({ endedBy: this.now(), ms });
  }
}
