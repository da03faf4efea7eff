// What a worker says to end a turn on a task.
import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

const QUESTION = 'Shall I use Postgres or SQLite?';

async function onTask(fields = {}) {
  const team = await teamByHand({ alice: {}, bob: {} });
  await team.call('task_create', { title: 'Store the orders', assignee: 'alice', ...fields });
  const complete = () => team.world.worker('alice').call('task_update', { action: 'complete', summary: 'Stored' });
  return { ...team, complete };
}

test('a question wakes the lead and brings no reminder, and the task goes on after the answer', async () => {
  const { call, job, turn, begin, end, heard, inputOf, complete } = await onTask();
  await turn('alice', QUESTION);
  expect(await heard()).toEqual([QUESTION]);
  expect(inputOf('alice')).toBe('');
  expect((await call('task_list')).tasks).toMatchObject([{ waits_for: expect.stringContaining('lead') }]);

  await job('@alice SQLite');
  await begin('alice');
  await complete();
  await end('alice', 'It is SQLite now.');
  expect((await heard()).join('\n')).toMatch(/board is done[\s\S]*Stored/);
});

test("the instructions and the task's mail name one way to ask", async () => {
  const { world, inputOf } = await onTask();
  for (const text of [world.worker('alice').launch.instructions, inputOf('alice')]) {
    expect(/If you need a decision[^.]*\./.exec(text)?.[0]).toContain('final text');
  }
});

test.each([
  ['a statement', 'I have looked at the schema.'],
  ['a question mark in code', 'I wrote `order?.id` and\n```\nconst a = b ? c : d;\n```'],
])('%s brings a reminder, and comes to the lead with its next wake', async (_, text) => {
  const { world, turn, heard, inputOf } = await onTask();
  await turn('alice', text);
  expect(await heard()).toEqual([]);
  expect(inputOf('alice')).toContain('Reminder');
  await world.ask('send_message', { text: '@lead hello' });
  expect(await heard()).toEqual([text, '@lead hello']);
});

test('a question after the reminder wakes the lead, with what was said before it', async () => {
  const { turn, heard } = await onTask();
  await turn('alice', 'I have looked at the schema.');
  await turn('alice', QUESTION);
  expect(await heard()).toEqual(['I have looked at the schema.', QUESTION]);
});

test('a question is still open after a restart', async () => {
  const { world, turn, heard, inputOf } = await onTask();
  await turn('alice', QUESTION);
  await heard();
  await world.restart();
  expect([await heard(), inputOf('alice')]).toEqual([[], '']);
});

test.each([
  ['a question is passed on', 'Shall I drop the old table too?', true],
  ['a warning is passed on', 'The migration is irreversible.', true],
  ['a sign-off is not', 'Task t1 is done.', false],
])('after the hand-in, %s', async (_, text, comes) => {
  const { begin, end, heard, complete } = await onTask();
  await begin('alice');
  await complete();
  await end('alice', text);
  expect((await heard()).includes(text)).toBe(comes);
});

test("a reviewer's question reaches the lead", async () => {
  const { begin, end, turn, heard, inputOf, complete } = await onTask({ reviewer: 'bob' });
  await begin('alice');
  await complete();
  await end('alice', '');
  await turn('bob', 'Must it work offline?');
  expect([await heard(), inputOf('bob')]).toEqual([['Must it work offline?'], '']);
});

test('a question goes to the person who created the task', async () => {
  const { world, turn, toPerson } = await teamByHand({ alice: {} });
  await world.ask('task_create', { title: 'Store the orders' });
  await turn('alice', QUESTION);
  expect(await toPerson()).toEqual([QUESTION]);
});

test('a question goes to the worker that created the task', async () => {
  const { job, begin, end, turn, inputOf } = await teamByHand({ alice: {}, boss: {} });
  await job('@boss see to the orders');
  await (await begin('boss')).call('task_create', { title: 'Store the orders', assignee: 'alice' });
  await end('boss', 'I gave it to alice.');
  await turn('alice', QUESTION);
  expect([inputOf('boss'), inputOf('alice')]).toEqual([expect.stringContaining(QUESTION), '']);
});

test("a turn that takes in a reminder and the person's job speaks to the task's creator too", async () => {
  const { world, turn, heard, toPerson } = await onTask();
  await turn('alice', '');
  await world.ask('send_message', { text: '@alice how is it going?' });
  await turn('alice', QUESTION);
  expect([await heard(), await toPerson()]).toEqual([[QUESTION], [QUESTION]]);
});

test('what is added to the last task of a worker that gave its job away reaches it, and then the lead', async () => {
  const { world, job, turn, begin, end, heard, inputOf } = await teamByHand({ max: {}, alice: {} });
  await job('@max get the orders stored');
  await (await begin('max')).call('task_create', { title: 'Store the orders', assignee: 'alice' });
  await end('max', 'I have given it to alice.');
  await (await begin('alice')).call('task_update', { action: 'complete', summary: 'Stored' });
  await turn('max', 'The orders are stored.');
  await end('alice', 'The migration is irreversible.');
  await world.settle();
  expect(inputOf('max')).toContain('The migration is irreversible.');
  await turn('max', 'Mind that it cannot be undone.');
  expect(await heard()).toEqual([
    'I have given it to alice.',
    'The orders are stored.',
    expect.stringContaining('The board is done'),
    'Mind that it cannot be undone.',
  ]);
});

test("what a worker says after worker_idle has sent it back to a task that it completed reaches the task's creator", async () => {
  const options = { config: { gates: { worker_idle: 'lint' } } };
  const { world, call, turn, begin, end, heard } = await teamByHand({ alice: {} }, options);
  let runs = 0;
  world.scriptShell('lint', () => ({ passed: ++runs > 1 }));
  await call('task_create', { title: 'Store the orders' });
  await (await begin('alice')).call('task_update', { action: 'complete', summary: 'Stored' });
  await end('alice', 'Done.');
  await turn('alice', 'I had to switch one rule off.');
  expect(await heard()).toEqual(['I had to switch one rule off.', expect.stringContaining('The board is done')]);
});
