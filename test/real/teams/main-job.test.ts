import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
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
} from '../support/team.ts';

test('a worker edits a file, and its reply wakes the idle lead at the cost of one model call', async () => {
  const world = await realWorld();
  await world.teamd('install', 'claude');
  const lead = await world.startLead();

  let request = await lead.prompt('Have a team write the greeting');
  expect(request.tools).toContain('mcp__teamd__team_create');
  expect(request.tools).not.toContain('mcp__teamd__hook');
  // What starts a process goes through the lead's own prompt.
  for (const step of [createTeam(), addWorker('alice'), addWorker('bob')]) request = await lead.approve(request, step);
  request = await lead.step(request, send('@alice Write hello into greeting.txt'));
  expect(request.fresh).toContain('"matched_recipients":["alice"]');
  await lead.endTurn(request);
  const callsBefore = lead.model.requests.length;

  const alice = world.model.agent('alice');
  const write = { tool: 'Write', input: { file_path: `${world.project}/greeting.txt`, content: 'hello\n' } };
  const job = await alice.answer(write);
  expect(mailIn(job.fresh)).toMatchObject([{ from: 'lead', body: expect.stringContaining('Write hello') }]);
  await alice.answer(send('@lead The greeting is written'));
  await alice.answer({ text: 'I have told the lead.' });

  const wake = await lead.woken();
  expect(mailIn(wake.fresh)).toMatchObject([{ from: 'alice', body: expect.stringContaining('greeting is written') }]);
  expect(world.read('greeting.txt')).toBe('hello\n');
  expect((await world.run('git', ['status', '--porcelain'])).stdout).toBe('?? greeting.txt');

  await world.worker('alice', ({ activity }) => activity === 'idle');
  expect(lead.model.requests).toHaveLength(callsBefore + 1);
  expect((await expectNoWake(lead)).history).not.toContain('I have told the lead.');
  expect(world.model.agent('bob').requests).toEqual([]);
});

test('two replies during one long turn of the lead each arrive once, before the turn ends', async () => {
  const { world, lead, jobs } = await ledTeam(['alice', 'bob']);
  let request = await startThinking(world, lead);

  for (const name of ['alice', 'bob']) {
    jobs[name].answer({ text: `Report of ${name}` });
    await world.worker(name, ({ activity }) => activity === 'idle');
    request = await lead.step(request, readReadme(world));
    expect(mailIn(request.fresh)).toMatchObject([{ from: name, body: `Report of ${name}` }]);
  }
  await lead.endTurn(request);

  expect(bodiesIn((await expectNoWake(lead)).history)).toEqual(['Report of alice', 'Report of bob']);
});

test('a worker asks another and ends its turn to wait; the lead is woken once, by the conclusion', async () => {
  const { world, lead, jobs } = await ledTeam(['alice']);
  await lead.turn('Add bob', [addWorker('bob')]);
  const callsBefore = lead.model.requests.length;
  const [alice, bob] = [world.model.agent('alice'), world.model.agent('bob')];

  jobs.alice.answer(send('@bob Which port do we use?'));
  await alice.answer({ text: 'Waiting for bob' });
  await world.worker('alice', ({ activity }) => activity === 'idle');
  const question = await bob.answer(send('@alice Port 8080'));
  expect(mailIn(question.fresh)).toMatchObject([{ from: 'alice', body: expect.stringContaining('Which port') }]);
  await bob.answer({ text: 'Told alice' });
  const answer = await alice.answer({ text: 'Conclusion: port 8080' });
  expect(mailIn(answer.fresh)).toMatchObject([{ from: 'bob', body: expect.stringContaining('Port 8080') }]);

  const wake = await lead.woken();
  expect(wake.fresh).toMatch(/Waiting for bob\s+Conclusion: port 8080/);
  expect(wake.fresh).not.toContain('Which port');
  expect(lead.model.requests).toHaveLength(callsBefore + 1);
  await expectNoWake(lead);
});

