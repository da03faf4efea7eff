import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { StepQueue } from '../../../packages/daemon/src/support/step-queue.ts';
import { ManualClock } from '../../support/core/manual-clock.ts';

async function settle() {
  for (let turn = 0; turn < 20; turn++) await nextLoopTurn();
}

/** Queues steps that take these times. A call comes during the first, and waits for the disk. */
async function queued(stepsMs: number[], defer = (work: () => void) => work()) {
  const clock = new ManualClock(settle);
  let workedMs = 0;
  const queue = new StepQueue({ uptime: () => workedMs, after: (ms, ring) => clock.after(ms, ring) });
  const done: number[] = [];
  const disk = { sync() {}, fail() {} };
  const synced = new Promise((sync, fail) => Object.assign(disk, { sync, fail }));
  for (const [index, ms] of stepsMs.entries()) {
    queue.add(() => {
      done.push(index);
      if (index === 0) setImmediate(() => queue.giveWayTo(synced));
      defer(() => {
        workedMs += ms;
      });
    });
  }
  await settle();
  return { clock, done, disk };
}

test('short steps wait for nobody', async () => {
  expect((await queued([1, 1, 1])).done).toEqual([0, 1, 2]);
});

test.each(['sync', 'fail'])('once steps have taken long, the next waits for the disk to %s', async (ending) => {
  const { done, disk } = await queued([5, 5, 1]);
  expect(done).toEqual([0, 1]);
  disk[ending]();
  await settle();
  expect(done).toEqual([0, 1, 2]);
});

test('what a step sets off counts as its time', async () => {
  expect((await queued([20, 1], queueMicrotask)).done).toEqual([0]);
});

test('a disk that hangs only slows the steps', async () => {
  const { clock, done } = await queued([20, 1]);
  await clock.advance(50);
  expect(done).toEqual([0, 1]);
});
