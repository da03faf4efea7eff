// Joined members among a lead and managed workers.

import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/board.ts';
import { joinedTeam, shellOf } from '../../support/members.ts';
import { readMail, script, untilEnded } from '../../support/test-world.ts';
import { until } from '../../support/until.ts';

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

test("a worker's conclusion after a member's answer still reaches the lead", async () => {
  const { run, next, tell, wake } = await mixedTeam({ alice: {} });
  await tell('alice', { send: '@pat which port?' }, { say: 'I asked pat' });
  expect(await wake()).toBe('I asked pat');
  await next('pat');
  await run('send', 'pat', 'alice', script({ say: 'It is 80' }));
  expect(await wake()).toBe('It is 80');
});

test("a member's mail does not lift the limit on a worker's messages", async () => {
  const { world, run, tell, wake } = await mixedTeam({ alice: {} }, { config: { max_peer_messages: 1 } });
  await run('send', 'pat', 'alice', script({ send: '@pat one' }));
  expect(await wake()).toContain('Paused at max_peer_messages');
  await run('send', 'pat', 'alice', 'go on');
  expect(await world.events('worker.resumed')).toEqual([]);
  await tell('alice', { say: 'resumed' });
  await world.untilEvent('worker.resumed');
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

test('a conversation that has joined has no right of the lead', async () => {
  const { world, lead, tell, create } = await boardOf({ alice: {} });
  await tell('alice', { approval: 'make' });
  const [approval] = await readMail(lead);
  await create({ title: 'hers', assignee: 'alice' });
  const member = await world.mcpLead();
  const joined = await member.call('team_join', { role: 'inspector' });
  expect(joined).toMatchObject({ team: 't', name: 'inspector', instructions: expect.stringContaining('PASS or FAIL') });
  expect(joined.hint).toContain('Wait with inbox_read');

  const forbidden = [
    ['worker_add', { name: 'bob' }],
    ['worker_remove', { name: 'alice' }],
    ['work_merge', {}],
    ['team_delete', { name: 't' }],
    ['team_create', { name: 't', take_over: true }],
    ['approval_answer', { team: 't', id: approval.id, decision: 'allow' }],
    ['send_message', { text: '@alice hi', gather: true }],
    ...['claim', 'cancel', 'requeue'].map((action) => ['task_update', { id: 't1', action }]),
    ['task_update', { id: 't1', action: 'complete', summary: 'x' }],
    ['task_update', { id: 't1', action: 'edit', body: 'x' }],
  ];
  for (const [tool, args] of forbidden) await expect(member.call(tool, args), tool).rejects.toThrow(/lead/);
  await expect(member.call('approval_answer', { id: approval.id, decision: 'allow' })).rejects.toThrow('None of your');
  await expect(member.call('inbox_read', { message_id: approval.id })).rejects.toThrow('no message');
  await expect(lead.call('team_join')).rejects.toThrow('You lead');

  await member.call('send_message', { text: '@lead hello' });
  expect(await readMail(lead)).toMatchObject([{ from: 'inspector', kind: 'message' }]);
  await member.call('team_join', { leave: true });
  await expect(member.call('task_list')).rejects.toThrow('no team');
});

test('a conversation with hooks is woken like a lead, and keeps its place through /clear, a restart and a resume', async () => {
  const { world, run, next, json } = await joinedTeam(['boss']);
  const member = await world.claudeLead();
  expect((await member.call('team_join', { role: 'worker' })).hint).toContain('wake you');
  await member.endTurn();
  await run('restart');
  await run('task', 'create', 'boss', 'worker', '--title', 'Job');
  expect(await member.untilMail('Task t1: Job')).toMatchObject({ from: 'boss' });
  await member.call('task_update', { action: 'claim' });
  await member.endTurn();
  await until('the waiters of the turn to give way to one', () => member.runningHooks.length === 1);
  expect(await member.clear()).toMatch(/You are worker .* not its lead.*t1 "Job"/);

  await member.exit();
  await untilEnded(member.relayPid);
  expect(await run('send', 'boss', 'worker', 'still there?')).toContain('Stale');
  const resumed = await world.claudeLead({ resume: member.conversation });
  await resumed.untilMail('still there?');
  await resumed.call('task_update', { action: 'complete', summary: 'done' });
  expect(await next('boss')).toMatchObject([{ content: expect.stringContaining('by worker') }]);

  const second = await world.claudeLead();
  expect((await second.call('team_join')).name).toBe('worker-2');
  await resumed.exit();
  const third = await world.claudeLead();
  expect((await third.call('team_join')).name).toBe('worker');
  expect((await json('agents')).at(-1)).toMatchObject({
    effective_client_type: 'claude',
    supports_task_commands: true,
  });
});
