import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isAlive, testWorld, until } from '../../support/test-world.ts';
import { http } from '../../support/web.ts';

/** Starts the demo as a shell would, in a process group of its own, on a machine with no agent CLI. */
function startDemo(env = {}, flags = []) {
  const world = testWorld();
  const temporary = join(world.scratch, 'tmp');
  mkdirSync(temporary);
  rmSync(join(world.bin, 'claude'));
  const demo = world.spawn(['demo', ...flags], { env: { TMPDIR: temporary, ...env }, detached: true });
  const daemonPidOnceItSays = async (words) => {
    await until(
      () => `"${words}" in ${JSON.stringify(demo.output)}`,
      () => demo.output.stdout.includes(words),
    );
    return JSON.parse(readFileSync(join(temporary, readdirSync(temporary)[0], 'daemon.json'), 'utf8')).pid;
  };
  return { ...demo, world, daemonPidOnceItSays, leftovers: () => readdirSync(temporary) };
}

test("the demo tells its story in order, whatever the person's settings, and leaves nothing behind", async () => {
  const demo = startDemo({ TEAMD_MAX_WORKERS: '1' });
  const daemon = await demo.daemonPidOnceItSays('worker_add');
  const { status, stdout, stderr } = await demo.ended;
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const story = [
    'scripted',
    'The page.*http://127.0.0.1:',
    'task_create',
    't1 goes to alice',
    'fails, and t1 goes back to alice: .*not NaN',
    'passes on t1',
    't3 goes to carol',
    'wakes the lead, once',
    'Completed: t2 .*The sample is new',
    'work_merge',
    'fixed and merged',
    'teamd install',
  ];
  expect(stdout).toMatch(new RegExp(story.join('[\\s\\S]*')));
  expect(stdout).toMatch(/bob needs an approval.*is allowed by the lead/s);
  expect([isAlive(daemon), demo.leftovers(), existsSync(demo.world.paths.home)]).toEqual([false, [], false]);
});

test('with --keep the approval is left to the person, and the team stays until Ctrl-C', async () => {
  const demo = startDemo({}, ['--keep']);
  const daemon = await demo.daemonPidOnceItSays('to you: answer it');
  const [, home, id] = /TEAMD_HOME=(\S+) teamd top.*leaves (m\d+) to you/s.exec(demo.output.stdout);
  const teamd = (...args) => demo.world.spawn(args, { cwd: join(home, 'shop'), env: { TEAMD_HOME: home } }).ended;

  const signedIn = await http(/The page: (\S+)/.exec(demo.output.stdout)[1]);
  expect(signedIn.headers['set-cookie']).toHaveLength(1);
  expect(await teamd('deny', id)).toMatchObject({ status: 0 });
  await demo.daemonPidOnceItSays('The team stays');
  expect(demo.output.stdout).toContain('The sample is still the old one');
  expect(readFileSync(join(home, 'shop/cart.cjs'), 'utf8')).toContain('item.price * item.quantity');
  await teamd('say', '@carol are you there?');
  await demo.daemonPidOnceItSays('I got your message');

  process.kill(-demo.child.pid, 'SIGINT');
  expect(await demo.ended).toMatchObject({ status: 130, stderr: '' });
  expect([isAlive(daemon), demo.leftovers()]).toEqual([false, []]);
});

test('without git the demo says so, and leaves nothing behind', async () => {
  const demo = startDemo({ PATH: '/nowhere' });
  expect(await demo.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('needs git') });
  expect(demo.leftovers()).toEqual([]);
});

test.each([
  ['Ctrl-C as a worker starts', 'worker_add', ({ pid }) => process.kill(-pid, 'SIGINT'), 130],
  ['Ctrl-C while the lead waits', 'Edit', ({ pid }) => process.kill(-pid, 'SIGINT'), 130],
  ['a reader that leaves', 'worker_add', ({ stdout }) => stdout.destroy(), 0],
])('the demo cleans up after %s', async (_, words, end, status) => {
  const demo = startDemo();
  const daemon = await demo.daemonPidOnceItSays(words);
  end(demo.child);
  expect(await demo.ended).toMatchObject({ status, stderr: '' });
  expect([isAlive(daemon), demo.leftovers()]).toEqual([false, []]);
});

test.each([
  ['missing', 'nowhere', 'ENOENT'],
  ['too long for a socket', 'x'.repeat(80), 'too long'],
])('a temporary folder that is %s is explained', async (_, name, cause) => {
  const world = testWorld();
  const { status, stderr } = await world.spawn(['demo'], { env: { TMPDIR: join(world.root, name) } }).ended;
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(`${name}.*${cause}.*Set TMPDIR`) });
});
