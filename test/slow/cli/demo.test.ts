import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDemo } from '../../support/demo.ts';
import { isAlive, testWorld } from '../../support/test-world.ts';
import { http } from '../../support/web.ts';

test('with --keep the approval, the review and the merge are left to the person, and the team stays until Ctrl-C', async () => {
  const demo = startDemo({}, ['--keep']);
  const daemon = await demo.daemonPidOnceItSays('to you: answer it');
  const [, home, id] = /TEAMD_HOME=(\S+) teamd top.*leaves (m\d+) to you/s.exec(demo.output.stdout);
  const teamd = (...args) => demo.world.spawn(args, { cwd: join(home, 'shop'), env: { TEAMD_HOME: home } }).ended;

  const signedIn = await http(/The page: (\S+)/.exec(demo.output.stdout)[1]);
  expect(signedIn.headers['set-cookie']).toHaveLength(1);
  expect(await teamd('deny', id)).toMatchObject({ status: 0 });
  await demo.daemonPidOnceItSays('leaves the review of t1 to you');
  expect(await teamd('call', 'task_update', '--id', 't1', '--action', 'approve')).toMatchObject({ status: 0 });
  await demo.daemonPidOnceItSays('The team stays');
  expect(await teamd('merge')).toMatchObject({ status: 0 });
  expect(demo.output.stdout).toContain('The sample is still the old one');
  expect(readFileSync(join(home, 'shop/cart.cjs'), 'utf8')).toContain('item.price * item.quantity');
  await teamd('say', '@carol are you there?');
  await demo.daemonPidOnceItSays('I got your message');

  process.kill(-demo.child.pid, 'SIGINT');
  expect(await demo.ended).toMatchObject({ status: 130, stderr: '' });
  expect([isAlive(daemon), demo.leftovers()]).toEqual([false, []]);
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
