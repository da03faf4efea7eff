// A team outlives its lead, and no mail is lost with it.
import { expect, test } from 'vitest';
import { signal } from '../support/processes.ts';
import {
  bodiesIn,
  createTeam,
  expectNoWake,
  installedWorld,
  ledTeam,
  mailIn,
  readReadme,
  send,
  startThinking,
  tellLead,
  untilDelivery,
  untilSaved,
  untilWaiting,
} from '../support/team.ts';

test.each([
  ['killed', '--continue', (lead) => lead.kill(), () => ['--continue']],
  ['closed', '--resume', (lead) => lead.exit(), (id) => ['--resume', id]],
])('a lead that was %s gets the waiting mail on %s, with no tool call', async (_, __, end, resume) => {
  const { world, lead, jobs } = await ledTeam();
  await untilSaved(world, 'Ending');
  await end(lead);
  jobs.alice.answer({ text: 'The report' });
  await world.worker('alice', ({ activity }) => activity === 'asleep');

  const resumed = await world.startLead({ args: resume(lead.model.requests[0].conversation) });
  const wake = await resumed.woken();
  expect(wake.history).toContain('Start a team');
  expect(bodiesIn(wake.fresh)).toEqual(['The report']);

  await resumed.turn('More', [send('@alice Next job')]);
  const job = await world.model.agent('alice').answer({ text: 'The next report' });
  expect(job.history).toContain('Job of alice');
  expect(bodiesIn((await resumed.woken()).fresh)).toEqual(['The next report']);
});

test('another conversation is told once of the unled team, and team_create resumes it', async () => {
  const { world, lead, jobs } = await ledTeam();
  await lead.kill();
  jobs.alice.answer({ text: 'The report' });
  await world.worker('alice', ({ activity }) => activity === 'asleep');

  const other = await world.startLead({ name: 'other' });
  expect((await other.turn('Hello')).history).toMatch(/no lead: "crew"/);
  const { history } = await expectNoWake(other);
  expect(history.match(/no lead: "crew"/g)).toHaveLength(1);

  const resumed = await other.turn('Go on with the team', [createTeam()]);
  expect(resumed.fresh).toContain('"resumed":true');
  const withMail = mailIn(resumed.fresh).length > 0 ? resumed : await other.woken();
  expect(bodiesIn(withMail.history)).toEqual(['The report']);
});

test('take_over moves a team from a living lead, who is told', async () => {
  const { world, lead, jobs } = await ledTeam();
  const other = await world.startLead({ name: 'other' });
  expect((await other.turn('Take it', [createTeam()])).fresh).toContain('take_over');
  await other.turn('Really take it', [createTeam({ take_over: true })]);
  expect((await lead.woken()).fresh).toMatch(/\[SYSTEM].*crew/s);

  jobs.alice.answer({ text: 'The report' });
  expect(bodiesIn((await other.woken()).fresh)).toEqual(['The report']);
  await expectNoWake(lead);
});

test('mail is seen once the model has it, and does not come again after a resume', async () => {
  const { world, lead, jobs } = await ledTeam();
  const idle = await tellLead(world, 'alice', jobs.alice, 'To the idle lead');
  const wake = await lead.model.next();
  await untilDelivery(world, idle.id, 'seen');
  const busy = await tellLead(world, 'alice', idle.next, 'To the busy lead');
  await lead.endTurn(await lead.step(wake, readReadme(world)));
  await untilDelivery(world, busy.id, 'seen');
  await lead.exit();

  const resumed = await world.startLead({ args: ['--continue'] });
  expect(bodiesIn((await expectNoWake(resumed)).history)).toEqual(['To the idle lead', 'To the busy lead']);
});

