import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { activeRows, pacing } from '../../../packages/web/src/data/pacing.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When each read began, if all are asked for back to back, but for `quietMs` before the last. */
async function startsOf({ rows, readMs, quietMs = 0 }) {
  activeRows.set(rows);
  const paced = pacing();
  const zero = performance.now();
  const starts = [];
  const pass = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const read = () => starts.push(performance.now() - zero) && pass(readMs);
  const look = () => paced(read);
  void look()
    .then(look)
    .then(() => quietMs && pass(quietMs))
    .then(look);
  await vi.runAllTimersAsync();
  return starts;
}

test('a small team is read as often as it changes', async () => {
  expect(await startsOf({ rows: 100, readMs: 20 })).toEqual([0, 20, 40]);
});

test('reading a large team takes a tenth of the time, and a change after a quiet time is read at once', async () => {
  expect(await startsOf({ rows: 256, readMs: 20 })).toEqual([0, 200, 400]);
  expect(await startsOf({ rows: 256, readMs: 20, quietMs: 500 })).toEqual([0, 200, 720]);
});

test('one slow read does not leave the page behind for long', async () => {
  expect(await startsOf({ rows: 256, readMs: 10_000 })).toEqual([0, 13_000, 26_000]);
});
