// One end of a link: a JSON object on each line, and a heartbeat.
import type { Readable, Writable } from 'node:stream';
import { messageOf } from '@teamd/shared/errors';
import { lineSplitter, parseObject } from '@teamd/shared/wire/lines';
import type { Clock } from '../../support/clock.ts';
import { Pace } from '../../support/pace.ts';
import { BEAT_MS, SILENCE_MS, SILENT_BEATS } from './timing.ts';

const FRAMES_PER_LOOP_TURN = 16;
/** An end that has stopped reading must not grow this process. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024;

/** A long frame counts as several. */
const costOf = (line = '') => 1 + line.length / 50_000;

export interface Streams {
  from: Readable;
  to: Writable;
}

export interface WireOptions {
  clock: Clock;
  maxBytes: { read: number; written: number };
  /** What it throws ends the wire. */
  onFrame(frame: Record<string, unknown>): void;
  onBeat?(): void;
  /** `why` is absent if the stream ended. */
  onEnd(why?: string): void;
}

export class Wire<Outgoing extends object> {
  readonly #pace: Pace;
  readonly #unread: string[] = [];
  readonly #bulk: string[] = [];
  #drained: { promise: Promise<void>; resolve(): void } | undefined;
  #silentBeats = 0;
  #cancelBeat: () => void;
  #isAtEnd = false;
  #isOver = false;

  constructor(
    private readonly streams: Streams,
    private readonly options: WireOptions,
  ) {
    const { from, to } = streams;
    this.#pace = new Pace(options.clock, FRAMES_PER_LOOP_TURN);
    const split = lineSplitter(options.maxBytes.read, {
      line: (line) => this.#unread.push(line),
      overflow: () => this.end('it sent a frame that is too large'),
    });
    from.on('data', (chunk: Buffer) => {
      if (this.#isOver) return;
      // Any byte counts, since on a slow line a heartbeat waits behind a long frame.
      this.#silentBeats = 0;
      split(chunk);
      this.#read();
    });
    const atEnd = () => {
      this.#isAtEnd = true;
      this.#read();
    };
    from.on('end', atEnd).on('close', atEnd).on('error', atEnd).resume();
    to.on('error', atEnd).on('drain', () => this.#flush());
    if (from.destroyed || from.readableEnded) options.clock.soon(atEnd);
    this.#cancelBeat = options.clock.after(BEAT_MS, this.#beat);
  }

  get unsentBytes(): number {
    return this.streams.to.writableLength;
  }

  /** False if the frame is too large. One that is `bulk` lets the others go first. */
  send(frame: Outgoing | { is: 'beat' }, lane?: 'bulk'): boolean {
    const line = `${JSON.stringify(frame)}\n`;
    if (Buffer.byteLength(line) > this.options.maxBytes.written) return false;
    if (this.#isOver) return true;
    if (this.unsentBytes > MAX_UNSENT_BYTES) this.end('it does not read what it is sent');
    else if (lane && (this.#bulk.length > 0 || this.streams.to.writableNeedDrain)) this.#bulk.push(line);
    else this.streams.to.write(line);
    return true;
  }

  /** Resolves when the stream has taken what was written, or the wire has ended. */
  drained(): Promise<void> {
    if (this.#isOver || !this.streams.to.writableNeedDrain) return Promise.resolve();
    if (!this.#drained) {
      let resolve = () => {};
      const promise = new Promise<void>((done) => {
        resolve = done;
      });
      this.#drained = { promise, resolve };
    }
    return this.#drained.promise;
  }

  /** The next frame waits until those who awaited this one have had their turn. */
  giveWay(): void {
    this.#pace.charge('', FRAMES_PER_LOOP_TURN);
  }

  end(why?: string): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#unread.length = 0;
    this.#bulk.length = 0;
    this.#cancelBeat();
    this.#drained?.resolve();
    this.streams.to.end();
    this.options.onEnd(why);
  }

  #flush(): void {
    this.#drained?.resolve();
    this.#drained = undefined;
    while (this.#bulk.length > 0 && !this.streams.to.writableNeedDrain) this.streams.to.write(this.#bulk.shift());
  }

  /** A flood waits in its pipe, and others are served in between. */
  readonly #read = (): void => {
    while (this.#unread.length > 0 && this.#pace.admit('', costOf(this.#unread[0]), this.#read)) {
      const frame = parseObject(this.#unread.shift() ?? '');
      try {
        if (!frame) this.end('it sent what is no frame');
        else if (frame.is !== 'beat') this.options.onFrame(frame);
      } catch (error) {
        this.end(error instanceof BadFrame ? error.message : `teamd could not act on a frame (${messageOf(error)})`);
      }
    }
    if (this.#unread.length > 0) this.streams.from.pause();
    else if (!this.#isAtEnd) this.streams.from.resume();
    else if (this.#pace.admit('', 0, this.#read)) this.end();
  };

  readonly #beat = (): void => {
    if (this.#silentBeats++ >= SILENT_BEATS) this.end(`it was silent for ${SILENCE_MS / 1000} s`);
    if (this.#isOver) return;
    this.#cancelBeat = this.options.clock.after(BEAT_MS, this.#beat);
    this.send({ is: 'beat' });
    this.options.onBeat?.();
  };
}

export class BadFrame extends Error {
  constructor(what: string) {
    super(`it sent ${what}`);
  }
}
