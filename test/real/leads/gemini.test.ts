import { expect, test } from 'vitest';
import { bodiesIn, expectNoWake } from '../support/team.ts';
import { geminiLead, resume, startTeam, untilReason, worldFor } from '../support/terminal-lead.ts';

/** Gemini CLI escapes the angle brackets of what a hook adds. */
const mailOf = ({ fresh }) => bodiesIn(fresh.replaceAll('&lt;', '<').replaceAll('&gt;', '>'));
const wait = { team: 'inbox_read', input: { wait_seconds: 50, auto_ack: true } };

test('Gemini CLI leads a Claude Code worker, and hears her mid-turn, at the end of a turn and with a prompt', async () => {
  const world = await worldFor(geminiLead);
  const lead = await geminiLead.start(world);
  const alice = await startTeam(world, lead);
  expect(alice.last.fresh).toContain('nothing wakes you once your turn has ended');

  let request = await lead.prompt('Think');
  await alice.write('Mid-turn');
  request = await lead.step(request, geminiLead.ownStep);
  expect(mailOf(request)).toEqual(['Mid-turn']);

  await alice.write('After the last step');
  await lead.endTurn(request);
  expect(mailOf(await lead.woken())).toEqual(['After the last step']);

  await untilReason(world, await alice.write('While idle'), /cannot be woken/);
  expect(mailOf(await lead.turn('Go on'))).toEqual(['While idle']);
  expect(mailOf(await expectNoWake(lead))).toEqual([]);
});

test('a wait ends with the mail, and one that is cancelled with Esc loses none', async () => {
  const world = await worldFor(geminiLead);
  const lead = await geminiLead.start(world);
  const alice = await startTeam(world, lead);

  (await lead.prompt('Wait')).answer(wait);
  await lead.terminal.shows(/inbox_read/);
  await alice.write('Awaited');
  const request = await lead.model.next();
  expect(request.fresh.match(/Awaited/g)).toHaveLength(1);
  await lead.endTurn(request);

  (await lead.prompt('Wait again')).answer({ ...wait, input: { ...wait.input, limit: 7 } });
  await lead.terminal.shows(/limit\W+7/);
  await lead.escape();
  await alice.write('After Esc');
  expect(mailOf(await lead.turn('Go on'))).toEqual(['After Esc']);
});

test('a subagent gets none of the mail, and a resumed conversation gets that of its absence', async () => {
  const world = await worldFor(geminiLead);
  const lead = await geminiLead.start(world);
  const alice = await startTeam(world, lead);
  const delegate = { tool: 'invoke_agent', input: { agent_name: 'codebase_investigator', prompt: 'Look around' } };
  let request = await lead.step(await lead.prompt('Delegate'), delegate);
  await alice.write('For the lead');
  request = await lead.step(request, geminiLead.ownStep);
  expect(request.tools).toContain('complete_task');
  expect(request.history).not.toContain('For the lead');
  const report = { SummaryOfFindings: 'None', ExplorationTrace: [], RelevantLocations: [] };
  request = await lead.step(request, { tool: 'complete_task', input: { report } });
  expect(mailOf(request)).toEqual(['For the lead']);
  await lead.endTurn(request);

  await lead.terminal.submit('/quit');
  await untilReason(world, await alice.write('While away'), /the lead has gone/);
  const resumed = await resume(world, geminiLead, ['--resume', 'latest']);
  expect(mailOf(await resumed.turn('Go on'))).toEqual(['While away']);
});
