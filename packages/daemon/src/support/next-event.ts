import { type EventEmitter, on } from 'node:events';

/** Resolves true with the next event that passes `test`, or false when `signal` aborts. */
export async function nextEvent<Value>(
  emitter: EventEmitter,
  name: string,
  test: (value: Value) => boolean,
  signal?: AbortSignal,
): Promise<boolean> {
  try {
    for await (const [value] of on(emitter, name, { signal })) if (test(value)) return true;
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  return false;
}
