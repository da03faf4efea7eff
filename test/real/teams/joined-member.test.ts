// A second Claude Code, in a terminal of its own, as a member of the first one's team.
import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { createTeam, expectNoWake, mailIn, send, untilWaiting } from '../support/team.ts';

test('a second Claude Code joins through /team worker, is woken by a task, and completes it', async () => {
  const world = await realWorld();
  await world.teamd('setup', 'claude');
  const lead = await world.startLead();
  await lead.endTurn(await lead.approve(await lead.prompt('Start a team'), createTeam()));

  const member = await world.startLead({ name: 'member' });
  const asked = await member.prompt('/team worker');
  expect(asked.fresh).toMatch(/Their words: worker\n[\s\S]*team_join/);
  // The command has allowed this one tool, so no dialog opens.
  const joined = await member.step(asked, { team: 'team_join', input: { role: 'worker' } });
  expect(joined.fresh).toMatch(/You carry out the tasks[\s\S]*You are worker .* the team \\"crew\\"[\s\S]*wake you/);
  await member.endTurn(joined);
  await untilWaiting(world, member);

  const task = { title: 'Add a login form', body: 'With two fields', assignee: 'worker' };
  await lead.turn('Give it a task', [{ team: 'task_create', input: task }]);
  let request = await member.model.next();
  expect(mailIn(request.fresh)).toMatchObject([
    { from: 'lead', task: 't1', body: expect.stringMatching(/Add a login form[\s\S]*With two fields/) },
  ]);
  for (const input of [{ action: 'claim' }, { action: 'complete', summary: 'The form is in' }]) {
    request = await member.step(request, { team: 'task_update', input: { id: 't1', ...input } });
  }
  expect(request.fresh).toContain('"status":"completed"');
  await member.endTurn(request);
  expect(mailIn((await lead.woken()).fresh)).toMatchObject([
    { body: expect.stringMatching(/The board is done[\s\S]*by worker: "The form is in"/) },
  ]);

  await member.turn('Tell the lead', [send('@lead Anything else?')]);
  expect(mailIn((await lead.woken()).fresh)).toMatchObject([{ from: 'worker' }]);
  await expectNoWake(member);
});
