import type { Readable } from 'node:stream';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { limits } from '@teamd/shared/limits';
import { lineSplitter } from '@teamd/shared/wire/lines';
import { giveWay, systemClock } from '../../support/clock.ts';
import { Pace } from '../../support/pace.ts';

/** For all the workers of a team together. Each line may cost a transaction and a pass. */
const LINES_PER_LOOP_TURN = 4;
/** More than the system and Node hold of a pipe that is not being read. */
const BUFFERED_BYTES = 1024 * 1024;

/** A long line counts as several. */
const costOf = (line = '') => 1 + line.length / 250_000;

const pace = new Pace(systemClock, LINES_PER_LOOP_TURN);

let held: Promise<void> | undefined;

/** For a helper whose line is slower than its workers. None of their output is read until then. */
export function holdOutput(until: Promise<void>): void {
  held ??= until.then(() => {
    held = undefined;
  });
}

/** Reads a stream's lines a few at a time. A flood then waits in its pipe, and others are served in between. */
export class PacedLines {
  readonly #waiting: string[] = [];
  #bytesRead = 0;

  constructor(
    private readonly stream: Readable,
    private readonly teamId: string,
    private readonly onLine: (line: string) => void,
  ) {
    const split = lineSplitter(4 * limits.frameBytes, { line: (line) => this.#waiting.push(line), overflow() {} });
    stream.on('data', (chunk: Buffer) => {
      this.#bytesRead += chunk.length;
      split(chunk);
      this.#passOn();
    });
  }

  /** Resolves when the lines that were written before now have been passed on. */
  async caughtUp(): Promise<void> {
    const bound = this.#bytesRead + BUFFERED_BYTES;
    for (let wasBehind = true; wasBehind && this.#bytesRead < bound; ) {
      wasBehind = this.#waiting.length > 0;
      await (wasBehind ? (held ?? giveWay(systemClock)) : nextLoopTurn());
      wasBehind ||= this.#waiting.length > 0;
    }
  }

  readonly #passOn = (): void => {
    while (this.#waiting.length > 0 && !held && pace.admit(this.teamId, costOf(this.#waiting[0]), this.#passOn))
      this.onLine(this.#waiting.shift() ?? '');
    if (this.#waiting.length > 0) void held?.then(this.#passOn);
    if (this.#waiting.length > 0) this.stream.pause();
    else this.stream.resume();
  };
}
