import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/core/board.ts';
import { script } from '../../support/core/test-world.ts';

/** What a scripted worker uses in one turn. */
const TURN = { tokens: 120, usd: 0.01 };

test('usage adds up for each worker, task and team, across restarts and removals', async () => {
  const { world, lead, create, tell, wake } = await boardOf({ alice: {}, bob: {} });
  await create(quick('a', { assignee: 'alice' }));
  await wake();
  await world.restart();
  for (const name of ['alice', 'bob']) {
    await tell(name, { say: 'ok' });
    await wake();
  }
  await lead.call('worker_remove', { name: 'bob' });
  const times = (count) => ({ tokens: TURN.tokens * count, usd: TURN.usd * count });
  expect(await lead.call('worker_list')).toMatchObject({ usage: times(3), workers: [{ usage: times(2) }] });
  const [team] = (await world.ask('usage')).teams;
  expect(team).toMatchObject({
    usage: times(3),
    workers: [{ usage: times(2) }, { usage: times(1) }],
    tasks: [{ usage: times(1) }],
  });
});

test("a worker's budget warns at 80%, pauses at 100% with one notice, and goes on when the person raises it", async () => {
  const { world, lead, tell, wake } = await boardOf({ alice: { budget: { tokens: 140 } } });
  await tell('alice', { say: 'one' });
  expect(await wake()).toMatch(/over 80% of its budget: 120 of 140 tokens[\s\S]*one/);
  await tell('alice', { say: 'two' });
  await world.untilEvent('turn.ended', {}, 2);
  expect(await wake()).toMatch(/alice has spent its budget.*teamd budget alice[\s\S]*two/);
  expect((await tell('alice', { say: 'three' })).hint).toContain('Paused');
  await world.restart();
  expect((await lead.call('worker_list')).workers).toMatchObject([{ activity: 'paused' }]);
  expect((await world.ask('budget_set', { worker: 'alice', budget: { tokens: 200 } })).paused).toEqual(['alice']);
  expect(world.mailOf('alice')).toHaveLength(2);
  await world.ask('budget_set', { worker: 'alice', budget: { tokens: 10_000 } });
  expect(await wake()).toBe('three');
});

test("a team's budget stops a running turn and the board, and both go on", async () => {
  const { world, lead, create, wake, statuses } = await boardOf({ alice: {}, bob: {} });
  await lead.call('team_create', { name: 't', budget: { usd: 0.01 } });
  await lead.call('send_message', {
    text: `@bob ${script({ gate: 'go' }, { gate: 'after' }, { say: 'bob is done' })}`,
  });
  await world.untilAtGate('bob');
  await create(quick('a'), quick('b', { depends_on: ['a'] }));
  await world.untilEvent('turn.ended');
  expect(await wake()).toContain('The team "t" has spent its budget ($0.01 of $0.01)');
  const { pid } = world.journal('start', 'bob')[0];
  await world.openGate('go');
  expect(world.isAlive(pid)).toBe(false);
  expect(await statuses()).toEqual(['completed', 'pending']);
  await world.openGate('after');
  await world.ask('budget_set', { budget: {}, clear: true });
  await world.untilEvent('message.stored', { from: 'bob' });
  await world.untilEvent('task.changed', { id: 't2', what: 'completed' });
  expect(await world.events('budget.changed', { level: 'spent' })).toHaveLength(1);
});

test('a dollar budget is refused for a vendor that reports no dollars', async () => {
  const prepare = (world) => world.addCli('codex');
  const { lead } = await boardOf({}, { prepare });
  const refused = (args) =>
    expect(lead.call('worker_add', { name: 'a', ...args })).rejects.toThrow(/codex reports none/);
  await refused({ adapter: 'codex', budget: { usd: 1 } });
  await refused({ fallback: 'codex', budget: { usd: 1 } });
  await lead.call('team_create', { name: 't', budget: { usd: 1 } });
  await refused({ adapter: 'codex' });
});

test('a worker goes on by itself when its usage limit resets, also under a new daemon', async () => {
  const { world, lead, tell, wake } = await boardOf({ alice: {} });
  await tell('alice', { fail: 'usage_limit', resetsInS: 4 });
  expect(await wake()).toMatch(/usage limit that resets at \d{4}-[\s\S]*goes on by itself/);
  await world.restart();
  expect(await wake()).toBe('alice went on');
  const [paused, resumed] = [(await world.events('worker.paused'))[0], (await world.events('worker.resumed'))[0]];
  expect(resumed.at >= paused.data.until).toBe(true);
  expect((await lead.call('worker_list')).workers).toMatchObject([{ activity: 'idle' }]);
});
