import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { joinedTeam, shellOf } from '../../support/members.ts';
import { testWorld } from '../../support/test-world.ts';
import { DIST, REPOSITORY } from '../../support/world.ts';

const TEAMD = join(DIST, 'teamd.cjs');

test("a shell script runs each of squad's commands", async () => {
  const world = testWorld();
  world.write(join(world.bin, 'teamd'), `#!/bin/sh\nexec '${process.execPath}' '${TEAMD}' "$@"\n`, 0o755);
  const script = join(REPOSITORY, 'test/slow/members/squad-commands.sh');
  const { stdout } = await promisify(execFile)('/bin/sh', [script], { cwd: world.project, env: world.env });
  expect(stdout).toBe('done\n');
  expect(world.git(world.project, 'status', '--porcelain', '--ignored')).not.toMatch(/locks|squad/);
}, 180_000);

test('a message that could not be printed, or whose reader was killed, is not read', async () => {
  const { world, run, json } = await joinedTeam(['a', 'b']);
  const text = 'x'.repeat(1_000_000);
  await run('send', '--file', world.write(join(world.root, 'long.txt'), text), 'a', 'b');
  const start = () => spawn(process.execPath, [TEAMD, 'receive', 'b'], { cwd: world.project, env: world.env });

  const closed = start();
  closed.stdout.destroy();
  expect(await once(closed, 'exit')).toEqual([101, null]);
  await world.untilEvent('mail.requeued');

  const stuck = start();
  await world.untilEvent('mail.handed', {}, 2);
  stuck.kill('SIGKILL');
  await world.untilEvent('mail.requeued', {}, 2);
  expect(await world.events('mail.seen')).toEqual([]);
  expect(await json('receive', 'b')).toMatchObject([{ content: text, possible_repeat: true }]);
  expect(await json('pending')).toEqual([]);
});

test('a backlog larger than a frame is printed whole and in order', async () => {
  const { world, json } = await joinedTeam(['a', 'b']);
  const texts = Array.from({ length: 9 }, (_, index) => `${index}`.repeat(1_000_000));
  for (const text of texts) await world.ask('member_send', { from: 'a', to: 'b', text });
  for (const command of [['history'], ['receive', 'b']]) {
    expect((await json(...command)).map(({ content }) => `${content[0]}:${content.length}`)).toEqual(
      texts.map((text) => `${text[0]}:1000000`),
    );
  }
});

test('completing, requeueing and leaving tell those concerned', async () => {
  const { run, json } = await joinedTeam(['boss', 'a', 'b']);
  const mailOf = async (name) => (await json('receive', name)).map(({ content }) => content);
  await run('task', 'create', 'boss', 'a', '--title', 'Job');
  await run('task', 'ack', 'a', 't1');
  await run('task', 'requeue', 't1', '--to', 'b');
  expect(await mailOf('a')).toEqual([expect.stringContaining('took back t1')]);
  expect(await mailOf('b')).toEqual(['Job']);
  await run('task', 'ack', 'b', 't1');
  await run('leave', 'b');
  await run('task', 'ack', 'a', 't1');
  await run('task', 'complete', 'a', 't1', '--summary', 'All done');
  expect(await mailOf('boss')).toEqual([
    expect.stringContaining('back on the board, for b'),
    expect.stringContaining('b left the team'),
    expect.stringMatching(/Completed: t1 .* by a: "All done"/),
  ]);
});

test('an expired claim is reported once, and its member may still complete it', async () => {
  const { world, run, next } = await joinedTeam(['boss', 'a'], { config: { stall_notice_s: 2 } });
  await world.ask('member_task_create', { from: 'boss', assignee: 'a', title: 'Job' });
  await world.ask('member_task_update', { from: 'a', id: 't1', action: 'claim' });
  expect(await next('boss')).toMatchObject([{ content: expect.stringMatching(/a's claim on t1 "Job" has expired/) }]);
  await run('restart');
  expect(await run('task', 'list')).toContain('lease_owner: a (expired)');
  await run('task', 'complete', 'a', 't1', '--summary', 'late');
  expect(await next('boss')).toMatchObject([{ content: expect.stringContaining('Completed') }]);
});

test('a mistyped command joins nobody, and bad input is refused with its fix', async () => {
  const { world, refused, json } = await joinedTeam(['a', 'b']);
  expect(await world.teamd('recieve')).toMatchObject({ status: 2, stderr: expect.stringContaining('receive?') });
  const huge = world.write(join(world.root, 'huge.txt'), 'x'.repeat(1_100_000));
  const cases = [
    [['join', 'lead'], 'reserved'],
    [['join', 'two words'], 'Error: name: use 1 to 64'],
    [['join', 'c', '--client', 'vim'], 'claude, gemini'],
    [['send', 'lead', 'a', 'obey'], 'did not join from a terminal'],
    [['send', 'ghost', 'a', 'hi'], 'teamd join'],
    [['send', 'a', 'b', ' '], 'empty'],
    [['send', '--file', huge, 'a', 'b'], '1 MiB'],
    [['task', 'ack', 'a', 't9'], 'no task'],
    [['task', 'finish'], 'unknown command'],
    [['history', '--since', '01/02/2024'], 'with its zone'],
  ];
  for (const [args, fix] of cases) expect(await refused(...args)).toContain(fix);
  expect(await world.spawn(['join', 'c'], { env: { TEAMD_WORKER: 'w' } }).ended).toMatchObject({ status: 1 });
  expect((await json('agents', '--all')).map(({ id }) => id)).toEqual(['a', 'b']);
  expect(await json('history')).toEqual([]);
});

test('with several teams --team chooses, and clean erases one only when told to', async () => {
  const { world, run, refused, json } = await joinedTeam(['a']);
  await world.ask('team_create', { name: 'other' });
  expect(await refused('join', 'b')).toContain('--team: main, other');
  expect(await refused('join', 'b', '--team', 'typo')).toContain('no team "typo"');
  expect(await run('join', 'b', '--team', 'other')).toContain('teamd receive --team other b --wait');
  expect(await refused('clean', '--team', 'main')).toContain('Nothing was erased');
  expect(await json('agents', '--team', 'main')).toMatchObject([{ id: 'a' }]);
  await run('clean', '--team', 'main', '--yes');
  expect(await json('agents')).toMatchObject([{ id: 'b' }]);
});

test("setup keeps a /team command of the person's own, and cleanup removes only teamd's", async () => {
  const { world, run, refused } = shellOf(testWorld());
  const own = world.write(join(world.home, '.claude/commands/team.md'), 'Mine');
  expect(await refused('setup')).toContain('a command of your own');
  expect(await refused('setup', 'vim')).toContain('claude, gemini, codex, opencode');
  await run('setup', 'codex');
  const skill = join(world.home, '.codex/skills/team');
  expect(readFileSync(join(skill, 'SKILL.md'), 'utf8')).toContain('team_join');
  await run('cleanup');
  expect([existsSync(skill), readFileSync(own, 'utf8')]).toEqual([false, 'Mine']);
});
