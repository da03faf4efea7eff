// A worker's request, as the person meets it in each real CLI that leads.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { addWorker, bash, createTeam, expectNoWake, installedWorld, ledTeam, mailIn } from '../support/team.ts';
import { codexLead, geminiLead, openCodeLead, worldFor } from '../support/terminal-lead.ts';

const CLAUDE_DIALOG = /requests your input/;
const CODEX_DIALOG = /Server: teamd/;

/** Has a worker ask for a command. `next` resolves with its model request after the answer. */
async function ask(world, request, command, name = 'alice') {
  const asked = async () => (await world.teamd('logs', name)).match(/(?<=approval\.asked.*)m\d+/g) ?? [];
  const before = (await asked()).length;
  request.answer(bash(command));
  const id = await until(`${name} to ask`, async () => (await asked())[before]);
  return { id, next: () => world.model.agent(name).next() };
}

const untilGone = (terminal, dialog) =>
  until(
    () => `${dialog} to leave this screen:\n${terminal.screen()}`,
    () => !dialog.test(terminal.screen()),
  );

const accept = (world, { terminal }, name = 'alice') =>
  terminal.pressUntil('Enter', new RegExp(`${name} asks.*Accept`, 's'), () => world.model.agent(name).untaken > 0);

const putOff = ({ terminal }, dialog) => terminal.pressUntil('Escape', dialog, () => !dialog.test(terminal.screen()));

/** Not Esc, which from a test comes so soon that it passes for Codex's own refusal. */
const decideLater = ({ terminal }) =>
  terminal.pressUntil('1', CODEX_DIALOG, () => !CODEX_DIALOG.test(terminal.screen()));

const allow = (id, more = {}) => ({ team: 'approval_answer', input: { id, decision: 'allow', ...more } });

async function ledBy(vendor, args = []) {
  const world = await worldFor(vendor);
  const lead = await vendor.start(world, args);
  await lead.turn('Start a team', [createTeam(), addWorker('alice', { task: 'A job' })]);
  return { world, lead, job: await world.model.agent('alice').next() };
}

test('Claude Code shows each request in turn, closes one that is answered elsewhere, and wakes no model', async () => {
  const { world, lead, jobs } = await ledTeam(['alice', 'bob']);
  const { terminal } = lead;
  const first = await ask(world, jobs.alice, 'node -p "6 * 7"');
  await terminal.shows(/alice asks to run a command \(m\d+\):\s+node -p "6 \* 7"/);
  const second = await ask(world, jobs.bob, 'node -p "7 * 8"', 'bob');
  await world.teamd('approve', first.id);
  let request = await first.next();
  expect(request.fresh).toContain('42');
  await terminal.shows(/bob asks to run a command \(m\d+\):\s+node -p "7 \* 8"/);
  await accept(world, lead, 'bob');
  expect((await second.next()).fresh).toContain('56');

  world.write('show.js', 'console.log("shown", process.argv[2])');
  const third = await ask(world, request, 'node show.js --one');
  await terminal.pressUntil('Right', /Allow once/, () => /Always allow: node show\.js \*/.test(terminal.screen()));
  await terminal.stepUntil('Down', (screen) => /❯ . Always allow: node show/.test(screen));
  await accept(world, lead);
  (await third.next()).answer(bash('node show.js --two'));
  request = await third.next();
  expect(request.fresh).toContain('shown --two');
  expect(await world.teamd('allowed')).toMatch(/project +run a command +"node show\.js" …/);

  const fourth = await ask(world, request, 'node -p 1');
  await terminal.shows(/node -p 1/);
  await world.call('worker_remove', { name: 'alice' });
  await untilGone(terminal, CLAUDE_DIALOG);
  expect((await lead.woken()).fresh).not.toContain(`id="${fourth.id}"`);
  expect(lead.model.requests.flatMap(({ fresh }) => mailIn(fresh)).map(({ body }) => body)).toEqual([
    expect.stringContaining('alice was removed'),
  ]);
});

