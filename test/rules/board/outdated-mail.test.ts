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
