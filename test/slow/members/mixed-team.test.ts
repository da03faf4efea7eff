// Joined members among a lead and managed workers.

import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/board.ts';
import { shellOf } from '../../support/members.ts';
import { script } from '../../support/test-world.ts';

async function mixedTeam(workers, options) {
  const board = await boardOf(workers, options);
  const shell = shellOf(board.world);
  await shell.run('join', 'pat', '--role', 'tester');
  return { ...board, ...shell };
}

test('a member and a worker write to each other as peers, and @all is both but not the lead', async () => {
  const { world, lead, run, refused, next, json } = await mixedTeam({ alice: {} });
  const job = script({ send: '@pat pong' }, { say: 'closing words' });
  expect(await run('send', 'pat', '@all', job)).toBe('Broadcast to 1 agents: alice\n');
  expect(await next('pat')).toMatchObject([{ from: 'alice', content: '@pat pong' }]);
  await world.untilEvent('turn.ended');
  expect(world.journal('input', 'alice')[0].text).toMatch(/teammates: pat[\s\S]*Only send_message reaches a teammate/);
  expect(await json('pending')).toEqual([]);

  const sent = await lead.call('send_message', { text: '@all hello', no_reply: true });
  expect(sent.matched_recipients).toEqual(['alice', 'pat']);
  expect(await run('why', sent.message.id)).toContain("pat's next mail");
  const { message } = await lead.call('send_message', { text: '@pat now' });
  expect(await run('why', message.id)).toContain('teamd receive pat');
  expect(await run('status')).toMatch(/pat +active +joined, last seen/);
  expect((await lead.call('worker_list')).members).toMatchObject([{ name: 'pat', role: 'tester' }]);
  expect((await json('agents')).map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    'lead lead',
    'alice worker',
    'pat joined',
  ]);

  await expect(lead.call('worker_add', { name: 'pat' })).rejects.toThrow('joined from a terminal');
  expect(await refused('receive', 'alice')).toContain('did not join');
  expect(await run('join', 'alice')).toContain('Joined as alice-2');
  await run('leave', 'pat');
  await lead.call('worker_add', { name: 'pat' });
});

test('one board: tasks go to a member by role and dependency, under gates and reviews, and wake the lead once', async () => {
  const config = { gates: { task_completed: '[ -e ok ]' } };
  const { world, run, refused, next, create, wake } = await mixedTeam({ alice: {} }, { config });
  await create({ title: 'test', role: 'tester' }, quick('ship', { depends_on: ['test'], reviewer: 'pat' }));
  expect(await next('pat')).toMatchObject([{ from: 'lead', task: { id: 't1', status: 'queued' } }]);
  await run('task', 'ack', 'pat', 't1');
  expect(await refused('task', 'complete', 'pat', 't1', '--summary', 'red')).toContain('not complete');
  expect(await refused('task', 'approve', 'pat', 't1')).toContain('Only');
  world.write(`${world.project}/ok`, '');
  await run('task', 'complete', 'pat', 't1', '--summary', 'green');
  expect(await next('pat')).toMatchObject([{ content: expect.stringContaining('teamd task approve pat t2') }]);
  await run('task', 'approve', 'pat', 't2');
  expect(await wake()).toMatch(/^\[SYSTEM\] The board is done[\s\S]*by pat: "green"[\s\S]*ship is done/);

  await run('task', 'create', 'pat', 'alice', '--title', 'fix', '--body', script({ complete: 'fixed' }));
  expect(await next('pat')).toMatchObject([{ content: expect.stringContaining('by alice: "fixed"') }]);
});
