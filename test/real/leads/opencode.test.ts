import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { bodiesIn, expectNoWake, untilDelivery } from '../support/team.ts';
import { openCodeLead, resume, startTeam, untilReason, wokenAfterCrash, worldFor } from '../support/terminal-lead.ts';

test('OpenCode leads a Claude Code worker, hears her mid-turn, and is woken from idle, also after Esc', async () => {
  const world = await worldFor(openCodeLead);
  const lead = await openCodeLead.start(world);
  const alice = await startTeam(world, lead);

  let request = await lead.prompt('Think');
  await untilDelivery(world, await alice.write('Mid-turn'), 'handed');
  await lead.terminal.shows(/Team mail has arrived/);
  request = await lead.step(request, openCodeLead.ownStep);
  expect(bodiesIn(request.history)).toEqual(['Mid-turn']);
  await lead.endTurn(request);

  await lead.prompt('Think again');
  await lead.escape();
  await alice.write('After Esc');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['After Esc']);

  await alice.finish('The report');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
  expect(bodiesIn((await expectNoWake(lead)).history)).toEqual(['Mid-turn', 'After Esc', 'The report']);
  expect((await wokenAfterCrash(world, lead)).fresh).toContain('After the crash');
});

test('a wake keeps to plan mode and a resumed conversation gets the mail of its absence', async () => {
  const world = await worldFor(openCodeLead);
  const lead = await openCodeLead.start(world, ['--agent', 'plan']);
  const alice = await startTeam(world, lead);
  await alice.write('Still planning');
  const wake = await lead.woken();
  expect(wake.fresh).toMatch(/plan mode/i);
  expect(wake.history).not.toMatch(/from plan to build/i);

  // OpenCode ends all that descends from its relay, which started this daemon.
  const { pid } = await world.status();
  await lead.terminal.submit('/exit');
  await until('OpenCode to end', () => world.processes(/./, lead.terminal.shellPid).length === 0);
  expect((await world.status()).pid).toBe(pid);
  await untilReason(world, await alice.write('While away'), /the lead has gone/);
  const resumed = await resume(world, openCodeLead, ['--continue']);
  let request = await resumed.prompt('Go on');
  while (!request.history.includes('While away')) {
    await resumed.endTurn(request);
    request = await resumed.model.next();
  }
  expect(bodiesIn(request.history)).toEqual(['Still planning', 'While away']);
});