test("the dialog opens and closes with Claude Code's newer MCP client too", async () => {
  const world = await installedWorld();
  Object.assign(world.env, { MCP_SDK_GENERATION: 'v2', MCP_PROTOCOL_NEGOTIATION: 'auto' });
  const { lead, jobs } = await ledTeam(['alice'], world);
  const first = await ask(world, jobs.alice, 'node -p 1');
  await lead.terminal.shows(/alice asks to run a command \(m\d+\):\s+node -p 1/);
  await world.teamd('approve', first.id);
  await untilGone(lead.terminal, CLAUDE_DIALOG);
  const second = await ask(world, await first.next(), 'node -p "6 * 7"');
  await lead.terminal.shows(/6 \* 7/);
  await accept(world, lead);
  expect((await second.next()).fresh).toContain('42');
  await expectNoWake(lead);
});

test('Claude Code shows all of a long request, of which its message holds three lines', async () => {
  const { world, lead, jobs } = await ledTeam();
  const words = Array.from({ length: 60 }, (_, number) => `word${number}`);
  const lines = Array.from({ length: 8 }, (_, number) => `line${number}`);
  const { next } = await ask(world, jobs.alice, `node -p '\`${words.join(' ')}\n${lines.join('\n')}\`.length'`);
  await lead.terminal.shows(/The fields below hold all of it/);
  const seen = new Set();
  await lead.terminal.stepUntil('Down', (screen) => {
    for (const word of screen.match(/(word|line)\d+/g) ?? []) seen.add(word);
    return /❯ Accept/.test(screen);
  });
  expect([...seen].sort()).toEqual([...words, ...lines].sort());
  await accept(world, lead);
  expect((await next()).fresh).toContain('457');
  await expectNoWake(lead);
});

test.each(['manual', 'auto'])(
  "in %s mode, the lead's allow after Esc shows the request again, and an answer elsewhere ends its call",
  async (mode) => {
    const world = await installedWorld();
    // The worker takes on the lead's mode, in which only a rule makes it ask.
    const path = `${world.home}/.claude/settings.json`;
    const settings = JSON.parse(world.read(path));
    world.write(path, { ...settings, permissions: { ...settings.permissions, ask: ['Bash(node:*)'] } });
    const lead = await world.startLead({ args: ['--permission-mode', mode] });
    await lead.turn('Start a team', [createTeam(), addWorker('alice', { task: 'A job' })]);
    let job = await world.model.agent('alice').next();
    for (const isHere of [true, false]) {
      const { id, next } = await ask(world, job, 'node -p "6 * 7"');
      await lead.terminal.shows(CLAUDE_DIALOG);
      await putOff(lead, CLAUDE_DIALOG);
      (await lead.prompt(`Allow ${id}`)).answer(allow(id));
      await lead.terminal.shows(/alice asks to run a command \(m\d+\):\s+node -p "6 \* 7"/);
      await (isHere ? accept(world, lead) : world.teamd('deny', id));
      const result = await lead.model.next();
      expect(result.fresh).toContain(isHere ? 'allowed by the user' : 'was not allowed (denied by the user)');
      await lead.endTurn(result);
      job = await next();
      expect(job.fresh).toContain(isHere ? '42' : 'denied');
    }
  },
);

test('Claude Code shows a request during a call that waits, and again after the daemon has restarted', async () => {
  const { world, lead, jobs } = await ledTeam();
  (await lead.prompt('Wait')).answer({ team: 'inbox_read', input: { wait_seconds: 50, auto_ack: true } });
  const first = await ask(world, jobs.alice, 'node -p 1');
  await lead.terminal.shows(/node -p 1/);
  await world.teamd('restart');
  await untilGone(lead.terminal, CLAUDE_DIALOG);
  const second = await ask(world, await first.next(), 'node -p 2');
  await lead.terminal.shows(/node -p 2/);
  await accept(world, lead);
  (await second.next()).answer({ text: 'The report' });
  const { fresh } = await lead.model.next();
  expect(fresh).toContain('The report');
  expect(fresh).not.toContain('asks to');
});

