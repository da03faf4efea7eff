import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createTeam, script, testWorld, untilEnded } from '../../support/test-world.ts';

async function lineOf(world, options = {}) {
  const { status, stdout, stderr } = await world.spawn(['status', '--line'], options).ended;
  expect({ status, stderr, stdout }).toEqual({ status: 0, stderr: '', stdout: expect.stringMatching(/^.{1,80}\n$/) });
  return stdout.trimEnd();
}

test('it starts no daemon, neither a first one nor one that was stopped', async () => {
  const world = testWorld();
  expect(await lineOf(world)).toBe('teamd: not running');
  expect(existsSync(world.paths.home)).toBe(false);

  await world.teamd('start');
  expect(await lineOf(world)).toBe('teamd: no team');
  await world.teamd('stop');
  expect(await lineOf(world)).toBe('teamd: not running');
  expect(await world.status()).toMatchObject({ running: false });
});

test("it tells of this project's teams, with what needs the person first", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob', 'carol'], 'shop');
  await lead.call('send_message', { text: `@alice ${script({ gate: 'never' })}` });
  await lead.call('send_message', { text: `@bob ${script({ approval: 'make deploy' })}` });
  await lead.call('task_create', { title: 'Sign it off', assignee: 'user' });
  await world.untilAtGate('alice');
  const { data } = await world.untilEvent('approval.asked');

  const line = await lineOf(world);
  expect(line).toContain(`teamd shop: bob asks (${data.id}) · 1 working · 1 idle · 1 task`);
  expect(await lineOf(world, { cwd: join(world.project, '.git') })).toBe(line);
  expect(await lineOf(world, { cwd: world.addProject('other') })).toBe('teamd: no team');

  await world.call('team_create', { name: 'x'.repeat(64) });
  expect(await lineOf(world)).toMatch(/^teamd 2 teams: bob asks/);
});

test("a team that waits for its environment does not get that of the status line's conversation", async () => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  await world.call('worker_add', { name: 'alice' });
  await world.teamd('say', `@alice ${script({ gate: 'never' })}`);
  await world.untilAtGate('alice');
  const daemon = world.daemonPid();
  process.kill(daemon, 'SIGKILL');
  await untilEnded(daemon);
  await world.spawn(['start'], { cwd: world.scratch }).ended;

  expect(await lineOf(world)).toMatch(/^teamd t: /);
  const { teams } = await world.ask('status', {}, { cwd: world.scratch });
  expect(teams[0].waiting).toContain('wait for their environment');
});

test('a daemon that does not answer does not hang it', async () => {
  const world = testWorld();
  await world.teamd('start');
  const daemon = world.daemonPid();
  process.kill(daemon, 'SIGSTOP');
  onTestFinished(() => void process.kill(daemon, 'SIGCONT'));
  expect(await lineOf(world)).toBe('teamd: no answer; run `teamd doctor`');
});
