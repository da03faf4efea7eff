import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../support/test-world.ts';
import { processesWithHome } from '../support/processes.ts';
import { TEAMD, tmuxWorld } from '../support/tmux-world.ts';

const TOP = [...TEAMD, 'top'];

/** A letter answers a request only if nothing was typed just before it. */
const pauseTyping = () => delay(1_000);

const textsFromUser = (world, worker) =>
  world
    .mailOf(worker)
    .filter(({ from }) => from === 'user')
    .map(({ text }) => text);

test('it shows each member, and the keys lead to a live transcript, the tasks and back', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice', 'bob']);
  await lead.give('alice', { say: 'Ready.' });
  await world.untilEvent('turn.ended');
  const top = world.open(TOP);
  await top.shows(/alice +○ idle.*\$\d\.\d\d\s+bob +○ idle/);

  await lead.give('alice', { work: 'first output' }, { gate: 'g' }, { say: 'Past the gate.' });
  await top.shows(/alice +● working +\d:\d\d +2 +\$\d\.\d\d +Bash wait-for g/);
  const time = /working +\d+:\d\d/.exec(top.screen())[0];
  await top.hides(new RegExp(time));

  top.press('S-Down');
  await top.shows(/▸ lead.*no transcript/s);
  top.press('S-Down');
  await top.shows(/▸ alice.*● Bash work\s+└ first output\s+○ Bash wait-for g/s);
  world.openGate('g');
  await top.shows(/● Bash wait-for g.*Past the gate\./s);
  for (const [key, member] of [
    ['Down', 'bob'],
    ['S-Up', 'alice'],
    ['Up', 'lead'],
  ]) {
    top.press(key);
    await top.shows(new RegExp(`▸ ${member}`));
  }
  top.press('Escape');
  await top.shows(/Messages.*alice → lead\s+Past the gate\./s);

  top.press('C-t');
  await top.shows(/No tasks yet/);
  const tasks = [
    { title: 'Draw it', assignee: 'user' },
    { title: 'Build it', assignee: 'bob', depends_on: ['Draw it'] },
  ];
  await lead.call('task_create', { tasks });
  await top.shows(/0 of 2 completed.*t2 +○ after t1 +bob +Build it/s);
  top.press('C-t');
  await top.shows(/Messages/);

  top.press('q');
  await top.shows(/^Before\.\nEnded with 0\.\s*$/);
  expect(top.format('#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1');
});

test('typing writes to the member, a paste stays one message, and a refused message is kept', async () => {
  const world = tmuxWorld();
  await world.team(['alice', 'bob']);
  const top = world.open([...TOP, 'alice']);
  await top.shows(/Write to alice/);

  top.type('quick: ask @bob, café 日本🙂x');
  top.press('BSpace');
  top.press('Down');
  await top.shows(/› Write to bob/);
  top.press('Up');
  top.press('Home');
  top.type('Be ');
  top.press('Enter');
  await top.shows(/┃ user.*\n ┃ Be quick/);
  top.paste('line one\n\tline two\n');
  await top.shows(/line one↵ +line two↵/);
  top.type('end');
  top.press('Enter');
  await until('both messages', () => textsFromUser(world, 'alice').length === 2);
  expect(textsFromUser(world, 'alice')).toEqual(['Be quick: ask @bob, café 日本🙂', 'line one\n\tline two\nend']);

  top.press('Escape');
  await top.shows(/Messages/);
  top.type('@nobody hello');
  top.press('Enter');
  await top.shows(/no member "nobody".*@alice, @bob.*› @nobody hello/s);
  top.press('C-c');
  top.type('@bob hello');
  top.press('Enter');
  await until('the message', () => textsFromUser(world, 'bob').length > 0);
  expect(textsFromUser(world, 'bob')).toEqual(['@bob hello']);
});

test('Ctrl+X interrupts a worker, and Ctrl+P pauses and resumes it', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice']);
  await lead.give('alice', { gate: 'never' });
  const top = world.open([...TOP, 'alice']);
  await top.shows(/○ Bash wait-for never.*Ctrl\+X interrupt/s);

  top.press('C-x');
  await top.shows(/alice +○ idle.*Turn interrupted/s);
  top.press('C-x');
  await top.shows(/alice is not in a turn/);
  top.press('C-p');
  await top.shows(/alice +■ paused/);
  top.press('C-p');
  await top.shows(/alice +(○ idle|○ asleep)/);
});

