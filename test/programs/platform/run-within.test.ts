import { once } from 'node:events';
import { runWithin } from '@teamd/shared/run-within';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';

/** Its child shares its pipes, and prints its own pid. */
const LAUNCHER = `require('node:child_process').spawn(process.execPath,
  ['-e', 'console.log(process.pid); setInterval(() => {}, 1000)'], { stdio: 'inherit', detached: true })`;

test("the limit holds although a launcher's child lives on with the pipes", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = vi.fn((cancelSignal) => execa(process.execPath, ['-e', LAUNCHER], { cancelSignal, reject: false }));
  const ended = runWithin(2_000, start);
  const child = Number(String(await once(start.mock.results[0].value.stdout, 'data')));
  onTestFinished(() => void process.kill(child));
  vi.advanceTimersByTime(2_000);
  vi.useRealTimers();
  expect(await ended).toMatchObject({ failed: true, isCanceled: true });
});
