import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isAlive, script, testWorld, until, untilEnded } from '../../support/test-world.ts';

/** A team with no lead, whose one worker has a job with these steps. */
async function teamAt(steps: object[], options = {}) {
  const world = testWorld(options);
  await world.teamd('start');
  await world.ask('team_create', { name: 't' });
  await world.ask('worker_add', { name: 'ann', task: script(...steps) });
  const waiting = async () => {
    const run = world.spawn(['wait']);
    await until('a line of progress', () => run.output.stdout.includes('At work: ann'));
    return run;
  };
  return { world, waiting };
}

test('a request exits 4 with the way to answer it, and the next wait goes on to the end', async () => {
  const { world } = await teamAt([{ approval: 'make deploy' }, { say: 'Deployed' }]);
  const { status, stdout } = await world.teamd('wait');
  expect(status).toBe(4);
  await world.teamd('approve', /"make deploy"\. `teamd approve (m\d+)`/.exec(stdout)?.[1]);
  const last = await world.teamd('wait', '--json');
  expect(last.status).toBe(0);
  expect(JSON.parse(last.stdout)).toMatchObject({ team: 't', state: 'done', exit_code: 0 });
});

test("a failed job exits 1, and an agent's words drive neither a terminal nor a CI", async () => {
  const question = 'Well\n::error::a\r##[group]b ##vso[task.complete]c ##teamcity[d] \u001b[2J?';
  const { world } = await teamAt([{ say: question }]);
  const asked = await world.teamd('wait');
  const json = await world.teamd('wait', '--json');
  expect([asked.status, json.status]).toEqual([4, 4]);
  for (const line of asked.stdout.trimEnd().split('\n')) expect(line).toMatch(/^\d\d:\d\d:\d\d {2}\P{Cc}+$/u);
  expect(asked.stdout + json.stdout).not.toMatch(/##\w*\[/);
  expect(JSON.parse(json.stdout).text).toContain('##[group]b');

  await world.ask('send_message', { text: `@ann ${script({ fail: 'api' })}` });
  expect(await world.teamd('wait')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/is stuck.*409 Conflict/s),
  });
});

test('a timeout, Ctrl-C and a reader that leaves each end the wait without success, and the team goes on', async () => {
  const { world, waiting } = await teamAt([{ gate: 'go' }, { say: 'Done' }]);
  for (const seconds of ['0', '0.5']) {
    const timedOut = { status: 124, stdout: expect.stringMatching(/Timed out\. At work: ann.*The team goes on/s) };
    expect(await world.teamd('wait', '--timeout', seconds)).toMatchObject(timedOut);
  }
  expect(await world.teamd('wait', '--timeout', 'soon')).toMatchObject({ status: 2 });

  const interrupted = await waiting();
  interrupted.child.kill('SIGINT');
  expect(await interrupted.ended).toMatchObject({ status: 130, stderr: expect.stringContaining('The team goes on') });

  const unread = world.spawn(['wait']);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ status: 1 });
  world.openGate('go');
  expect(await world.teamd('wait')).toMatchObject({ status: 0 });
  expect(world.journal('start', 'ann')).toHaveLength(1);
});

test('a wait follows `teamd restart`, and does not undo `teamd stop`', async () => {
  const { world, waiting } = await teamAt([{ gate: 'never' }]);
  const { ended } = await waiting();
  await world.teamd('restart');
  await world.untilJournal('start', 'ann', 2);
  const pid = world.daemonPid();
  await world.teamd('stop');
  expect(await ended).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('`teamd start` lets the team go on'),
  });
  expect([world.daemonPid(), isAlive(pid)]).toEqual([pid, false]);
});

test.each([
  [false, /was ended with a job of ann's unanswered/],
  [true, /erased before it was done/],
])(
  'a team that is ended meanwhile (permanent: %s) exits 1, though another takes its name',
  async (permanent, words) => {
    const { world, waiting } = await teamAt([{ gate: 'never' }]);
    const { ended } = await waiting();
    await world.ask('team_delete', { name: 't', permanent });
    await world.ask('team_create', { name: 't' });
    const { status, stdout, stderr } = await ended;
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(words);
  },
);

test('with no team, or with several, it says so and exits 1', async () => {
  const world = testWorld();
  expect(await world.teamd('wait')).toMatchObject({ status: 1, stderr: expect.stringContaining('no team') });
  for (const name of ['a', 'b']) await world.ask('team_create', { name });
  expect(await world.teamd('wait')).toMatchObject({ status: 1, stderr: expect.stringContaining('several teams') });
  expect(await world.teamd('wait', '--team', 'b')).toMatchObject({ status: 4 });
});

test('a notify command that hangs holds up nothing, and is ended with what it started after 30 s', async () => {
  const notify = `"${process.execPath}" -e 'setInterval(() => {}, 1e6)' & echo $! > "$HOME/pid"; wait`;
  const { world } = await teamAt([{ say: 'Which port?' }], { config: { notify } });
  const path = join(world.home, 'pid');
  const pid = await until('the command', () => existsSync(path) && Number(readFileSync(path, 'utf8')));
  world.track(pid);
  await world.ask('send_message', { text: `@ann ${script({ gate: 'never' })}` });
  await world.untilAtGate('ann');
  expect(isAlive(pid)).toBe(true);
  await until('the log', () => readFileSync(world.paths.log, 'utf8').includes('it was ended after 30 s'), 45_000);
  await untilEnded(pid);
});

test('a notify command may call teamd', async () => {
  const world = testWorld();
  const notify = `cd "${world.project}" && "${process.execPath}" "${world.dist}/teamd.cjs" wait --json > "$HOME/out"`;
  world.configure({ notify });
  await world.teamd('start');
  await world.ask('team_create', { name: 't' });
  await world.ask('worker_add', { name: 'ann', task: script({ say: 'Done' }) });
  const path = join(world.home, 'out');
  const printed = await until('the command', () => existsSync(path) && readFileSync(path, 'utf8'));
  expect(JSON.parse(printed)).toMatchObject({ state: 'done' });
});