test('Y allows once, A from now on, and N denies', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice']);
  const top = world.open(TOP);
  await lead.give('alice', ...['one', 'one', 'one', 'two'].map((name) => ({ approval: `make ${name}` })));

  for (const [key, call, name] of [
    ['y', 1, 'one'],
    ['A', 2, 'one'],
    ['n', 4, 'two'],
  ]) {
    await top.shows(
      new RegExp(`◆ needs approval +\\S+ +${call} .*alice asks to run a command.*│ make ${name} .*Y allow`, 's'),
    );
    await pauseTyping();
    top.press(key);
  }
  await world.untilEvent('turn.ended');
  expect(world.journal('approval').map(({ behavior }) => behavior)).toEqual(['allow', 'allow', 'allow', 'deny']);
  expect(await world.events('approval.asked')).toHaveLength(3);
});

test("no word, paste or letter in another member's view answers a request", async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice', 'bob']);
  await lead.give('alice', { approval: 'make deploy' });
  const top = world.open([...TOP, 'bob']);
  await top.shows(/alice has a request/);
  top.press('y');
  await top.shows(/› y\s*\n/);

  top.press('Up');
  await top.shows(/Y allow/);
  await pauseTyping();
  top.type('are you sure?');
  await top.shows(/Send or clear your message.*› are you sure\?/s);
  top.press('C-c');
  await pauseTyping();
  top.paste('y');
  await top.shows(/▸ alice.*› y\s*\n/s);
  await pauseTyping();
  expect(await world.events('approval.closed')).toEqual([]);
});

test('a request that does not fit is shown in full before Y allows it, and a plan takes Y too', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice']);
  await lead.give('alice', { approval: `ls${'\n'.repeat(30)}echo the-hidden-end` });
  const top = world.open(TOP);
  await top.shows(/Y allow.*\d+ more lines \(Ctrl\+O\)/);
  top.press('y');
  await top.shows(/more lines \(PgDn\).*answer again/s);
  await pauseTyping();
  top.press('y');
  await pauseTyping();
  top.press('NPage');
  await top.shows(/echo the-hidden-end/);
  expect(await world.events('approval.closed')).toEqual([]);
  await pauseTyping();
  top.press('y');
  await world.untilEvent('approval.closed', { ending: 'allowed by the user' });

  await lead.call('worker_add', { name: 'pat', plan_approval: true });
  await lead.give('pat', { say: 'First I would read.' });
  await top.shows(/pat has a plan.*\n│ First I would read\..*\n.*Y approve +N reject/);
  await pauseTyping();
  top.press('y');
  await world.untilEvent('plan.answered', { approved: true });
});

test("in a member's view a package's name is no address, and another member's name is", async () => {
  const world = tmuxWorld();
  await world.team(['alice', 'bob']);
  const top = world.open([...TOP, 'alice']);
  await top.shows(/Write to alice/);
  for (const [text, reader] of [
    ['@types/node is missing', 'alice'],
    ['@bob Yours', 'bob'],
  ]) {
    top.type(text);
    top.press('Enter');
    await top.shows(new RegExp(`Sent to ${reader}`));
  }
});

test("agents' escape codes are shown as text, and NO_COLOR leaves none of ours", async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice']);
  const codes = '\x1b]2;new title\x07\x1b[2J\x1b[41mred\r\u009b1m\u202e';
  const spelled = '\\u001b]2;new title\\u0007\\u001b[2J\\u001b[41mred\\u000d\\u009b1m\\u202e';
  await lead.give('alice', { say: codes }, { work: codes }, { approval: codes });
  const [coloured, plain] = [{}, { NO_COLOR: '1' }].map((env) => world.open([...TOP, 'alice'], { env, height: 40 }));

  for (const top of [coloured, plain]) {
    await top.shows(/Y allow/);
    // What it said, a tool's output and the request.
    await until(
      () => top.screen(),
      () => top.screen().split(spelled).length === 4,
    );
    expect(top.format('#{pane_title}')).not.toContain('new title');
  }
  expect(coloured.tmux('capture-pane', '-p', '-e')).toContain('\x1b[33m');
  expect(coloured.tmux('capture-pane', '-p', '-e')).not.toContain('\x1b[41m');
  expect(plain.tmux('capture-pane', '-p', '-e')).not.toContain('\x1b');
});

