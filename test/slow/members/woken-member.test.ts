import { expect, test } from 'vitest';
import { joinedTeam } from '../../support/members.ts';
import { until, untilEnded } from '../../support/test-world.ts';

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
