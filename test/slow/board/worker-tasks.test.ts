import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/core/board.ts';
import { coreWorld, readMail, script } from '../../support/core/test-world.ts';

const creating = (args) => ({ tool: 'task_create', args });
const many = (count: number) => Array.from({ length: count }, () => creating({ title: 'More', role: 'none' }));
const passingOn = (assignee) => ({
  env: { FAKE_CLAUDE_ON_MAIL: JSON.stringify([creating({ title: 'Follow up', assignee }), { complete: 'Passed on' }]) },
});
const isPaused = ({ waits_for }) => waits_for?.includes('max_worker_tasks');
const pausedCount = async (lead) => (await lead.call('task_list')).tasks.filter(isPaused).length;

test.each([
  ['no gate', {}],
  ['a task_created gate', { gates: { task_created: 'vet' } }],
])('with %s, workers that make tasks for each other come to rest with one notice', async (_, config) => {
  const { world, lead, create, wake, statuses } = await boardOf(
    { ann: passingOn('ben'), ben: passingOn('ann') },
    {
      config,
      prepare: (world) => world.scriptShell('vet', async () => ({ passed: true, ending: 'status 0', output: '' })),
    },
  );
  const completed = async () => (await statuses()).filter((status) => status === 'completed').length;
  await create({ title: 'Begin', assignee: 'ann' });
  const notice = await wake();
  expect(notice.match(/\[SYSTEM\] (Paused|Nothing more)/g)).toEqual(['[SYSTEM] Paused']);
  expect(notice).toMatch(/Paused at max_worker_tasks: workers have made \d+ tasks.*\nt22 "Follow up", by /);
  expect(notice).toContain('Completed: t21 ');
  expect(await completed()).toBe(21);

  await world.restart();
  await world.clock.advance(3_600_000);
  expect([await completed(), (await lead.call('inbox_read')).messages]).toEqual([21, []]);
  expect((await world.ask('why_task', { id: 't22' })).waits_for).toContain('paused at max_worker_tasks');

  await lead.call('send_message', { text: '@ann Go on', no_reply: true });
  expect(await wake()).toContain('Paused at max_worker_tasks');
  expect((await lead.call('task_list', { id: 't22' })).tasks[0].status).toBe('completed');
});

test('a task past the limit is kept and cannot be claimed, and one past twice the limit is refused', async () => {
  const { world, lead, tell, wake, errors, update, create } = await boardOf(
    { ann: {} },
    { config: { max_worker_tasks: 3 } },
  );
  await tell('ann', ...many(7), { tool: 'task_update', args: { id: 't4', action: 'claim' } });
  await wake();
  const hints = world.journal('tool', 'ann').map(({ result }) => result?.hint.includes('paused at max_worker_tasks'));
  expect(hints).toEqual([false, false, false, true, true, true, undefined, undefined]);
  expect(errors('ann')).toEqual([
    expect.stringContaining('no task was created'),
    expect.stringContaining('t4 is paused'),
  ]);

  await update('t4', 'cancel');
  expect(await pausedCount(lead)).toBe(2);
  await create(quick('Mine'));
  expect(await pausedCount(lead)).toBe(0);
});

test('each word from the lead or the person starts the count anew', async () => {
  const { world, lead, tell } = await boardOf({ ann: {} });
  await tell('ann', ...many(20));
  await world.settle();
  await world.ask('send_message', { text: `@ann ${script(...many(20))}` });
  expect(await pausedCount(lead)).toBe(0);
  await tell('ann', ...many(21));
  await world.settle();
  expect(await pausedCount(lead)).toBe(1);
  await world.ask('team_resume');
  expect(await pausedCount(lead)).toBe(0);
});

test("a template's manager may make ten times as many, and its tasks leave the others their own", async () => {
  const world = coreWorld({ config: { max_worker_tasks: 2 } });
  const lead = await world.mcpLead();
  const goal = script(...many(20), { send: `@worker ${script(...many(2))}` }, { gate: 'go' }, ...many(1));
  await lead.call('team_create', { name: 't', template: 'dev', goal });
  await world.settle();
  expect([(await lead.call('task_list')).tasks.length, await pausedCount(lead)]).toEqual([22, 0]);
  await lead.call('inbox_read', { auto_ack: true });
  await world.openGate('go');
  expect(JSON.stringify(await readMail(lead))).toContain('Paused at max_worker_tasks');
  expect(await pausedCount(lead)).toBe(1);
});
