import { expect, test } from 'vitest';
import { createTeam, script, testWorld, until } from '../../support/test-world.ts';

test('a person leads a team with `teamd call` and `teamd say` alone', async () => {
  const world = testWorld();
  expect(await world.call('team_create', { name: 't' })).toMatchObject({ name: 't', cwd: world.project });
  expect((await world.call('team_list')).teams).toMatchObject([{ name: 't', ownerStatus: 'unbound' }]);
  await world.call('worker_add', { name: 'alice', env: { COLOUR: 'red' } });
  expect(world.journal('start')).toMatchObject([{ env: { COLOUR: 'red' } }]);

  expect((await world.teamd('say', '@alice', 'run', 'the tests')).stdout).toMatch(/^Sent m\d+ to alice\.\n/);
  const read = await world.teamd('call', 'inbox_read', '--auto_ack', '--wait_seconds', '30');
  expect(JSON.parse(read.stdout).messages).toMatchObject([{ from: 'alice', text: 'alice got: @alice run the tests' }]);
  expect(world.mailOf('alice')).toMatchObject([{ from: 'user' }]);

  await world.call('send_message', { text: 'for whoever leads', mentions: 'lead' });
  expect((await world.call('inbox_read', { wait_seconds: 30 })).messages).toMatchObject([
    { text: 'for whoever leads' },
  ]);
  expect((await world.call('worker_list')).workers).toMatchObject([{ name: 'alice' }]);
  expect(await world.call('worker_remove', { name: 'alice' })).toMatchObject({ ok: true });
  expect(await world.call('team_delete', { name: 't', permanent: false })).toMatchObject({ archived: true });
});

test('status shows the teams of every project, with their leads and workers', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice']);
  await world.ask('send_message', { text: '@lead hi' });
  const [{ pid }] = world.journal('start');
  expect((await world.status()).teams).toMatchObject([
    { name: 't', project: world.project, workers: [{ name: 'alice', pid, activity: 'idle' }] },
  ]);
  const { stdout } = await world.spawn(['status'], { cwd: world.root }).ended;
  expect(stdout).toContain(`t in ${world.project}: led by claude-code (pid ${lead.pid}), 1 unread message\n`);
  expect(stdout).toContain(`  alice  idle  pid ${pid}\n`);
});

test("logs shows the events or one worker's steps, and no agent's text drives the terminal", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  await lead.call('send_message', { text: `@alice ${script({ say: 'red \u001b[31m \u009b2J \u202eflip' })}` });
  await world.untilEvent('turn.ended');

  expect((await world.teamd('logs')).stdout).toMatch(/t {2}team\.created[\s\S]*t\/bob {2}worker\.added/);
  const { stdout } = await world.teamd('logs', 'alice');
  expect(stdout).toMatch(/t\/alice {2}step\.text.*red/);
  expect(stdout).not.toContain('t/bob');
  await world.teamd('say', `@bob ${script({ say: 'blue \u001b[34m \u009b2J \u202eflip' })}`);
  const printed = stdout + (await world.teamd('call', 'inbox_read', '--wait_seconds', '30')).stdout;
  expect(printed).toContain('blue');
  expect(printed).not.toMatch(/[^\P{Cc}\n]|\u202e/u);

  const lines = (await world.teamd('logs', '--json', '-n', '2')).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual((await world.events()).slice(-2));
  expect(await world.teamd('logs', 'nobody')).toMatchObject({ status: 1, stderr: expect.stringContaining('nobody') });
});

test('logs -f prints each event once, through a stop and a start', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 'before' });
  const { output } = world.spawn(['logs', '-f', '--json']);
  await until('the first event', () => output.stdout.includes('before'));
  await world.teamd('stop');
  expect((await world.teamd('status')).status).toBe(3);
  await world.call('team_create', { name: 'after' });
  const expected = (await world.events()).map((event) => `${JSON.stringify(event)}\n`).join('');
  await until(
    () => `the last event in ${JSON.stringify(output)}`,
    () => output.stdout.length >= expected.length,
  );
  expect(output.stdout).toBe(expected);
});

test.each([
  [['dance'], 'dance'],
  [['say'], 'text'],
  [['say', '@alice', 'push', '--force'], 'in quotes'],
  [['call', 'team_dance'], 'team_dance'],
  [['call', 'team_create'], '--name'],
  [['call', 'team_list', '--colour', 'red'], '--colour'],
  [['call', 'inbox_read', '--limit', 'ten'], 'whole number'],
  [['call', 'inbox_read', '--auto_ack', 'yes'], 'true or false'],
  [['call', 'worker_add', '--name', 'a', '--env', 'A=1'], 'JSON object'],
  [['logs', '-n', '0'], '1 to 500'],
])('wrong usage %j exits 2 and names %s', async (args, words) => {
  expect(await testWorld().teamd(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test('a refused call exits 1, with its cause on stderr', async () => {
  expect(await testWorld().teamd('say', '@alice hi')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^teamd: .*team_create/),
  });
});

test('each command has --help', async () => {
  const world = testWorld();
  const commands = Array.from(
    (await world.teamd('--help')).stdout.matchAll(/^ {2}(?!help)([a-z][a-z-]*)/gm),
    ([, name]) => name,
  );
  expect(commands).toEqual(expect.arrayContaining(['start', 'call', 'demo', 'relay', 'hook']));
  const results = await Promise.all(commands.map((name) => world.teamd(name, '--help')));
  expect(results).toEqual(
    commands.map((name) => ({ status: 0, stderr: '', stdout: expect.stringMatching(`^Usage: teamd.${name}`) })),
  );
});
