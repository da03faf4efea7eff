// A task does not come again to a worker that is done with it.
import { describe, expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

describe.each(['complete', 'requeue'] as const)('after a worker has called %s', (action) => {
  async function onTask() {
    const team = await teamByHand({ alice: {} });
    await team.call('task_create', { title: 'Store the orders' });
    const alice = await team.begin('alice');
    const finish = () => alice.call('task_update', { id: 't1', action, summary: 'Why' });
    const nextMail = async () => {
      await team.job('@alice hello');
      return (await team.world.until('alice', () => team.world.findWorker('alice'))).receive().map(({ text }) => text);
    };
    return { ...team, alice, finish, nextMail };
  }

  test('its new conversation is not given the task', async () => {
    const { end, finish, nextMail } = await onTask();
    await finish();
    await end('alice', { outcome: 'failed', cause: 'context_full', detail: '' });
    expect(await nextMail()).toEqual(['@alice hello']);
  });

  test('its next process is not given the reminder that it had not read', async () => {
    const { world, alice, end, inputOf, finish, nextMail } = await onTask();
    await end('alice', '');
    expect(inputOf('alice')).toContain('Reminder');
    alice.beginTurn();
    await finish();
    await world.crash();
    expect(await nextMail()).toEqual(['@alice hello']);
  });
});

test('a reminder that follows a review is taken back with its task, read or not', async () => {
  for (const isRead of [false, true]) {
    const { world, call, begin, end, inputOf } = await teamByHand({ alice: {}, bob: {} });
    await call('task_create', { title: 'Store the orders', assignee: 'alice' });
    await call('task_create', { title: 'List the orders', assignee: 'bob', reviewer: 'alice' });
    await begin('alice');
    await (await begin('bob')).call('task_update', { id: 't2', action: 'complete', summary: 'Listed' });
    await end('alice', 'Which table?');
    const alice = await begin('alice');
    await alice.call('task_update', { id: 't2', action: 'approve' });
    await end('alice', '');
    await call('send_message', { text: '@alice Any table' });
    await begin('alice');
    await end('alice', '');
    expect(inputOf('alice')).toContain('Reminder: t1');
    if (isRead) alice.receive();
    await call('task_update', { id: 't1', action: 'cancel' });
    await world.settle();
    expect([alice.ended.aborted, inputOf('alice')]).toEqual([true, '']);
  }
});

test('of two tasks that came back unread, the first is taken back when it is cancelled', async () => {
  const { world, call, begin, end, inputOf } = await teamByHand({ alice: {} });
  for (const id of ['t1', 't2']) {
    await call('task_create', { title: `Part ${id}`, reviewer: 'lead' });
    await (await begin('alice')).call('task_update', { id, action: 'complete', summary: 'Made' });
    await end('alice', 'Done.');
  }
  for (const id of ['t1', 't2']) await call('task_update', { id, action: 'reject', summary: `Redo ${id}` });
  expect(inputOf('alice')).toContain('Redo t1');
  await call('task_update', { id: 't1', action: 'cancel' });
  await world.until('the other task to come again', () => inputOf('alice').includes('Redo t2'));
  expect(inputOf('alice')).not.toContain('Redo t1');
});
