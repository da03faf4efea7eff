import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';

async function stoppedWithJobs() {
  const board = await boardOf({ alice: {}, bob: {} });
  const { world, lead, tell } = board;
  await world.ask('team_stop');
  for (const name of ['alice', 'bob']) await tell(name, { say: `from ${name}` });
  const reports = async () =>
    (await lead.call('inbox_read', { auto_ack: true })).messages.flatMap(({ from, text }) =>
      from === 'system' ? [] : text,
    );
  const isStopped = async () => (await world.ask('overview')).teams[0]?.stopped;
  return { ...board, reports, isStopped };
}

test('resuming one worker of a stopped team lets only that one go on, also after a restart', async () => {
  const { world, lead, reports, isStopped } = await stoppedWithJobs();
  await world.ask('worker_resume', { name: 'alice' });
  expect([await reports(), await isStopped()]).toEqual([['from alice'], true]);
  await lead.call('worker_add', { name: 'carol', task: 'go' });
  await world.restart();
  expect([await reports(), await isStopped()]).toEqual([[], true]);

  await world.ask('team_resume');
  expect([(await reports()).sort(), await isStopped()]).toEqual([['carol got: go', 'from bob'], false]);
});

test('stopping the team again halts the worker that was resumed', async () => {
  const { world, tell, reports } = await stoppedWithJobs();
  await world.ask('worker_resume', { name: 'alice' });
  await reports();
  await world.ask('team_stop');
  await tell('alice', { say: 'again' });
  expect(await reports()).toEqual([]);
});

test("lifting one pause leaves a worker's other pause in place", async () => {
  const { world, tell, wake } = await boardOf({ alice: { budget: { tokens: 100 } } });
  await tell('alice', { say: 'one' });
  await wake();
  await world.ask('worker_pause', { name: 'alice' });
  await tell('alice', { say: 'two' });
  await world.ask('budget_set', { worker: 'alice', budget: { tokens: 10_000 } });
  expect(world.mailOf('alice')).toHaveLength(1);
  await world.ask('worker_resume', { name: 'alice' });
  expect(await wake()).toContain('two');
});
