import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/core/board.ts';
import { script } from '../../support/core/test-world.ts';

const HOUR_MS = 3_600_000;
const held = (world) => world.holds.filter(({ aborted }) => !aborted).length;

test('the machine is held awake for a turn and for its gate, and let go when the work has ended', async () => {
  const { world, create } = await boardOf({ ann: {} }, { config: { gates: { task_completed: 'check' } } });
  world.scriptShell('check', () =>
    world.untilGateOpens('checked').then(() => ({ passed: true, ending: 'status 0', output: '' })),
  );
  await world.clock.advance(60_000);
  expect(world.holds).toEqual([]);

  await create(task('Long', [{ gate: 'go' }, { complete: 'Done' }]));
  await world.clock.advance(120_000);
  expect(held(world)).toBe(1);
  await world.openGate('go');
  await world.clock.advance(120_000);
  expect([held(world), world.journal('result').length]).toEqual([1, 1]);
  await world.openGate('checked');
  await world.clock.advance(30_000);
  expect([held(world), world.holds.length]).toEqual([0, 1]);
});

test.each([
  ['a usage limit that resets in an hour', [{ fail: 'usage_limit', resetsInS: 3_600 }], {}, 1],
  ['one that resets in two days', [{ fail: 'usage_limit', resetsInS: 172_800 }], {}, 0],
  ['a server that was left running', [{ background: 'serve' }, { say: 'Serving' }], {}, 0],
  ['a turn, with keep_awake off', [{ gate: 'go' }], { keep_awake: false }, 0],
])('holds for %s', async (_, steps, config, holds) => {
  const { world, tell } = await boardOf({ ann: {} }, { config });
  await tell('ann', ...steps);
  await world.clock.advance(300_000);
  expect(held(world)).toBe(holds);
});

test('a gate that waits for the person lets the machine sleep, until it is accepted', async () => {
  const prepare = (world) =>
    Object.assign(world.host, { sandbox: { obstacle: { detail: 'None.', fix: 'Install one.' } } });
  const { world, create } = await boardOf({ ann: {} }, { config: { gates: { task_completed: 'check' } }, prepare });
  world.scriptShell('check', () => world.untilGateOpens('checked').then(() => ({ passed: true })));
  await create(task('Short', [{ complete: 'Done' }]));
  await world.clock.advance(120_000);
  expect(held(world)).toBe(0);
  await world.ask('gates_accept', { gates: {}, without_sandbox: true });
  await world.clock.advance(2_000);
  expect(held(world)).toBe(1);
  await world.openGate('checked');
});

test('a paused team lets the machine sleep', async () => {
  const { world, tell } = await boardOf({ ann: {} });
  await tell('ann', { gate: 'go' });
  await world.clock.advance(60_000);
  await world.ask('team_stop');
  await world.clock.advance(30_000);
  expect([held(world), world.holds.length]).toEqual([0, 1]);
});

test('a sleep does not end a gather, whose time runs on afterwards', async () => {
  const { world, lead, wake } = await boardOf({ ann: {}, ben: { env: { FAKE_CLAUDE_ON_MAIL: '[{"gate":"go"}]' } } });
  await lead.call('send_message', { text: `@all ${script({ say: 'Here' })}`, gather: true });
  await world.clock.advance(100_000);
  world.clock.jump(8 * HOUR_MS);
  await world.clock.advance(780_000);
  expect(JSON.stringify(await lead.call('inbox_read'))).not.toContain('answers so far');
  expect(await wake()).toContain('These are the answers so far');
});

test("a sleep does not end a member's claim", async () => {
  const { world, lead, create, wake } = await boardOf({});
  await world.ask('member_join', { name: 'mia', role: 'worker' });
  await create({ title: 'By hand', assignee: 'mia' });
  await world.ask('member_task_update', { from: 'mia', id: 't1', action: 'claim' });
  world.clock.jump(8 * HOUR_MS);
  await world.clock.advance(30_000);
  expect((await lead.call('worker_list')).members).toMatchObject([{ presence: 'active' }]);
  await world.clock.advance(850_000);
  expect(await world.events('task.changed', { what: 'expired' })).toEqual([]);
  expect(await wake()).toContain('has expired');
});

test('a usage limit resets by the wall clock', async () => {
  const { world, tell, wake } = await boardOf({ ann: {} });
  await tell('ann', { fail: 'usage_limit', resetsInS: 7_200 });
  await wake();
  world.clock.jump(2 * HOUR_MS);
  await world.clock.advance(61_000);
  expect(await wake()).toBe('ann went on');
});
