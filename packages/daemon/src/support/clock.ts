import { StepQueue } from './step-queue.ts';

/** Where all time comes from, so that a test can move it. */
export interface Clock {
  /** Epoch milliseconds. It can jump, as when the machine wakes or its time is set. */
  now(): number;
  /** Milliseconds on a scale that never jumps. Timers run by it. */
  uptime(): number;
  /** Calls `ring` once after `ms`. Returns the way to cancel that. */
  after(ms: number, ring: () => void): () => void;
  /** Calls the next `step` of long work once others have been served. No time need pass for that. */
  soon(step: () => void): void;
  /** A caller waits for this, so it goes before such steps. */
  urgent<Result>(answer: Promise<Result>): Promise<Result>;
}

/** Node rings a longer timer at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  uptime: () => performance.now(),
  after(ms, ring) {
    const timer = setTimeout(ring, Math.min(ms, LONGEST_TIMEOUT_MS));
    return () => clearTimeout(timer);
  },
  soon: (step) => steps.add(step),
  urgent(answer) {
    steps.giveWayTo(answer);
    return answer;
  },
};

const steps = new StepQueue(systemClock);

/** Awaited between two steps of long work. */
export const giveWay = (clock: Clock) => new Promise<void>((resolve) => clock.soon(resolve));

/** Resolves after `ms`, or sooner if `signal` aborts. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const end = () => {
      cancel();
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const cancel = clock.after(ms, end);
    signal?.addEventListener('abort', end);
  });
}
