// A conversation of another vendor's CLI as a member, set up by `teamd setup` alone.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { codexLead, geminiLead, openCodeLead } from '../support/terminal-lead.ts';
import { codex } from '../support/vendors/codex.ts';

async function joined(vendor) {
  const world = await realWorld();
  vendor.setUp(world);
  await world.teamd('setup', vendor.client);
  await world.call('team_create', { name: 'crew' });
  const member = await vendor.start(world);
  if (vendor.loadsCommandsLate) {
    // It takes input before it has loaded its commands, and would send this one as plain text.
    member.terminal.press('/team');
    await member.terminal.shows(/Join this project/);
    member.terminal.press('C-u');
    await member.terminal.shows(vendor.emptyInput);
  }
  let request = await member.prompt(`${vendor.teamCommand} worker now`);
  expect(request.history).toContain('Call the teamd MCP tool `team_join`');
  expect(request.fresh).toMatch(/(Their words:|\$team) worker now/);
  request = await member.approve(request, { team: 'team_join', input: { role: 'worker' } });
  await member.endTurn(request);
  await world.call('task_create', { title: 'Count the files', assignee: 'worker' });
  return { world, member, welcome: request.fresh };
}

/** The task tools are pre-approved, so nobody is asked. */
async function completeTask(world, member, woken) {
  expect(woken.fresh).toContain('Count the files');
  const update = (input) => ({ team: 'task_update', input: { id: 't1', ...input } });
  const claimed = await member.step(woken, update({ action: 'claim' }));
  const completed = await member.step(claimed, update({ action: 'complete', summary: 'One file' }));
  expect((await world.nextMail()).text).toContain('One file');
  return completed;
}

test('Codex joins from its sandbox, is woken by a task, and completes it', async () => {
  const { world, member, welcome } = await joined(codexLead);
  expect(welcome).toContain('wake you');
  let request = await completeTask(world, member, await member.model.next());
  request = await member.step(request, codex.shell(`node '${join(world.dist, 'teamd.cjs')}' agents`));
  expect(request.fresh).toMatch(/Cannot reach the socket.*EPERM/);
});

test('OpenCode joins, is woken by a task, and completes it', async () => {
  const { world, member, welcome } = await joined(openCodeLead);
  expect(welcome).toContain('wake you');
  await completeTask(world, member, await member.model.next());
});

test('Gemini CLI joins, is told to wait, and gets a task with its next prompt', async () => {
  const { world, member, welcome } = await joined(geminiLead);
  expect(welcome).toContain('Nothing wakes your client');
  await completeTask(world, member, await member.prompt('Go on'));
});