test('mail handed to a lead that died before its model saw it comes again, as a possible repeat', async () => {
  const { world, lead, jobs } = await ledTeam();
  await untilSaved(world, 'Ending');
  await untilWaiting(world, lead);
  signal(lead.pid, 'SIGSTOP');
  const { id } = await tellLead(world, 'alice', jobs.alice, 'Nearly lost');
  await untilDelivery(world, id, 'handed');
  await lead.kill();

  const resumed = await world.startLead({ args: ['--continue'] });
  expect(mailIn((await resumed.woken()).history)).toMatchObject([{ id, body: 'Nearly lost', possible_repeat: 'true' }]);
  await untilDelivery(world, id, 'seen');
});

test.each([
  ['was still waiting for its model to answer a wake', (lead) => lead.model.next()],
  ['held it behind a long answer of its model', (_, world, id) => untilDelivery(world, id, 'handed')],
])('mail comes again to a lead that was terminated while it %s', async (kind, held) => {
  const { world, lead, jobs } = await ledTeam();
  if (kind.startsWith('held')) await startThinking(world, lead);
  const { id } = await tellLead(world, 'alice', jobs.alice, 'Nearly lost');
  await held(lead, world, id);
  await lead.kill('SIGTERM');

  const resumed = await world.startLead({ args: ['--continue'] });
  expect(mailIn((await resumed.woken()).fresh).at(-1)).toMatchObject({ id, possible_repeat: 'true' });
  await expectNoWake(resumed);
});

test('mail that the CLI holds behind a long answer of the model arrives once', async () => {
  const { world, lead, jobs } = await ledTeam();
  const thinking = await startThinking(world, lead);
  const first = await tellLead(world, 'alice', jobs.alice, 'First');
  await untilDelivery(world, first.id, 'handed');
  await tellLead(world, 'alice', first.next, 'Second');

  const stepped = await lead.step(thinking, readReadme(world));
  expect(bodiesIn(stepped.fresh)[0]).toBe('First');
  await untilDelivery(world, first.id, 'seen');
  await lead.endTurn(await lead.step(stepped, readReadme(world)));
  expect(bodiesIn((await expectNoWake(lead)).history)).toEqual(['First', 'Second']);
});

test('a lead that was cleared and then closed is found again by its newest conversation', async () => {
  const { world, lead, jobs } = await ledTeam();
  await lead.terminal.submit('/clear');
  await lead.turn('After the clear');
  await lead.exit();
  jobs.alice.answer({ text: 'The report' });

  const resumed = await world.startLead({ args: ['--continue'] });
  expect((await resumed.woken()).history).toMatch(/After the clear.*The report/s);
});

test('/resume inside another session brings the team and its mail along', async () => {
  const { world, lead, jobs } = await ledTeam();
  await lead.exit();
  jobs.alice.answer({ text: 'The report' });

  const other = await world.startLead();
  await other.terminal.submit(`/resume ${lead.model.requests[0].conversation}`);
  expect(bodiesIn((await other.woken()).fresh)).toEqual(['The report']);
  expect((await other.turn('More', [send('@alice Next job')])).fresh).toContain('"matched_recipients":["alice"]');
});

test("a subagent never gets the lead's mail, not even by asking", async () => {
  const world = await installedWorld();
  world.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS = '1';
  world.write('.claude/agents/scout.md', '---\nname: scout\ndescription: Looks around\n---\nAGENT=scout');
  const { lead, jobs } = await ledTeam(['alice'], world);
  const request = await lead.prompt('Delegate');
  const input = { description: 'Look', prompt: 'Look around', subagent_type: 'scout' };
  request.answer({ tool: 'Agent', input });
  const subagent = world.model.agent('scout');
  const first = await subagent.next();

  await tellLead(world, 'alice', jobs.alice, 'For the lead alone');
  first.answer(readReadme(world));
  await subagent.answer({ team: 'inbox_read', input: { auto_ack: true } });
  const last = await subagent.answer({ text: 'Looked' });
  expect(last.fresh).toContain('not for a subagent');
  expect(last.history).not.toContain('For the lead alone');

  expect(bodiesIn((await lead.woken()).history)).toEqual(['For the lead alone']);
});
