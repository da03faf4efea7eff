import { Alarm } from '../../support/alarm.ts';
import type { Clock } from '../../support/clock.ts';
import type { SessionEvent } from '../contract.ts';

/** The turn comes within milliseconds, unless the command's end is one that the CLI does not tell the model of. */
const TURN_GRACE_MS = 5_000;

/**
 * Counts the CLI's background commands. The CLI tells of an end before it starts the turn for it, and the worker
 * would look finished in between. So a command is counted until the model hears of its end.
 */
export class BackgroundCommands {
  private running = 0;
  private counted = 0;
  private readonly grace: Alarm;

  constructor(
    clock: Clock,
    private readonly emit: (event: SessionEvent) => void,
  ) {
    this.grace = new Alarm(clock);
  }

  changed(running: number): void {
    this.running = running;
    if (running >= this.counted) this.catchUp();
  }

  /** No turn is running. */
  awaitTurn(): void {
    if (this.running < this.counted) this.grace.set(TURN_GRACE_MS, () => this.catchUp());
  }

  /** The model hears of ended commands as a turn starts, and after each tool call. */
  catchUp(): void {
    this.grace.clear();
    if (this.counted === this.running) return;
    this.counted = this.running;
    this.emit({ type: 'background', commands: this.counted });
  }
}
