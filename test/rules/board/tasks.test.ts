import { expect, test } from 'vitest';
import { boardOf, quick, task } from '../../support/core/board.ts';
import { script } from '../../support/core/test-world.ts';

test('a graph runs in order, passes summaries on, and wakes the lead once with all of them', async () => {
  const { world, lead, create, wake, statuses } = await boardOf({ alice: {}, bob: {}, reader: { role: 'explore' } });
  const created = await create(
    quick('ship', { depends_on: ['api', 'Write the page'] }),
    quick('Write the API', { key: 'api', depends_on: ['survey'] }),
    quick('Write the page', { depends_on: ['survey'] }),
    quick('survey', { role: 'explore' }),
  );
  expect(created).toMatchObject({ gates: [], hint: expect.stringContaining('No gate applies') });
  expect(created.tasks[0]).toEqual({
    id: 't1',
    title: 'ship',
    status: 'pending',
    assignee: null,
    blocked_by: ['t2', 't3'],
  });

  const report = await wake();
  expect(report).toMatch(/board is done[\s\S]*ship is done[\s\S]*API is done[\s\S]*page is done[\s\S]*survey is done/);
  expect(await statuses()).toEqual(Array(4).fill('completed'));
  expect(await world.events('message.stored', { to: 'lead' })).toHaveLength(1);
  expect(world.mailOf('reader').map((mail) => mail.task)).toEqual(['t4']);
  const last = [...world.mailOf('alice'), ...world.mailOf('bob')].find((mail) => mail.task === 't1');
  expect(last.text).toMatch(/API is done[\s\S]*page is done/);
  expect((await lead.call('task_list', { assignee: 'reader' })).tasks).toMatchObject([{ summary: 'survey is done' }]);
});

test('a wrong graph or edit is refused whole, and the lead hears at once what cannot run', async () => {
  const { lead, create, update, statuses } = await boardOf({});
  const refused = (call, pattern) => expect(call).rejects.toThrow(pattern);
  await refused(
    create({ title: 'a', depends_on: ['b'] }, { title: 'b', depends_on: ['a'] }),
    /cycle: "a" needs "b" needs "a"/,
  );
  await refused(create({ title: 'a' }, { title: 'b', depends_on: ['t9'] }), /Unknown dependency "t9"/);
  await refused(create({ title: 'a' }, { title: 'a' }, { title: 'b', depends_on: ['a'] }), /own `key`/);
  await refused(create({ title: 'a', assignee: 'nobody' }), /no worker "nobody"/);
  await refused(create({ title: 'a', body: 'x'.repeat(1024 * 1024 + 1) }), /1 MiB/);
  await refused(lead.call('task_create', { body: 'no title' }), /`title`/);
  expect(await statuses()).toEqual([]);

  expect((await lead.call('task_create', { title: 'a' })).hint).toContain('t1 needs a worker that may edit');
  await lead.call('task_create', { title: 'b', depends_on: ['t1'] });
  await refused(update('t1', 'edit', { depends_on: ['t2'] }), /cycle/);
  await refused(update('t1', 'cancel', { body: 'x' }), /cancel takes no `body`/);
  await refused(update('t2', 'claim'), /waits for t1/);
  await update('t2', 'edit', { depends_on: [], body: 'new' });
  expect((await lead.call('task_list', { id: 't2' })).tasks).toMatchObject([{ blocked_by: [], body: 'new' }]);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
});

test('of simultaneous claims exactly one wins', async () => {
  const names = ['a', 'b', 'c'];
  const { world, create, tell } = await boardOf(Object.fromEntries(names.map((name) => [name, {}])));
  for (const name of names)
    await tell(name, { gate: 'go' }, { tool: 'task_update', args: { id: 't1', action: 'claim' } }, { gate: 'end' });
  await create({ title: 'only', body: 'details' });
  await world.openGate('go');
  for (const name of names) await world.untilJournal('tool', name);
  const results = world.journal('tool');
  expect(results.flatMap(({ result }) => result?.task.body ?? [])).toEqual(['details']);
  expect(results.filter(({ error }) => error?.includes('cannot be claimed'))).toHaveLength(2);
});

