import { AwakeTime } from '@teamd/shared/awake-time';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

const HOUR_MS = 3_600_000;

/** `countsSleep`: whether the timers' own clock runs on. */
function machine(countsSleep: boolean) {
  vi.useFakeTimers();
  const { now } = performance;
  let skipped = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now.call(performance) + skipped);
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.useRealTimers();
  });
  const sleep = (ms: number) => {
    vi.setSystemTime(Date.now() + ms);
    if (countsSleep) skipped += ms;
  };
  return { time: new AwakeTime(), sleep };
}

describe.each([
  ['macOS and Windows', true],
  ['Linux', false],
])('as on %s', (_, countsSleep) => {
  test('sleeps are left out of the time awake, and a stored time learns of those that followed it', () => {
    const { time, sleep } = machine(countsSleep);
    const ring = vi.fn();
    time.after(600_000, ring);
    const before = time.now();
    vi.advanceTimersByTime(100_000);
    sleep(8 * HOUR_MS);
    const between = time.now();
    vi.advanceTimersByTime(100_000);
    sleep(60_000);
    vi.advanceTimersByTime(397_000);
    expect(ring).not.toHaveBeenCalled();
    expect(time.uptime() / 10_000).toBeCloseTo(60, 0);
    expect(time.asleepSince(before) / 10_000).toBeCloseTo((8 * HOUR_MS + 60_000) / 10_000, 0);
    expect(time.asleepSince(between) / 10_000).toBeCloseTo(6, 0);
    vi.advanceTimersByTime(3_000);
    expect(ring).toHaveBeenCalledOnce();
  });
});

test('it wakes the process no more once its timeouts have ended', () => {
  const { time } = machine(true);
  const cancel = time.after(HOUR_MS, () => {});
  time.after(500, () => {});
  cancel();
  cancel();
  vi.advanceTimersByTime(1_000);
  expect(vi.getTimerCount()).toBe(0);
  vi.advanceTimersByTime(HOUR_MS);
  expect([time.uptime(), time.asleepSince(0)]).toEqual([HOUR_MS + 1_000, 0]);
});
