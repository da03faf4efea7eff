// A claim follows the same rules as a hand-out.
import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

/** alice is in a turn, so that nothing is handed to her, and there is one task. */
async function claiming(worker: object, task: object) {
  const team = await teamByHand({ alice: worker });
  await team.job('@alice look for work');
  const alice = await team.begin('alice');
  await team.call('task_create', { title: 'Fix the parser', ...task });
  const status = async () => (await team.call('task_list')).tasks[0]?.status;
  return { ...team, alice, status };
}

test.each([
  ['a read-only worker cannot claim a coding task', { access: 'read-only' }, {}, /read-only|may edit/],
  ['a worker cannot claim the task of another role', { role: 'coder' }, { role: 'inspector' }, /role/],
])('%s', async (_, worker, task, why) => {
  const { alice, status } = await claiming(worker, task);
  await expect(alice.call('task_update', { id: 't1', action: 'claim' })).rejects.toThrow(why);
  await expect(alice.call('task_update', { action: 'claim' })).rejects.toThrow('No task is ready');
  expect(await status()).toBe('pending');
});

test.each([
  ['of its role', { role: 'explore' }],
  ['that is assigned to it', { assignee: 'alice' }],
])('a read-only worker can claim a task %s', async (_, task) => {
  const { alice, status } = await claiming({ role: 'explore' }, task);
  await alice.call('task_update', { id: 't1', action: 'claim' });
  expect(await status()).toBe('in_progress');
});

test('task_list says what each open task waits for', async () => {
  const { call } = await teamByHand({ alice: { access: 'read-only' } });
  await call('task_create', { tasks: [{ title: 'a' }, { title: 'b', depends_on: ['a'] }] });
  expect((await call('task_list')).tasks).toMatchObject([
    { waits_for: expect.stringContaining('may edit') },
    { waits_for: expect.stringContaining('t1') },
  ]);
});

test('a worker cannot claim the task that it has handed in, while its checks run', async () => {
  const { world, call, begin } = await teamByHand({ alice: {} }, { config: { gates: { task_completed: 'slow' } } });
  world.scriptShell('slow', () => new Promise(() => {}));
  await call('task_create', { title: 'Fix the parser' });
  const alice = await begin('alice');
  await world.during(alice.call('task_update', { action: 'complete', summary: 'Fixed' }));
  await expect(alice.call('task_update', { id: 't1', action: 'claim' })).rejects.toThrow('teamd is working on it');
});