test('Codex shows a request while idle, all of a long one, and closes one that is answered elsewhere', async () => {
  const { world, lead, job } = await ledBy(codexLead);
  const { terminal } = lead;
  const first = await ask(world, job, 'node -p "6 * 7"');
  await terminal.shows(/alice asks to run a command \(m\d+\):\s+node -p "6 \* 7".*› 1\. Decide later.*2\. Allow once/s);
  await terminal.pressUntil('2', CODEX_DIALOG, () => !CODEX_DIALOG.test(terminal.screen()));
  const request = await first.next();
  expect(request.fresh).toContain('42');

  const lines = Array.from({ length: 25 }, (_, number) => `line${number}`);
  const second = await ask(world, request, `node -p '\`\n${lines.join('\n')}\`'`);
  const seen = new Set();
  await terminal.shows(/line0/);
  await terminal.stepUntil('Enter', (screen) => {
    for (const line of screen.match(/line\d+/g) ?? []) seen.add(line);
    return /Allow once/.test(screen);
  });
  expect([...seen]).toEqual(lines);
  await world.teamd('deny', second.id);
  await untilGone(terminal, CODEX_DIALOG);
  expect(lead.model.untaken).toBe(0);
  (await second.next()).answer({ text: 'The report' });
  expect(mailIn((await lead.woken()).fresh).map(({ body }) => body)).toEqual(['The report']);
});

test('after "Decide later" in Codex, the lead\'s allow shows its own prompt and then the request', async () => {
  const { world, lead, job } = await ledBy(codexLead);
  const { id, next } = await ask(world, job, 'node -p "6 * 7"');
  await lead.terminal.shows(/Allow once/);
  await decideLater(lead);
  (await lead.prompt('Allow it')).answer(allow(id));
  await lead.terminal.shows(lead.question);
  await lead.terminal.pressUntil('Enter', lead.question, () => /Decide later/.test(lead.terminal.screen()));
  await lead.terminal.shows(/node -p "6 \* 7"/);
  lead.terminal.press('2');
  expect((await lead.model.next()).fresh).toContain('allowed by the user');
  expect((await next()).fresh).toContain('42');
});

test("Codex's own prompt closes when the request is answered elsewhere", async () => {
  const { world, lead, job } = await ledBy(codexLead);
  const { id } = await ask(world, job, 'node -p 1');
  await lead.terminal.shows(/Allow once/);
  await decideLater(lead);
  (await lead.prompt('Allow it')).answer(allow(id));
  await lead.terminal.shows(lead.question);
  await world.teamd('deny', id);
  expect((await lead.model.next()).fresh).toContain('settled already (denied by the user)');
  await untilGone(lead.terminal, lead.question);
});

test('a Codex without the shared server keeps a settled dialog, and says that a late answer changed nothing', async () => {
  const { world, lead, job } = await ledBy(codexLead, ['--no-daemon']);
  const { id, next } = await ask(world, job, 'node -p 1');
  await lead.terminal.shows(/Allow once/);
  await world.teamd('deny', id);
  expect((await next()).fresh).toContain('denied');
  lead.terminal.press('2');
  await lead.terminal.shows(/Your answer changed nothing: m\d+ was settled already \(denied by the user\)/);
});

test("a Codex that declines by its policy denies nothing in the person's name", async () => {
  const { world, lead, job } = await ledBy(codexLead, ['--ask-for-approval', 'never']);
  const { id } = await ask(world, job, 'node -p 1');
  expect(mailIn((await lead.woken()).fresh)).toMatchObject([
    { id, body: expect.stringContaining('alice asks to run') },
  ]);
  await world.teamd('approve', id);
});

