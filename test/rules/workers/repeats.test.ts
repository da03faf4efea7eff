import { expect, test } from 'vitest';
import { boardOf, quick, task } from '../../support/core/board.ts';
import { script } from '../../support/core/test-world.ts';

const times = (count: number, steps) => Array.from({ length: count }, (_, round) => steps(round)).flat();
const failing = () => ({ work: '1 test failed' });
const callsOf = async (world) => (await world.events('step.tool_result')).length;

test('the 25th call with one result pauses a worker with one notice, and a message takes up its job', async () => {
  const { world, lead, tell, wake } = await boardOf({ ann: {} });
  const { message } = await tell('ann', ...times(30, failing), { say: 'Gave up' });
  expect(await wake()).toMatch(
    /^\[SYSTEM\] Paused at max_repeats: ann has made one call 25 times with one result.*\nThe call: "Bash work". The result: "1 test failed"$/,
  );
  expect(world.workerProcesses()).toEqual([]);

  await world.restart();
  await world.clock.advance(3_600_000);
  expect([await callsOf(world), (await lead.call('inbox_read')).messages]).toEqual([25, []]);
  expect((await lead.call('worker_list')).workers[0].activity).toBe('paused');
  expect((await world.ask('why', { id: message.id })).recipients[0].waiting).toContain('paused at max_repeats');

  await lead.call('send_message', { text: `@ann ${script({ say: 'Read the log' })}` });
  await wake();
  expect((await world.ask('why', { id: message.id })).recipients[0].state).toBe('answered');
  expect(world.mailOf('ann').at(-1).text).toContain('Try something else');
});

test('a loop of two calls is paused too', async () => {
  const { world, tell, wake } = await boardOf({ ann: {} }, { config: { max_repeats: 5 } });
  await tell('ann', ...times(20, () => [{ work: 'slept' }, { work: 'not yet' }]));
  expect(await wake()).toContain('Paused at max_repeats');
  expect(await callsOf(world)).toBe(10);
});

test.each([
  ['edits between equal results', (round) => [{ write: 'a.txt', text: `try ${round}` }, failing()]],
  ['one command with changing results', (round) => ({ work: `${round} tests failed` })],
])('%s go on', async (_, steps) => {
  const { tell, wake } = await boardOf({ ann: {} }, { config: { max_repeats: 3 } });
  await tell('ann', ...times(10, steps), { say: 'Done at last' });
  expect(await wake()).toBe('Done at last');
});

test('each job is counted by itself', async () => {
  const { tell, wake } = await boardOf({ ann: {} }, { config: { max_repeats: 3 } });
  for (const job of ['one', 'two', 'three']) {
    await tell('ann', failing(), failing(), { say: job });
    expect(await wake()).toBe(job);
  }
});

test('a task shows the pause, and teamd resume goes on with it', async () => {
  const { world, lead, create, wake } = await boardOf({ ann: {} }, { config: { max_repeats: 3 } });
  await create(task('Loop', [...times(3, failing), { complete: 'Out of it' }]));
  expect(await wake()).toMatch(/^\[SYSTEM\] Paused at max_repeats.*\n.*$/);
  expect((await lead.call('task_list')).tasks[0].waits_for).toBe('ann, who is paused at max_repeats');
  await world.ask('worker_resume', { name: 'ann' });
  expect(await wake()).toContain('Out of it');
});

test('a worker whose task is cancelled is free for the next', async () => {
  const { world, create, update, wake, until } = await boardOf({ ann: {} }, { config: { max_repeats: 3 } });
  await create(task('Loop', times(3, failing)), quick('Next'));
  await wake();
  await update('t1', 'cancel');
  await until('t2', 'completed');
  expect(await world.events('worker.resumed')).toMatchObject([{ data: { why: 'repeats' } }]);
});

test('a one-off agent is stopped, and its call fails with the cause', async () => {
  const { world, lead } = await boardOf({}, { config: { max_repeats: 3 } });
  const run = lead.call('run_agent', { agent: 'general', cwd: world.project, prompt: script(...times(9, failing)) });
  expect(await world.during(run)).toMatchObject({ status: 'error', error: expect.stringContaining('max_repeats') });
});
