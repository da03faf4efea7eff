// Whether one host is up, away or gone.
import { Alarm } from '../../support/alarm.ts';
import type { Clock } from '../../support/clock.ts';

/** Longer than any back-off. A host that has not been tried for so long is not wanted. */
const UNWANTED_MS = 60_000;

interface Watched {
  goneMs(): number;
  isKept(): boolean;
  /** How long its workers may still be running, and so must not go on elsewhere. */
  oldWorkersMs(): number;
  onChange(): void;
  onGone(why: string): void;
}

export class Outage {
  state: 'up' | 'away' | 'gone' = 'up';
  readonly #alarm: Alarm;
  #since = 0;
  #last = { at: 0, why: '' };

  constructor(
    private readonly clock: Clock,
    private readonly host: Watched,
  ) {
    this.#alarm = new Alarm(clock);
  }

  end(): void {
    this.#alarm.clear();
    this.#become('up');
  }

  failed(why: string): void {
    this.#last = { at: this.clock.uptime(), why };
    if (this.state !== 'up') return;
    this.#since = this.clock.uptime();
    this.#lookIn(this.host.goneMs());
    this.#become('away');
  }

  #become(state: Outage['state']): void {
    if (state === this.state) return;
    this.state = state;
    this.host.onChange();
  }

  #lookIn(ms: number): void {
    this.#alarm.set(Math.min(ms, UNWANTED_MS), () => this.#look());
  }

  #look(): void {
    const { host } = this;
    const now = this.clock.uptime();
    const remaining = Math.max(this.#since + host.goneMs() - now, host.oldWorkersMs());
    if (!host.isKept() && now - this.#last.at >= UNWANTED_MS) this.end();
    else if (remaining > 0) this.#lookIn(remaining);
    else {
      this.#become('gone');
      host.onGone(this.#last.why);
    }
  }
}
