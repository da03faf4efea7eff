import pLimit, { type LimitFunction } from 'p-limit';

/** Runs jobs that share a key one after the other. */
export class Queues {
  readonly #byKey = new Map<string, LimitFunction>();

  run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const queue = this.#byKey.get(key) ?? pLimit(1);
    this.#byKey.set(key, queue);
    return queue(() => job().finally(() => queue.pendingCount === 0 && this.#byKey.delete(key)));
  }
}
