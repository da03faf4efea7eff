// Time that stands still while the machine sleeps. Node has no such clock: its timers count a sleep on macOS and
// Windows, and leave it out on Linux.

const BEAT_MS = 1_000;
/** A process that has not run for so long, with a beat due, was not running at all. */
const SLEEP_MS = 3_000;
/** Node rings a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A Mac wakes briefly a few times in each hour of its sleep. */
const REMEMBERED_SLEEPS = 1_000;

/**
 * Notices a sleep by a gap between beats, or by the wall clock getting ahead of the timers' own. It beats only while a
 * timeout is running, so that an idle process is never woken.
 */
export class AwakeTime {
  #last = { wall: Date.now(), steady: performance.now() };
  #uptime = 0;
  #timeouts = 0;
  #beat: NodeJS.Timeout | undefined;
  readonly #sleeps: { endedBy: number; ms: number }[] = [];

  /** Epoch milliseconds. Reading it here tells which side of a sleep it is on. */
  now(): number {
    this.#look();
    return this.#last.wall;
  }

  /** Milliseconds awake. */
  uptime(): number {
    this.#look();
    return this.#uptime;
  }

  /** How long the machine has slept since this reading of `now`. */
  asleepSince(time: number): number {
    this.#look();
    return this.#sleeps.reduce((sum, { endedBy, ms }) => (endedBy > time ? sum + ms : sum), 0);
  }

  /** Calls `ring` after `ms` awake. Returns the way to cancel that. */
  after(ms: number, ring: () => void): () => void {
    const due = this.uptime() + ms;
    let timer: NodeJS.Timeout | undefined;
    const cancel = () => {
      if (timer) this.#timeouts--;
      clearTimeout(timer);
      timer = undefined;
    };
    const wait = (span: number) => {
      timer = setTimeout(ringIfDue, Math.min(span, LONGEST_TIMER_MS));
    };
    const ringIfDue = () => {
      const left = due - this.uptime();
      if (left >= 1) return wait(left);
      cancel();
      ring();
    };
    this.#timeouts++;
    this.#beat ??= setInterval(() => this.#onBeat(), BEAT_MS).unref();
    wait(ms);
    return cancel;
  }

  /** Runs `work` with a signal that aborts after `ms` awake. */
  async within<Result>(ms: number, work: (signal: AbortSignal) => PromiseLike<Result>): Promise<Result> {
    const patience = new AbortController();
    const cancel = this.after(ms, () => patience.abort());
    try {
      return await work(patience.signal);
    } finally {
      cancel();
    }
  }

  #onBeat(): void {
    this.#look();
    if (this.#timeouts > 0) return;
    clearInterval(this.#beat);
    this.#beat = undefined;
  }

  #look(): void {
    const [wall, steady] = [Date.now(), performance.now()];
    const passed = steady - this.#last.steady;
    // Counting a gap as one beat keeps timeouts coming on a machine that is only overloaded.
    const awake = this.#beat && passed > SLEEP_MS ? BEAT_MS : passed;
    const asleep = wall - this.#last.wall - awake;
    if (asleep > BEAT_MS && this.#sleeps.push({ endedBy: wall, ms: Math.round(asleep) }) > REMEMBERED_SLEEPS)
      this.#sleeps.shift();
    this.#uptime += awake;
    this.#last = { wall, steady };
  }
}

export const awake = new AwakeTime();
