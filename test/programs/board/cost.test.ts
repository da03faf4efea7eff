import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/board.ts';
import { readMail, script, untilEnded } from '../../support/test-world.ts';

/** What the fake uses in one turn. */
const TURN = { tokens: 120, usd: 0.01 };

test('gathered answers come together, a failure among them, and an approval is not held', async () => {
  const { world, lead } = await boardOf({ a: {}, b: {}, c: {}, d: {} });
  const ask = (name, ...steps) => lead.call('send_message', { text: `@${name} ${script(...steps)}`, gather: true });
  await ask('a', { gate: 'go' }, { approval: 'make' }, { say: 'from a' });
  await ask('b', { send: '@lead from b' });
  await ask('c', { fail: 'api' });
  await ask('d', { say: 'from d' });
  await world.untilEvent('turn.ended', {}, 3);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
  world.openGate('go');
  const [approval, ...others] = await readMail(lead);
  expect([approval.kind, others]).toEqual(['approval', []]);
  await lead.call('approval_answer', { id: approval.id, decision: 'allow' });
  expect((await readMail(lead)).map(({ from }) => from).sort()).toEqual(['a', 'b', 'd', 'system']);
});

test('a late worker does not hold the others for ever', async () => {
  const { world, lead, wake } = await boardOf({ quick: {}, slow: {} }, { config: { stall_notice_s: 2 } });
  await lead.call('send_message', { text: `@slow ${script({ approval: 'make' }, { say: 'late' })}`, gather: true });
  const [approval] = await readMail(lead);
  await lead.call('send_message', { text: `@quick ${script({ say: 'early' })}`, gather: true });
  await world.untilEvent('message.stored', { from: 'quick' });
  await lead.call('inbox_read', { auto_ack: true });
  expect(await wake()).toMatch(/early[\s\S]*answering later: slow/);
  await lead.call('approval_answer', { id: approval.id, decision: 'allow' });
  expect(await wake()).toBe('late');
});

test('usage adds up for each worker, task and team, across restarts and removals', async () => {
  const { world, lead, create, tell, wake } = await boardOf({ alice: {}, bob: {} });
  await create(quick('a', { assignee: 'alice' }));
  await wake();
  await world.teamd('restart');
  for (const name of ['alice', 'bob']) {
    await tell(name, { say: 'ok' });
    await wake();
  }
  await lead.call('worker_remove', { name: 'bob' });
  const times = (count) => ({ tokens: TURN.tokens * count, usd: TURN.usd * count });
  expect(await lead.call('worker_list')).toMatchObject({ usage: times(3), workers: [{ usage: times(2) }] });
  const [team] = JSON.parse((await world.teamd('usage', '--json')).stdout).teams;
  expect(team).toMatchObject({
    usage: times(3),
    workers: [{ usage: times(2) }, { usage: times(1) }],
    tasks: [{ usage: times(1) }],
  });
  expect((await world.teamd('usage')).stdout).toMatch(/^t +360 tokens +\$0\.03$/m);
});

test("a worker's budget warns at 80%, pauses at 100% with one notice, and goes on when the person raises it", async () => {
  const { world, lead, tell, wake } = await boardOf({ alice: { budget: { tokens: 140 } } });
  await tell('alice', { say: 'one' });
  expect(await wake()).toMatch(/over 80% of its budget: 120 of 140 tokens[\s\S]*one/);
  await tell('alice', { say: 'two' });
  await world.untilEvent('turn.ended', {}, 2);
  expect(await wake()).toMatch(/alice has spent its budget.*teamd budget alice[\s\S]*two/);
  expect((await tell('alice', { say: 'three' })).hint).toContain('Paused');
  await world.teamd('restart');
  expect((await lead.call('worker_list')).workers).toMatchObject([{ activity: 'paused' }]);
  expect((await world.teamd('budget', 'alice', '--tokens', '200')).stdout).toContain('Paused at a budget: alice');
  expect(world.mailOf('alice')).toHaveLength(2);
  await world.teamd('budget', 'alice', '--tokens', '10,000');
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
  world.openGate('go');
  await untilEnded(pid);
  expect(await statuses()).toEqual(['completed', 'pending']);
  world.openGate('after');
  await world.teamd('budget', '--clear');
  await world.untilEvent('message.stored', { from: 'bob' });
  await world.untilEvent('task.changed', { id: 't2', what: 'completed' });
  expect(await world.events('budget.changed', { level: 'spent' })).toHaveLength(1);
});

test('a dollar budget is refused for a vendor that reports no dollars', async () => {
  const prepare = (world) => world.write(join(world.bin, 'codex'), '#!/bin/sh\n', 0o755);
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
  await world.teamd('restart');
  expect(await wake()).toBe('alice went on');
  const [paused, resumed] = [(await world.events('worker.paused'))[0], (await world.events('worker.resumed'))[0]];
  expect(resumed.at >= paused.data.until).toBe(true);
  expect((await lead.call('worker_list')).workers).toMatchObject([{ activity: 'idle' }]);
});
