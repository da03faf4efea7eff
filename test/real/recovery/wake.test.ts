// Replies still wake the lead after everything that a person or the API does to its turn.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { signal } from '../support/processes.ts';
import {
  addWorker,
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
} from '../support/team.ts';

const BRIEFING = /You lead the team "crew".*\n- alice: .*\n- bob: working.*m2/;

async function expectReportToWake(lead, job) {
  job.answer({ text: 'The report' });
  const wake = await lead.woken();
  expect(bodiesIn(wake.fresh)).toEqual(['The report']);
  return wake;
}

test('after Esc', async () => {
  const { world, lead, jobs } = await ledTeam();
  await startThinking(world, lead);
  await lead.escape();
  await expectReportToWake(lead, jobs.alice);
});

test('after Esc in the very turn that made the team', async () => {
  const world = await installedWorld();
  const lead = await world.startLead();
  const created = await lead.step(await lead.prompt('Start a team'), createTeam());
  await lead.step(created, addWorker('alice', { task: 'Go' }));
  await lead.escape();
  await expectReportToWake(lead, await world.model.agent('alice').next());
});

test('after Esc in a turn that mail started', async () => {
  const { world, lead, jobs } = await ledTeam(['alice', 'bob']);
  jobs.bob.answer({ text: 'Report of bob' });
  await lead.step(await lead.model.next(), readReadme(world));
  await lead.escape();
  await expectReportToWake(lead, jobs.alice);
});

test('a reply that came during the interrupted turn is not left waiting', async () => {
  const { world, lead, jobs } = await ledTeam();
  await startThinking(world, lead);
  jobs.alice.answer({ text: 'The report' });
  await world.worker('alice', ({ activity }) => activity === 'idle');
  lead.terminal.press('Escape');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
});

test.each([
  ['a wake', (lead) => lead.model.next()],
  ['a push in a turn', (lead, request, world) => lead.step(request, readReadme(world))],
])('Esc before the model has answered %s loses no mail', async (kind, deliver) => {
  const { world, lead, jobs } = await ledTeam();
  const request = kind !== 'a wake' && (await startThinking(world, lead));
  await tellLead(world, 'alice', jobs.alice, 'Nearly lost');
  expect(bodiesIn((await deliver(lead, request, world)).fresh)).toEqual(['Nearly lost']);
  await lead.escape();
  expect(bodiesIn((await lead.turn('Go on')).history)).toEqual(['Nearly lost']);
});

test('after the person refuses a tool call', async () => {
  const { world, lead, jobs } = await ledTeam();
  const write = { tool: 'Write', input: { file_path: `${world.project}/new.txt`, content: 'x' } };
  (await lead.prompt('Write a file')).answer(write);
  await lead.terminal.pressUntil('Escape', /Do you want to/, () => /rejected/i.test(lead.terminal.screen()));
  await expectReportToWake(lead, jobs.alice);
});

test('after /clear, and the lead is told its team, the members and what is outstanding', async () => {
  const { lead, jobs } = await ledTeam(['alice', 'bob']);
  await lead.terminal.submit('/clear');
  await until('the screen to clear', () => !lead.terminal.screen().includes('Start a team'));

  const { history } = await expectReportToWake(lead, jobs.alice);
  expect(history).not.toContain('Start a team');
  expect(history).toMatch(BRIEFING);
  expect((await lead.turn('More', [send('@alice Next job')])).fresh).toContain('"matched_recipients":["alice"]');
});

test('after /compact, and the lead is told its team, the members and what is outstanding', async () => {
  const { lead, jobs } = await ledTeam(['alice', 'bob']);
  (await lead.prompt('/compact')).answer({ text: '<summary>Nothing of note.</summary>' });
  await lead.terminal.shows(/Compacted/);

  const { history } = await expectReportToWake(lead, jobs.alice);
  expect(history).toContain('Nothing of note.');
  expect(history).toMatch(BRIEFING);
});

test('after /mcp reconnect, both when idle and in a turn', async () => {
  const { world, lead, jobs } = await ledTeam();
  const [relay] = world.processes(/relay\.cjs/, lead.pid);
  await lead.terminal.submit('/mcp reconnect teamd');
  await lead.terminal.shows(/reconnected/i);
  expect(world.processes(/relay\.cjs/, lead.pid)).not.toContain(relay);

  const request = await startThinking(world, lead);
  const { next } = await tellLead(world, 'alice', jobs.alice, 'Half done');
  const stepped = await lead.step(request, readReadme(world));
  expect(bodiesIn(stepped.fresh)).toEqual(['Half done']);
  await lead.endTurn(stepped);

  next.answer(readReadme(world));
  await expectReportToWake(lead, await world.model.agent('alice').next());
});

test("after the lead's relay was killed", async () => {
  const { world, lead, jobs } = await ledTeam();
  signal(world.processes(/relay\.cjs/, lead.pid)[0]);
  await lead.endTurn(await startThinking(world, lead));
  await expectReportToWake(lead, jobs.alice);
});

test('after the daemon was killed in the middle of a turn of the lead', async () => {
  const { world, lead, jobs } = await ledTeam();
  const thinking = await startThinking(world, lead);
  const { id } = await tellLead(world, 'alice', jobs.alice, 'Half done');
  const pushed = await lead.step(thinking, readReadme(world));
  signal((await world.status()).pid);
  const resumedJob = await world.model.agent('alice').next();
  await lead.endTurn(pushed);
  await untilDelivery(world, id, 'seen');

  const { history } = await expectReportToWake(lead, resumedJob);
  expect(bodiesIn(history)).toEqual(['Half done', 'The report']);
});

async function teamWithoutRetries() {
  const world = await installedWorld();
  world.env.CLAUDE_CODE_MAX_RETRIES = '0';
  return ledTeam(['alice'], world);
}

test('after an API error', async () => {
  const { lead, jobs } = await teamWithoutRetries();
  (await lead.prompt('Think')).answer({ status: 500, message: 'Out of order' });
  await lead.terminal.shows(/Out of order/);
  await expectReportToWake(lead, jobs.alice);
});

test('mail whose turn fails on a usage limit is offered again later, and status says why the team waits', async () => {
  const { world, lead, jobs } = await teamWithoutRetries();
  jobs.alice.answer({ text: 'The report' });
  const failed = await lead.model.answer({ status: 429, type: 'rate_limit_error', message: 'Limit reached' });
  const [{ id }] = mailIn(failed.fresh);
  await expect.poll(() => world.teamd('status'), { timeout: 30_000 }).toMatch(/Waiting: .*limit/);

  const again = await lead.woken(120_000);
  expect(mailIn(again.fresh).at(-1)).toMatchObject({ id, body: 'The report', possible_repeat: 'true' });
  await expectNoWake(lead);
  expect(await world.teamd('status')).not.toContain('Waiting');
});

test('twenty quick replies each wake the lead, though Claude Code stops after eight quick wakes', async () => {
  const { world, lead, jobs } = await ledTeam();
  let request = jobs.alice;
  for (let count = 1; count <= 20; count++) {
    request = (await tellLead(world, 'alice', request, `Reply ${count}`)).next;
    const wake = await lead.model.answer({ text: 'Noted' });
    expect(bodiesIn(wake.fresh)).toEqual([`Reply ${count}`]);
  }
  expect(lead.terminal.screen()).not.toContain('wake limit');
  expect(world.read(`${world.home}/.claude/settings.json`)).not.toContain('BLOCK_CAP');
});
