/** Tells subscribers about values of one kind. */
export class Topic<Value> {
  readonly #listeners = new Set<(value: Value) => void>();

  subscribe(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  publish(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }

  /** Resolves true with the next value that passes `test`, or false when `signal` aborts. */
  next(test: (value: Value) => boolean, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const end = (hasPassed: boolean) => {
        unsubscribe();
        signal.removeEventListener('abort', giveUp);
        resolve(hasPassed);
      };
      const giveUp = () => end(false);
      const unsubscribe = this.subscribe((value) => test(value) && end(true));
      signal.addEventListener('abort', giveUp);
    });
  }
}
