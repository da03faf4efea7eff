// A program on this machine whose stdin or stdout is a file, as when git makes or reads a pack.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newRunId } from '../../../packages/daemon/src/hosts/contract.ts';
import { LocalHost } from '../../../packages/daemon/src/hosts/local/host.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { Scratch } from '../../support/scratch.ts';

test.each([
  ['written', 'output', 'process.stdout.on("error", () => {}).write("pack")'],
  ['read', 'input', 'process.stdin.resume()'],
])('a program that exits with 0 has failed if its file cannot be %s', async (_, stream, script) => {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const files = { [stream]: join(scratch.home, 'missing/pack') };
  const command = { command: process.execPath, args: ['-e', script], cwd: scratch.home, env: scratch.env, files };
  const result = await new LocalHost(scratch.paths, systemClock).runProgram(newRunId(), command);
  expect(result).toMatchObject({ status: undefined, stderr: expect.stringContaining('ENOENT') });
});