test.each([geminiLead, openCodeLead])('$client has no dialogs, so its prompt shows the request', async (vendor) => {
  const { world, lead, job } = await ledBy(vendor);
  const command = `node -p "'${'long '.repeat(60)}'.length + 1" # the end`;
  const { id, next } = await ask(world, job, command);
  let request = await (vendor === geminiLead ? lead.prompt('Any news') : lead.model.next());
  expect(request.fresh).toContain('alice asks to run a command');
  request = await lead.approve(request, allow(id, { request: 'ls' }));
  expect(request.fresh).toContain('pass the exact request');
  request.answer(allow(id, { request: command }));
  await lead.terminal.shows(/#[\s│]+the[\s│]+end/);
  await lead.terminal.pressUntil('Enter', lead.question, () => lead.model.untaken > 0);
  expect((await next()).fresh).toContain('301');
});

test("OpenCode's prompt closes when the request is answered elsewhere", async () => {
  const { world, lead, job } = await ledBy(openCodeLead);
  const { id, next } = await ask(world, job, 'node -p 1');
  await lead.model.answer(allow(id, { request: 'node -p 1' }));
  await lead.terminal.shows(lead.question);
  await world.teamd('deny', id);
  expect((await lead.model.next()).fresh).toContain('settled already (denied by the user)');
  expect((await next()).fresh).toContain('denied');
});

test('Gemini CLI opens no prompt for a request that has been answered elsewhere', async () => {
  const { world, lead, job } = await ledBy(geminiLead);
  const { id } = await ask(world, job, 'node -p 1');
  const request = await lead.prompt('Any news');
  await world.teamd('deny', id);
  const { fresh } = await lead.step(request, allow(id, { request: 'node -p 1' }));
  expect(fresh).toContain('settled already (denied by the user)');
});

test('under `claude -p` a request waits while `top` is open', async () => {
  const world = await installedWorld();
  const lead = world.model.agent('lead');
  const run = world.run('claude', ['-p', 'Start a team']);
  for (const step of [createTeam(), addWorker('alice', { task: 'A job' }), { text: 'Waiting' }])
    await lead.answer(step);
  const top = world.openTerminal([process.execPath, `${world.dist}/teamd.cjs`, 'top']);
  await top.shows(/alice/);
  const { id, next } = await ask(world, await world.model.agent('alice').next(), 'node -p "6 * 7"');
  await top.shows(/alice asks to run a command/);
  await world.teamd('approve', id);
  (await next()).answer({ text: 'The report' });
  expect(mailIn((await lead.answer({ text: 'Finished' })).fresh)).toMatchObject([{ body: 'The report' }]);
  await run;
});

test.each([
  ['claude', ['-p']],
  ['codex', codexLead.headless, codexLead],
  ['gemini', geminiLead.headless, geminiLead],
  ['opencode', openCodeLead.headless, openCodeLead],
])('under a headless %s a request is denied at once, and named with the report', async (command, args, vendor) => {
  const world = await (vendor ? worldFor(vendor) : installedWorld());
  const [lead, alice] = ['lead', 'alice'].map((name) => world.model.agent(name));
  const run = world.run(command, [...args, 'Start a team']);
  await lead.answer(createTeam());
  await lead.answer(addWorker('alice', { task: 'A job' }));
  const waiting = await lead.next();
  await alice.answer(bash('node -p "6 * 7"'));
  expect((await alice.answer({ text: 'All done' })).fresh).toContain('Nobody is there');
  await until('the report', async () => (await world.teamd('logs')).includes('state=answered'));
  waiting.answer(vendor ? { team: 'inbox_read', input: { auto_ack: true } } : { text: 'Waiting' });
  const { fresh } = await lead.answer({ text: 'Finished' });
  expect(fresh).toMatch(/alice asked to run a command\. That was denied.*node -p .*6 \* 7.*All done/s);
  await run;
});