test('a worker that stops with its task open is reminded once, and then the lead is told', async () => {
  const { world, create, wake, tell } = await boardOf({ alice: {} });
  await create(task('chore', [{ say: 'I think that is all' }]));
  expect(await wake()).toMatch(/alice has stopped with t1 "chore" open/);
  expect(world.mailOf('alice').map(({ text }) => text.includes('Reminder'))).toEqual([false, true]);
  await tell('alice', { complete: 'now it is' }, { say: 'sorry' });
  await world.untilEvent('message.stored', { to: 'lead' }, 3);
  expect(await wake()).toMatch(/sorry[\s\S]*now it is/);
});

test('a worker that waits for a teammate, the lead or its own command is not reminded', async () => {
  const { world, create, wake, tell } = await boardOf({ a: {}, b: {}, c: {}, helper: {} });
  await create(
    task('peer', [{ send: `@helper ${script({ gate: 'answer' }, { send: `@a ${script({ complete: 'ok' })}` })}` }], {
      assignee: 'a',
    }),
    task('question', [{ send: '@lead which one?' }], { assignee: 'b' }),
    task('build', [{ background: 'built', afterwards: [{ complete: 'ok' }] }], { assignee: 'c' }),
  );
  expect(await wake()).toBe('@lead which one?');
  for (const member of ['a', 'b', 'c']) await world.untilEvent('turn.ended', { member });
  await world.openGate('answer');
  await world.openGate('built');
  await tell('b', { complete: 'ok' });
  await world.untilEvent('task.changed', { what: 'completed' }, 3);
  expect(await world.events('task.changed', { what: 'reminded' })).toEqual([]);
});

test('a worker is reminded once its command has ended, if that starts no turn', async () => {
  const { world, create, until } = await boardOf({ alice: {} });
  await create(task('build', [{ background: 'built', afterwards: null }]));
  await world.untilEvent('turn.ended');
  expect(await world.events('task.changed', { what: 'reminded' })).toEqual([]);
  await world.openGate('built');
  expect(await until('t1', 'reminded')).toMatchObject({ member: 'alice' });
});

test('the task of a removed or dead worker goes to another, with what is known', async () => {
  const crashing = { env: { FAKE_CLAUDE_ON_TURN: JSON.stringify([{ crash: 'boom' }]) } };
  const { world, lead, create, until } = await boardOf({ first: {}, second: crashing, third: {} });
  await create(task('job', [{ gate: 'go' }, { complete: 'done' }], { assignee: 'first' }));
  await world.untilAtGate('first');
  await lead.call('worker_remove', { name: 'first' });
  await world.openGate('go');
  expect(await until('t1', 'completed')).toMatchObject({ member: 'third' });
  expect(world.mailOf('third')[0].text).toMatch(/first had it, and is removed[\s\S]*second had it, and is dead/);
});

test('a task that every worker gives back comes to the lead', async () => {
  const { create, wake } = await boardOf({ a: {}, b: {} });
  await create(task('hard', [{ tool: 'task_update', args: { action: 'requeue', summary: 'no database here' } }]));
  expect(await wake()).toMatch(/Nothing more can run: t1 needs another worker.*no database here/);
});

test('cancelling stops the turn, withdraws unread mail and names the dependents', async () => {
  const { world, lead, create, update, tell, wake } = await boardOf({ alice: {} });
  await create(
    task('a', [{ command: true }, { gate: 'go' }]),
    quick('b', { depends_on: ['a'] }),
    quick('c', { depends_on: ['b'] }),
  );
  await world.untilAtGate('alice');
  await lead.call('send_message', { text: '@alice about that task', task_id: 't1' });
  await world.untilJournal('queued', 'alice', 2);
  const cancelled = await update('t1', 'cancel');
  expect(cancelled).toMatchObject({ task: { status: 'cancelled' }, affected: ['t2', 't3'] });
  expect(cancelled.hint).toContain('t2 waits for t1 (cancelled)');
  await world.untilEvent('turn.ended', { outcome: 'interrupted' });
  await expect(update('t1', 'requeue')).rejects.toThrow(/cancelled/);

  await world.openGate('go');
  await tell('alice', { say: 'next' });
  expect(await wake()).toContain('next');
  const seen = world.mailOf('alice').map(({ text }) => text);
  expect(seen.join()).toContain('lead cancelled t1');
  expect(seen.join()).not.toContain('about that task');
  expect(world.isAlive(world.journal('command')[0].commandPid)).toBe(false);
});

