import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { StepQueue } from '../../../packages/daemon/src/support/step-queue.ts';

/** Steps that take these times. `log` has each one's index, and each rest. */
async function run(stepsMs: number[], takeTime = (pass: () => void) => pass()) {
  let uptime = 0;
  const log: (number | string)[] = [];
  const after = (ms: number, ring: () => void) => {
    log.push(`rest ${ms}`);
    setImmediate(ring);
    return () => {};
  };
  const queue = new StepQueue({ uptime: () => uptime, after });
  for (const [index, ms] of stepsMs.entries()) {
    queue.add(() => {
      log.push(index);
      takeTime(() => {
        uptime += ms;
      });
    });
  }
  while (!log.includes(stepsMs.length - 1)) await nextLoopTurn();
  return log;
}

test('short steps run together, and a long one is followed by a rest in proportion', async () => {
  expect(await run([1, 1, 1, 17, 5, 5, 1])).toEqual(['rest 3', 0, 1, 2, 3, 'rest 10', 4, 5, 'rest 5', 6]);
});

test('what a step sets off counts as its time', async () => {
  expect(await run([20, 1], queueMicrotask)).toEqual(['rest 3', 0, 'rest 10', 1]);
});

test('a step in which the machine was suspended is followed by a short rest', async () => {
  expect(await run([3_600_000, 1])).toEqual(['rest 3', 0, 'rest 30', 1]);
});
