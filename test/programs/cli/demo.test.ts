import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startDemo } from '../../support/demo.ts';
import { isAlive } from '../../support/test-world.ts';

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
    't1 waits for your review',
    'send t1 back.*no quantity',
    'approve t1',
    't1 joins the landing queue',
    "t1 lands on the team's branch",
    't3 goes to carol',
    'wakes the lead',
    'Completed: t3',
    'work_merge',
    'fixed and merged',
    'teamd install',
  ];
  expect(stdout).toMatch(new RegExp(story.join('[\\s\\S]*')));
  expect(stdout).toMatch(/bob needs an approval.*is allowed by the lead.*Completed: t2 [^\n]*The sample is new/s);
  expect([isAlive(daemon), demo.leftovers(), existsSync(demo.world.paths.home)]).toEqual([false, [], false]);
});

test('without git the demo says so, and leaves nothing behind', async () => {
  const demo = startDemo({ PATH: '/nowhere' });
  expect(await demo.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('needs git') });
  expect(demo.leftovers()).toEqual([]);
});
