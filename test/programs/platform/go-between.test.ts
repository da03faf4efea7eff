// Where there is no shell, as on Windows, Node stands between the daemon and the relay that starts it.
import { once } from 'node:events';
import { goBetween } from '@teamd/shared/client/daemon-program';
import { ancestorPids } from '@teamd/shared/process-identity';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';

function start(script: string) {
  const [command, ...args] = goBetween(process.execPath, undefined);
  return execa(command, [...args, process.execPath, '-e', script], { reject: false, buffer: false });
}

test('what it starts can report, and then lives on outside the tree of its starter', async () => {
  const between = start('console.log(process.pid); setInterval(() => {}, 1e6)');
  const pid = Number(String(await once(between.stdout, 'data')));
  onTestFinished(() => void process.kill(pid));
  expect(ancestorPids(pid)).toContain(process.pid);
  between.kill('SIGKILL');
  await once(between, 'exit');
  expect(process.kill(pid, 0)).toBe(true);
  expect(ancestorPids(pid)).not.toContain(process.pid);
});

test('it ends with the status of a daemon that does not start', async () => {
  expect((await start('process.exit(3)')).exitCode).toBe(3);
});
