import type { Clock } from './clock.ts';

/** Runs `work` with a signal that aborts on cancellation, after `ms`, and at the end. */
export async function withDeadline<Result>(
  clock: Pick<Clock, 'after'>,
  ms: number,
  cancelled: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const cancelTimer = clock.after(ms, abort);
  cancelled?.addEventListener('abort', abort);
  if (cancelled?.aborted) abort();
  try {
    return await work(controller.signal);
  } finally {
    abort();
    cancelTimer();
    cancelled?.removeEventListener('abort', abort);
  }
}

export function untilAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) =>
    signal.aborted ? resolve(undefined) : signal.addEventListener('abort', () => resolve(undefined), { once: true }),
  );
}

/** The promise's result, or undefined if `ms` pass or `cancelled` aborts first. The work behind it goes on. */
export function untilSettled<Result>(
  clock: Pick<Clock, 'after'>,
  ms: number,
  promise: PromiseLike<Result>,
  cancelled?: AbortSignal,
): Promise<Result | undefined> {
  return withDeadline(clock, ms, cancelled, (signal) => Promise.race([promise, untilAborted(signal)]));
}