test('it survives every resize, and scrolls back to the start of a long transcript', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice']);
  const steps = Array.from({ length: 250 }, (_, index) => ({ say: `Step ${index + 1}.` }));
  await lead.give('alice', ...steps, { gate: 'g' }, { say: 'The last.' });
  const top = world.open([...TOP, 'alice']);
  await top.shows(/Step 250\./);

  for (const [width, height] of [
    [40, 12],
    [3, 2],
    [200, 70],
    [80, 24],
  ]) {
    top.resize(width, height);
    if (width < 40) continue;
    await top.shows(new RegExp(`^ teamd  shop.*Step 250\\..*\n─{${width}}\n › Write to alice`, 's'));
    expect(top.screen().match(/teamd {2}shop/g)).toHaveLength(1);
  }

  top.press('PPage');
  await top.shows(/PgDn for more/);
  const scrolled = top.screen().match(/Step \d+/g);
  world.openGate('g');
  await top.shows(/alice +○ idle/);
  expect(top.screen().match(/Step \d+/g)).toEqual(scrolled);
  for (let page = 0; page < 30; page++) top.press('PPage');
  await top.shows(/┃ lead.*Step 1\.\s+» Step 2\./s);
  for (let page = 0; page < 40; page++) top.press('NPage');
  await top.shows(/Step 250\..*The last\./s);
});

test('it follows teams as they come and go, and outlives a daemon without starting one', async () => {
  const world = tmuxWorld();
  const top = world.open(TOP);
  await top.shows(/No team yet/);
  const lead = await world.team(['alice']);
  await world.call('team_create', { name: 'docs' });
  await top.shows(/teamd {2}shop · project · team 1 of 2/);
  top.press('Tab');
  await top.shows(/teamd {2}docs.*No workers yet/s);
  await world.call('team_delete', { name: 'docs', permanent: true });
  await top.shows(/teamd {2}shop.*alice/s);

  await world.teamd('stop');
  await top.shows(/teamd is not running/);
  expect(await world.status()).toMatchObject({ running: false });
  await lead.give('alice', { say: 'After the stop.' });
  await top.shows(/alice → lead\s+After the stop\./);
  await world.teamd('restart');
  await lead.give('alice', { say: 'After the restart.' });
  await top.shows(/alice → lead\s+After the restart\./);

  process.kill(world.daemonPid(), 'SIGKILL');
  await lead.give('alice', { say: 'After the crash.' });
  await top.shows(/alice → lead\s+After the crash\./);

  await lead.close();
  await world.teamd('stop');
  await top.shows(/teamd is not running/);
  // A shell in the folder keeps the system from reporting its removal to those who watch it.
  world.open(['cat'], { cwd: world.paths.home });
  rmSync(world.paths.home, { recursive: true, maxRetries: 5 });
  await top.shows(/has been removed.*Ended with 1/s);
});

test('while nothing happens it writes nothing, to the daemon or to the screen', async () => {
  const world = tmuxWorld();
  await world.team(['alice']);
  await world.open(TOP).shows(/alice +○ idle/);
  const { pid } = processesWithHome(world.home).find(({ command }) => command.startsWith(TOP.join(' ')));
  const written = () => /wchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))[1];
  await until('three quiet seconds', async () => written() === (await delay(3_000).then(written)));
});

test('a wrong name is refused with the right ones', async () => {
  const world = tmuxWorld();
  await world.team(['alice']);
  await world.open([...TOP, 'alcie']).shows(/no member "alcie". Members: lead, alice\.\nEnded with 1/);
  await world.open([...TOP, '--team', 'shoe']).shows(/no team "shoe". Teams: shop\.\nEnded with 1/);
  await world.open([...TOP, '--team', 'SHOP'], { cwd: world.addProject('other') }).shows(/alice +○ idle/);
});
