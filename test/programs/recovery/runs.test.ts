import { spawn } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readProcess } from '@teamd/shared/process-identity';
import { expect, test } from 'vitest';
import { newRunId } from '../../../packages/daemon/src/hosts/contract.ts';
import { endRecordedRuns, openRun } from '../../../packages/daemon/src/hosts/local/runs.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { isAlive, testWorld } from '../../support/test-world.ts';

const FOREVER = 'setInterval(() => {}, 1e6)';

/** Starts an agent that starts one child, and resolves when both run. */
async function startFamily(world, { child = FOREVER, options = {}, marked = true, file = 'child.cjs' }) {
  const program = world.write(join(world.root, file), `${child}; console.log(JSON.stringify({ pid: process.pid }))`);
  const code = `${FOREVER}; require('node:child_process')
    .spawn(process.execPath, [${JSON.stringify(program)}], { stdio: 'inherit', ...${JSON.stringify(options)} })`;
  const run = openRun(world.paths, newRunId(), systemClock);
  const env = marked ? { TEAMD_WORKER: run.mark } : {};
  const agent = run.spawn({ command: process.execPath, args: ['-e', code], cwd: world.root, env });
  world.track(agent.pid);
  const { pid } = await new Promise((resolve) => agent.onMessage(resolve));
  world.track(pid);
  return { run, agent, child: pid };
}

test('ending a run ends its process, removes its private folder, and leaves other runs alone', async () => {
  const world = testWorld();
  const [one, other] = await Promise.all([startFamily(world, {}), startFamily(world, { file: 'other.cjs' })]);
  expect(statSync(one.run.folder).mode & 0o777).toBe(0o700);

  await Promise.all([one.run.end(), one.run.end()]);
  await one.run.end();

  expect(await one.agent.exited).toBe('signal SIGTERM');
  expect([one.child, other.agent.pid, other.child].map(isAlive)).toEqual([false, true, true]);
  expect(readdirSync(world.paths.runs)).toEqual([other.run.mark]);
  expect(() => one.run.spawn({ command: process.execPath, args: [], cwd: world.root, env: {} })).toThrow('stopped');
});

test('a child that has left the group, dropped the mark and ignores SIGTERM is still ended', async () => {
  const { run, child } = await startFamily(testWorld(), {
    child: `process.on('SIGTERM', () => {}); ${FOREVER}`,
    options: { detached: true, env: {} },
  });
  await run.end();
  expect(isAlive(child)).toBe(false);
});

test.each([
  ['its mark', { detached: true }],
  ['its process group', { env: {} }],
])('an orphan is found by %s', async (_, options) => {
  const { run, agent, child } = await startFamily(testWorld(), { options });
  process.kill(agent.pid, 'SIGKILL');
  await agent.exited;
  expect(isAlive(child)).toBe(true);
  await run.end();
  expect(isAlive(child)).toBe(false);
});

test('a daemon that the run started is spared', async () => {
  const { run, agent, child } = await startFamily(testWorld(), {
    file: 'daemon.cjs',
    options: { detached: true, env: {} },
  });
  await run.end();
  expect([agent.pid, child].map(isAlive)).toEqual([false, true]);
});

test('a run whose program is missing says so, and ends', async () => {
  const world = testWorld();
  const run = openRun(world.paths, newRunId(), systemClock);
  const agent = run.spawn({ command: join(world.root, 'missing'), args: [], cwd: world.root, env: {} });
  expect(await agent.exited).toContain('ENOENT');
  await run.end();
  expect(existsSync(run.folder)).toBe(false);
});

test('recorded runs are ended by their record alone, and a reused pid is not signalled', async () => {
  const world = testWorld();
  const { agent, child } = await startFamily(world, { marked: false });
  const stranger = spawn(process.execPath, ['-e', FOREVER], { detached: true, stdio: 'ignore', env: {} });
  world.track(stranger.pid);
  const earlierHolder = { pid: stranger.pid, startTime: readProcess(process.pid).startTime };
  world.write(join(world.paths.runs, 'old/processes.jsonl'), `${JSON.stringify(earlierHolder)}\n{"pid":`);

  await endRecordedRuns(world.paths, systemClock);

  expect([agent.pid, child, stranger.pid].map(isAlive)).toEqual([false, false, true]);
  expect(readdirSync(world.paths.runs)).toEqual([]);
});
