import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/core/board.ts';
import { joinAs } from '../../support/core/members.ts';
import { coreWorld, readMail, script } from '../../support/core/test-world.ts';

async function mixedTeam(options = {}) {
  const board = await boardOf({ alice: {} }, options);
  return { ...board, pat: await joinAs(board.world, 'pat', 'tester') };
}

test('a member and a worker write to each other as peers, and @all is both but not the lead', async () => {
  const { lead, pat } = await mixedTeam();
  const job = script({ send: '@pat pong' }, { say: 'closing words' });
  expect((await pat.send('@all', job)).matched_recipients).toEqual(['alice']);
  expect(await pat.receive()).toEqual(['@pat pong']);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
  const sent = await lead.call('send_message', { text: '@all hello', no_reply: true });
  expect(sent.matched_recipients).toEqual(['alice', 'pat']);
});

test("a worker's conclusion after a member's answer still reaches the lead", async () => {
  const { pat, tell, wake } = await mixedTeam();
  await tell('alice', { send: '@pat which port?' }, { say: 'I asked pat' });
  expect(await wake()).toBe('I asked pat');
  expect(await pat.receive()).toEqual(['@pat which port?']);
  await pat.send('alice', script({ say: 'It is 80' }));
  expect(await wake()).toBe('It is 80');
});

test("a member's mail does not lift the limit on a worker's messages", async () => {
  const { world, pat, tell, wake } = await mixedTeam({ config: { max_peer_messages: 1 } });
  await pat.send('alice', script({ send: '@pat one' }));
  expect(await wake()).toContain('Paused at max_peer_messages');
  await pat.send('alice', 'go on');
  expect(await world.events('worker.resumed')).toEqual([]);
  await tell('alice', { say: 'resumed' });
  expect(await world.events('worker.resumed')).toHaveLength(1);
});

test('tasks go to a member by role and dependency, under gates and reviews, and wake the lead once', async () => {
  const { world, pat, create, wake } = await mixedTeam({ config: { gates: { task_completed: 'check' } } });
  let passed = false;
  world.scriptShell('check', () => ({ passed }));
  await create({ title: 'test', role: 'tester' }, quick('ship', { depends_on: ['test'], reviewer: 'pat' }));
  expect(await pat.receive()).toEqual([expect.stringContaining('test')]);
  await pat.update('t1', 'claim');
  await expect(pat.update('t1', 'complete', { summary: 'red' })).rejects.toThrow('not complete');
  await expect(pat.update('t1', 'approve')).rejects.toThrow('Only');
  passed = true;
  await pat.update('t1', 'complete', { summary: 'green' });
  expect(await pat.receive()).toEqual([expect.stringContaining('teamd task approve pat t2')]);
  await pat.update('t2', 'approve');
  expect(await wake()).toMatch(/^\[SYSTEM\] The board is done[\s\S]*by pat: "green"[\s\S]*ship is done/);

  await pat.create('alice', 'fix', script({ complete: 'fixed' }));
  expect(await pat.receive()).toEqual([expect.stringContaining('by alice: "fixed"')]);
});

test('completing, requeueing and leaving tell those concerned', async () => {
  const world = coreWorld();
  const [boss, a, b] = [await joinAs(world, 'boss'), await joinAs(world, 'a'), await joinAs(world, 'b')];
  await boss.create('a', 'Job');
  await a.update('t1', 'claim');
  await world.ask('task_update', { id: 't1', action: 'requeue', assignee: 'b' });
  expect(await a.receive()).toEqual([expect.stringContaining('took back t1')]);
  expect(await b.receive()).toEqual(['Job']);
  await b.update('t1', 'claim');
  await b.leave();
  await a.update('t1', 'claim');
  await a.update('t1', 'complete', { summary: 'All done' });
  expect(await boss.receive()).toEqual([
    expect.stringContaining('back on the board, for b'),
    expect.stringContaining('b left the team'),
    expect.stringMatching(/Completed: t1 .* by a: "All done"/),
  ]);
});

test('an expired claim is reported once, and its member may still complete it', async () => {
  const world = coreWorld({ config: { stall_notice_s: 60 } });
  const [boss, a] = [await joinAs(world, 'boss'), await joinAs(world, 'a')];
  await boss.create('a', 'Job');
  await a.update('t1', 'claim');
  await world.clock.advance(59_000);
  expect(await boss.receive()).toEqual([]);
  await world.clock.advance(2_000);
  expect(await boss.receive()).toEqual([expect.stringMatching(/a's claim on t1 "Job" has expired/)]);
  await world.restart();
  await world.clock.advance(600_000);
  await a.update('t1', 'complete', { summary: 'late' });
  expect(await boss.receive()).toEqual([expect.stringContaining('Completed')]);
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
