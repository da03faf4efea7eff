// A daemon that is suspended or stuck keeps its socket open, so only its silence tells it from a call that takes long.
import { TeamdError } from '../errors.ts';

const TICK_MS = 2_000;
/** Counted in ticks rather than time, so that a suspended machine does not use them up. */
const SILENT_TICKS = 4;

export const PATIENCE_MS = TICK_MS * SILENT_TICKS;

export const unresponsive = (more = '') =>
  new TeamdError(
    'unresponsive',
    `The teamd daemon has not answered for ${PATIENCE_MS / 1000} s: it is suspended or stuck. ${more}` +
      '`teamd restart` replaces it, and `teamd stop` ends it.',
  );

/** Pings the daemon while any request is open, and gives up when nothing at all comes back. */
export class SilenceWatch {
  readonly #open = new Set<() => void>();
  readonly #ping: () => void;
  #timer: NodeJS.Timeout | undefined;
  #ticks = 0;

  constructor(ping: () => void) {
    this.#ping = ping;
  }

  /** Returns what ends the watch over this request. */
  add(giveUp: () => void): () => void {
    this.#open.add(giveUp);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
    return () => {
      this.#open.delete(giveUp);
      if (this.#open.size > 0) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
      this.#ticks = 0;
    };
  }

  heard(): void {
    this.#ticks = 0;
  }

  #tick(): void {
    if (++this.#ticks < SILENT_TICKS) this.#ping();
    else for (const giveUp of this.#open) giveUp();
  }
}