test('a project install with its own TEAMD_HOME serves a lead and its workers', async () => {
  const world = await realWorld();
  world.env.TEAMD_HOME = `${world.root}/données`;
  await world.teamd('install', 'claude', '--project', '--trust');
  const { lead, jobs } = await ledTeam(['alice'], world);
  expect(jobs.alice.tools).not.toContain('mcp__teamd__worker_add');

  await tellLead(world, 'alice', jobs.alice, 'The report');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
});

test('two leads in one project each get the mail of their own team', async () => {
  const { world, lead, jobs } = await ledTeam();
  const other = await world.startLead({ name: 'other' });
  await other.turn('Start another', [createTeam({ name: 'band' }), addWorker('bob', { task: 'Go' })]);

  await world.model.agent('bob').answer({ text: 'Report of bob' });
  jobs.alice.answer({ text: 'Report of alice' });
  expect(bodiesIn((await other.woken()).history)).toEqual(['Report of bob']);
  expect(bodiesIn((await lead.woken()).history)).toEqual(['Report of alice']);
});

test('a long reply comes as a preview, to an idle and to a busy lead, and pages back exactly', async () => {
  const { world, lead, jobs } = await ledTeam(['alice', 'bob']);
  const report = Array.from({ length: 5_000 }, (_, line) => `${line} "é" 日本 😀`).join('\n');
  jobs.alice.answer({ text: report });
  const wake = await lead.model.next();
  jobs.bob.answer({ text: report });
  await world.worker('bob', ({ activity }) => activity === 'idle');
  let request = await lead.step(wake, readReadme(world));

  for (const { fresh } of [wake, request]) {
    const [{ id, body }] = mailIn(fresh);
    let text = body;
    for (let offset = Number(/offset=(\d+)/.exec(fresh)[1]); offset; ) {
      request = await lead.step(request, { team: 'inbox_read', input: { message_id: id, offset } });
      const page = JSON.parse(/^\{.*\}$/m.exec(request.fresh)[0]);
      text += page.messages[0].text;
      offset = page.next_offset;
    }
    expect(body.length).toBeLessThan(fresh === wake.fresh ? 30_000 : 9_000);
    expect(text).toBe(report);
  }
});

test('`claude -p` can lead: it waits for its worker, and then ends', async () => {
  const world = await installedWorld();
  const script = world.run('claude', ['-p', 'Have a team do it']);
  const lead = world.model.agent('lead');
  await lead.answer(createTeam());
  await lead.answer(addWorker('alice', { task: 'Do it' }));
  await lead.answer({ text: 'Waiting' });
  await world.model.agent('alice').answer({ text: 'The report' });

  expect((await lead.answer({ text: 'All done' })).fresh).toContain('The report');
  expect((await script).stdout).toContain('All done');
});

test('`claude -p` with no team ends by itself and gets no mail, while a team in its project has some', async () => {
  const { world, lead, jobs } = await ledTeam();
  const busy = await startThinking(world, lead);
  jobs.alice.answer({ text: 'For the lead alone' });
  await world.worker('alice', ({ activity }) => activity === 'idle');

  const script = world.run('claude', ['-p', 'Read the README', '--append-system-prompt', 'AGENT=script']);
  await world.model.agent('script').answer(readReadme(world));
  const last = await world.model.agent('script').answer({ text: 'Read it' });
  expect((await script).stdout).toBe('Read it');
  expect(last.history).not.toContain('For the lead alone');

  await lead.endTurn(busy);
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['For the lead alone']);
});

test('a conversation that makes no team starts no daemon and keeps no hook waiting', async () => {
  const world = await realWorld();
  await world.teamd('install', 'claude');
  const script = world.run('claude', ['-p', 'Read the README']);
  await world.model.agent('lead').answer(readReadme(world));
  await world.model.agent('lead').answer({ text: 'Read it' });

  expect((await script).stdout).toBe('Read it');
  expect(world.processes(/(daemon|hook)\.cjs/)).toEqual([]);
});
