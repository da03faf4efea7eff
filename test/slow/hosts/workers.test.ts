// What a worker can do on this machine, it can do on a host.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { attachTo } from '../../support/core/attaching.ts';
import { task } from '../../support/core/board.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { createTeam, readMail } from '../../support/core/test-world.ts';

const onBig = { host: 'big' };
const writes = (file: string, text = 'new') => [{ write: file, text }, { complete: `Wrote ${file}` }];

test('mail, approvals and the transcript cross the link', async () => {
  const { lead, tell, wake, world } = await teamOnHosts({ big: {} }, { ann: onBig, bob: {} });
  await tell('ann', { approval: 'make deploy' }, { send: '@bob hello', no_reply: true }, { say: 'Deployed' });
  const [request] = await readMail(lead);
  expect(request.text).toContain('make deploy');
  await world.ask('decide', { id: request.id, allow: true });
  expect(await wake()).toContain('Deployed');
  expect(world.journal('approval', 'ann')).toMatchObject([{ behavior: 'allow' }]);
  const [ann] = (await lead.call('worker_list', { name: 'ann' })).workers;
  expect(ann).toMatchObject({ host: 'big', recent: expect.arrayContaining(['said: Deployed']) });
  expect((await world.status()).teams[0].workers).toMatchObject([
    { host: 'big', pid: null },
    { pid: expect.any(Number) },
  ]);
});

test("it gets the host's variables, those that the config names and its own, and no path of this machine", async () => {
  const { world, hosts } = await teamOnHosts({ big: { env: ['SHARED'] } });
  const lead = await createTeam(await world.mcpLead({ env: { SHARED: 'yes', PRIVATE: 'stays-here' } }), [], 'u');
  await lead.call('worker_add', { name: 'ann', ...onBig, env: { GIVEN: 'too' } });
  const { env, instructions, sandbox } = world.worker('ann').launch;
  expect(env).toMatchObject({ OWN: 'big', SHARED: 'yes', GIVEN: 'too', TEAMD_PORT: expect.any(String) });
  expect(hosts.big.traffic.down).not.toContain('stays-here');
  expect(instructions).not.toContain(world.paths.home);
  expect(sandbox.reveal).toEqual([expect.stringMatching(/on-big.*history$/)]);
});

test("a CLI's path from the config is looked for by its name where the host lacks it", async () => {
  const adapters = { 'claude-code': { command: '/only/here/claude' } };
  const { world, add } = await teamOnHosts({ big: {} }, { ann: onBig }, { config: { adapters } });
  expect(world.worker('ann').launch.program.command).toBe('claude');
  await expect(add('bob', { ...onBig, adapter: 'codex' })).rejects.toThrow(/On the host big: .*`codex` is not on PATH/);
});

test('it sleeps, lets the link go, and resumes with its memory', async () => {
  const { lead, tell, wake, world, hosts } = await teamOnHosts({ big: {} }, { ann: onBig });
  await lead.call('send_message', { text: '@ann The word is plum' });
  await wake();
  await world.clock.advance(1_000_000);
  expect([world.findWorker('ann'), hosts.big.helpers]).toEqual([undefined, 0]);
  await tell('ann', { recall: true });
  expect(await wake()).toContain('plum');
});

test('a task is reviewed on another host, and lands', async () => {
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: { ...onBig, fresh: true }, rev: { host: 'far' } });
  const { world, sh } = team;
  await team.create(task('One', writes('a.txt'), { assignee: 'ann' }));
  await team.until('t1', 'completed');
  await team.begin('ann', 'echo two > b.txt; git checkout -qb mine; git add b.txt; git commit -qm Mine', {
    reviewer: 'rev',
  });
  await team.complete('ann');
  await world.until('the review', () => world.mailOf('rev').length > 0);
  expect([team.folderOf('rev'), sh('rev', 'cat b.txt')]).toEqual([expect.stringMatching(/on-far.*review$/), 'two']);
  await team.tell('rev', { tool: 'task_update', args: { id: 't2', action: 'approve' } });
  await team.until('t2', 'completed');
  expect(team.files()).toEqual(['a.txt', 'b.txt', 'shared.txt']);
  expect(new Set(world.journal('start', 'ann').map(({ conversation }) => conversation)).size).toBe(2);
});

test('attempts run on two hosts, and one is picked', async () => {
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: onBig, bob: { host: 'far' } });
  await team.create(task('Try', writes('a.txt'), { attempts: 2 }));
  await team.until('t1', 'submitted');
  await team.update('t1', 'approve', { assignee: 'bob' });
  await team.until('t1', 'completed');
  expect(team.show('a.txt')).toBe('new');
});

test('its budget pauses it', async () => {
  const { tell, world, listed } = await teamOnHosts({ big: {} }, { ann: { ...onBig, budget: { tokens: 100 } } });
  await tell('ann', { say: 'Spent' });
  await world.untilEvent('worker.paused', { why: 'budget' });
  expect(await listed()).toMatchObject([{ activity: 'paused', usage: { tokens: 120 } }]);
});

test("each machine's login is an account of its own", async () => {
  const { tell, world, news } = await teamOnHosts({ big: {} }, { ann: onBig, bob: {} });
  await tell('ann', { fail: 'login' });
  await tell('bob', { fail: 'login' });
  await world.settle();
  const text = await news();
  expect(text).toContain("ann's turn failed: On the host big: claude-code is not logged in");
  expect(text).toContain("bob's turn failed: claude-code is not logged in");
});

test('attach is refused with the reason', async () => {
  const { world } = await teamOnHosts({ big: {} }, { ann: onBig });
  await expect(attachTo(world, 'ann').opened()).rejects.toThrow('ann runs on big');
});

test('a workspace that the host lost while its worker slept comes back from the last save', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig }, { config: { idle_sleep_s: 5 } });
  await team.tell('ann', { write: 'a.txt', text: 'kept' }, { say: 'Done' });
  await team.wake();
  await team.world.untilEvent('worker.slept');
  rmSync(team.folderOf('ann'), { recursive: true });
  await team.tell('ann', { say: 'Back' });
  await team.wake();
  expect(team.world.mailOf('ann').at(-1).text).toContain('made anew');
  expect(team.sh('ann', 'cat a.txt')).toBe('kept');
});

test('trouble with a host is a notice to the lead', async () => {
  const { world, news } = await teamOnHosts({ big: {} }, { ann: onBig });
  const [{ teamId }] = world.journal('start');
  world.hosts.emit('trouble', { host: 'big', teamId, name: 'worker-1' }, 'Over quota');
  await world.settle();
  expect(await news()).toBe('[SYSTEM] Over quota');
});
