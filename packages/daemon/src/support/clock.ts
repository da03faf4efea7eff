import { awake } from '@teamd/shared/awake-time';
import { StepQueue } from './step-queue.ts';

/** Where all time comes from, so that a test can move it. */
export interface Clock {
  /** Epoch milliseconds. It can jump, as when the machine wakes or its time is set. */
  now(): number;
  /** Milliseconds on a scale that never jumps, and stands still while the machine sleeps. Timers run by it. */
  uptime(): number;
  /** How long the machine has slept since a stored time. A timeout that began then ends so much later. */
  asleepSince(time: number): number;
  /**
   * Calls `ring` once after `ms`. Returns the way to cancel that. A sleep may count towards `upkeep`, which in return
   * costs an idle daemon no wake-ups.
   */
  after(ms: number, ring: () => void, kind?: 'upkeep'): () => void;
  /** Calls the next `step` of long work once others have been served. No time need pass for that. */
  soon(step: () => void): void;
  /** A caller waits for this, so it goes before such steps. */
  urgent<Result>(answer: Promise<Result>): Promise<Result>;
}

export const systemClock: Clock = {
  now: () => awake.now(),
  uptime: () => awake.uptime(),
  asleepSince: (time) => awake.asleepSince(time),
  after(ms, ring, kind) {
    if (kind !== 'upkeep') return awake.after(ms, ring);
    const timer = setTimeout(ring, ms);
    return () => clearTimeout(timer);
  },
  soon: (step) => steps.add(step),
  urgent(answer) {
    steps.giveWayTo(answer);
    return answer;
  },
};

const steps = new StepQueue(systemClock);

/** When a timeout of `ms` that began at a stored time ends, in epoch milliseconds, if the machine stays awake. */
export const endOf = (clock: Clock, since: number, ms: number) => since + clock.asleepSince(since) + ms;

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
