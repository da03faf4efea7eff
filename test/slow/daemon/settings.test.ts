import { expect, test } from 'vitest';
import { createTeam, readMail, script, testWorld, until } from '../../support/test-world.ts';

test('max_workers holds for simultaneous calls, and a removal makes room', async () => {
  const world = testWorld({ config: { max_workers: 2 } });
  const lead = await createTeam(await world.mcpLead());
  const results = await Promise.allSettled(['a', 'b', 'c'].map((name) => lead.call('worker_add', { name })));
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining('max_workers')]);
  await lead.call('worker_remove', { name: 'a' });
  expect(await lead.call('worker_add', { name: 'c' })).toMatchObject({ sessionState: 'running' });
});

test("default_models: the user's file, then the project's, then the environment, then the argument", async () => {
  const world = testWorld({ config: { default_models: { 'claude-code': 'of-user' } } });
  const lead = await createTeam(await world.mcpLead(), ['a']);
  world.configure({ default_models: { 'claude-code': 'of-project' } }, world.project);
  await lead.call('worker_add', { name: 'b' });
  const env = { TEAMD_DEFAULT_MODELS: '{claude-code: of-environment}' };
  const other = await createTeam(await world.mcpLead({ env }), ['c'], 'other');
  await other.call('worker_add', { name: 'd', model: 'of-argument' });
  expect(world.journal('start').map(({ model }) => model)).toEqual([
    'of-user',
    'of-project',
    'of-environment',
    'of-argument',
  ]);
});

test('default_adapter is used where a call names none', async () => {
  const world = testWorld({ config: { default_adapter: 'nonesuch' } });
  const lead = await createTeam(await world.mcpLead());
  await expect(lead.call('worker_add', { name: 'alice' })).rejects.toThrow('nonesuch');
  await lead.call('worker_add', { name: 'alice', adapter: 'claude-code' });
  world.configure({ default_adapter: 'claude' });
  await lead.call('worker_add', { name: 'bob' });
  expect((await lead.call('worker_list')).workers.map(({ adapter }) => adapter)).toEqual([
    'claude-code',
    'claude-code',
  ]);
});

test('batch_window_ms gathers mail into one wake', async () => {
  const world = testWorld({ config: { batch_window_ms: 2000 } });
  const lead = await createTeam(await world.claudeLead());
  await lead.endTurn();
  await until('one waiter', () => lead.runningHooks.length === 1);
  for (const text of ['@lead one', '@lead two']) await world.ask('send_message', { text });
  await lead.untilMail();
  expect(lead.pushes).toMatchObject([{ via: 'wake', mail: [{ text: '@lead one' }, { text: '@lead two' }] }]);
});

test.each([
  [true, ['@bob psst', 'done']],
  [false, ['done']],
])("lead_sees_all %s: the lead's next delivery is %j", async (lead_sees_all, expected) => {
  const world = testWorld({ config: { lead_sees_all } });
  const lead = await createTeam(await world.claudeLead(), ['alice', 'bob']);
  const steps = script({ gate: 'start' }, { send: '@bob psst', no_reply: true }, { gate: 'end' }, { say: 'done' });
  await lead.call('send_message', { text: `@alice ${steps}` });
  await lead.endTurn();
  world.openGate('start');
  await world.untilAtGate('alice', 2);
  expect(await world.events('mail.handed', { member: 'lead' })).toEqual([]);
  world.openGate('end');
  await lead.untilMail('done');
  expect(lead.pushes.map(({ mail }) => mail.map(({ text }) => text))).toEqual([expected]);
});

test('a broken config file is named with its line, and costs neither mail nor other projects', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const file = world.configure('lead_sees_all: false\nmax_workers: many\n', world.project);
  await expect(lead.call('worker_add', { name: 'bob' })).rejects.toThrow(`${file}, line 2: max_workers must be`);

  await lead.call('send_message', { text: '@alice hi' });
  expect(await readMail(lead)).toMatchObject([{ from: 'alice' }]);
  await createTeam(await world.mcpLead({ cwd: world.addProject('other') }), ['carol']);
  world.configure('max_workers: 2', world.project);
  expect(await lead.call('worker_add', { name: 'bob' })).toMatchObject({ mode: 'create' });
});
