import { expect, test } from 'vitest';
import { script, testWorld, until } from '../../support/test-world.ts';

test('wait outlasts a daemon that is killed, gives the next one the environment, and exits 0 when the work is done', async () => {
  const world = testWorld();
  await world.teamd('start');
  await world.ask('team_create', { name: 't' });
  await world.ask('worker_add', { name: 'ann' });
  await world.ask('task_create', { title: 'one', body: script({ gate: 'go' }, { complete: 'Made it' }) });
  const { output, ended } = world.spawn(['wait']);
  await world.untilAtGate('ann');
  await until('a line of progress', () => output.stdout.includes('0 of 1 task completed. At work: ann (t1).'));

  process.kill(world.daemonPid(), 'SIGKILL');
  await world.untilJournal('start', 'ann', 2);
  world.openGate('go');
  const { status, stdout, stderr } = await ended;
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/The daemon has gone.*The team "t" is done\. 1 task completed\./s);
});
