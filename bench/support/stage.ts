import { setTimeout as delay } from 'node:timers/promises';
import { openRealWorld } from '../../test/real/support/real-world.ts';
import { DIST, World } from '../../test/support/world.ts';

/** The one clock that all processes share. */
export const nowMs = () => Number(process.hrtime.bigint()) / 1e6;

export async function timed(work) {
  const start = nowMs();
  await work();
  return nowMs() - start;
}

/** What one benchmark has opened, and the way to interrupt it. */
export class Stage {
  #opened = [];

  /** `other`: the stage of a second build, if there is one to compare with. */
  constructor(signal, { dist = DIST, other = undefined } = {}) {
    this.signal = signal;
    this.dist = dist;
    this.other = other;
  }

  keep(closable) {
    this.#opened.push(closable);
    return closable;
  }

  fakeWorld(options) {
    return this.keep(new World({ ...options, dist: this.dist }));
  }

  async realWorld() {
    return this.keep(Object.assign(await openRealWorld(), { dist: this.dist }));
  }

  pause(ms) {
    return delay(Math.max(0, ms), undefined, { signal: this.signal });
  }

  /** Runs the sides in turn, so that a change in the machine's load hits all alike. Each returns one sample. */
  async interleave(sides, { rounds, warmUp = 0 }) {
    const samples = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
    for (let round = -warmUp; round < rounds; round++) {
      for (const [name, side] of Object.entries(sides)) {
        this.signal.throwIfAborted();
        const sample = await side(round);
        if (round >= 0) samples[name].push(sample);
      }
    }
    return samples;
  }

  async close() {
    await this.other?.close();
    for (const closable of this.#opened.splice(0).reverse()) await closable.close();
  }
}