test('a reviewer rejects with a reason and then approves, and only the reviewer or the lead may', async () => {
  const { world, create, tell, until, update, errors, statuses, wake } = await boardOf({ alice: {}, rita: {} });
  const review = (action, summary) => ({ tool: 'task_update', args: { id: 't1', action, summary } });
  await tell('rita', { gate: 'one' }, review('reject', 'no tests'), { gate: 'two' }, review('approve'));
  await create(
    task('a', [{ complete: 'written' }, review('approve')], { reviewer: 'rita' }),
    quick('b', { depends_on: ['a'], assignee: 'alice', reviewer: 'lead' }),
  );
  await world.untilEvent('turn.ended', { member: 'alice' });
  expect(await statuses()).toEqual(['in_review', 'pending']);
  expect(errors('alice')).toEqual([expect.stringContaining('Only its reviewer')]);
  await world.openGate('one');
  await until('t1', 'submitted', 2);
  expect(world.mailOf('alice')[1].text).toContain('rita rejected it: "no tests"');
  await world.openGate('two');
  await until('t2', 'submitted');
  expect(await wake()).toMatch(/Review t2 "b" by alice[\s\S]*Completed: t1/);
  expect((await update('t2', 'approve')).task.status).toBe('completed');
});

test('a worker that creates a task gets its completion as mail', async () => {
  const { world, tell } = await boardOf({ boss: {}, alice: {} });
  await tell('boss', { tool: 'task_create', args: quick('sub', { assignee: 'alice' }) }, { say: 'delegated' });
  expect((await world.untilJournal('input', 'boss', 2)).text).toContain('Completed: t1 "sub" by alice: "sub is done"');
});

test('tasks whose files overlap take turns, and two workers that edit one file are both told', async () => {
  const { world, create, tell, statuses, until } = await boardOf({ a: {}, b: {}, c: {} });
  const slow = (title, files, ...steps) => task(title, [...steps, { gate: 'go' }, { complete: 'ok' }], { files });
  await create(
    slow('one', ['src/'], { write: 'notes.txt', text: '1' }),
    slow('two', ['./src/**/*.ts']),
    slow('three', ['docs/a.md']),
  );
  await world.untilAtGate('a');
  expect(await statuses()).toEqual(['in_progress', 'pending', 'in_progress']);
  await tell('c', { write: 'notes.txt', text: '2' }, { write: 'notes.txt', text: '3' }, { work: 'ok' });
  await world.untilEvent('mail.seen', { member: 'c' }, 2);
  await world.openGate('go');
  await until('t2', 'completed');
  const warnings = (name) =>
    world.mailOf(name).flatMap(({ text }) => /\w+ has also edited "notes.txt"/.exec(text) ?? []);
  expect([warnings('a'), warnings('c')]).toEqual([
    ['c has also edited "notes.txt"'],
    ['a has also edited "notes.txt"'],
  ]);
});

test('a worker that the person interrupts is not reminded of its task until it is written to', async () => {
  const { world, lead, create, tell, until, wake } = await boardOf({ alice: {} });
  await create(task('a', [{ gate: 'never' }]));
  await world.untilAtGate('alice');
  await world.ask('worker_interrupt', { name: 'alice' });
  await world.untilEvent('turn.ended', { outcome: 'interrupted' });
  expect((await lead.call('worker_list')).workers).toMatchObject([{ activity: 'idle' }]);
  expect(await world.events('task.changed', { what: 'reminded' })).toEqual([]);

  await tell('alice', { say: 'Still here' });
  expect(await wake()).toMatch(/The user interrupted alice.*t1[\s\S]*Still here/);
  await until('t1', 'reminded');
});
