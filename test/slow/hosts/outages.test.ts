// What becomes of workers and their tasks when a host is away, and when it is gone.
import { expect, test } from 'vitest';
import { quick, task } from '../../support/core/board.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { readMail } from '../../support/core/test-world.ts';

const GONE_MS = 100_000;
const config = { host_gone_s: GONE_MS / 1000 };
const onBig = { host: 'big' };
const either = { host: ['big', 'far'] };

test('a lost link is no crash: the turn goes on with its memory, however often', async () => {
  const { lead, tell, wake, world, hosts } = await teamOnHosts({ big: {} }, { ann: onBig });
  await lead.call('send_message', { text: '@ann The word is plum' });
  await wake();
  await tell('ann', { gate: 'g' }, { recall: true });
  for (let cut = 1; cut <= 5; cut++) {
    await world.untilAtGate('ann', cut);
    hosts.big.cut();
  }
  await world.untilAtGate('ann', 6);
  await world.openGate('g');
  expect(await wake()).toContain('plum');
  expect(await world.events('worker.crashed')).toEqual([]);
});

test('the lead hears once of a link that keeps dropping', async () => {
  const { tell, world, hosts, news } = await teamOnHosts({ big: {} }, { ann: onBig, bob: onBig });
  for (const name of ['ann', 'bob']) await tell(name, { gate: 'g' });
  for (let cut = 1; cut <= 11; cut++) {
    await world.until('both to go on', () => world.journal('gate').length === 2 * cut, 60_000);
    hosts.big.cut();
  }
  await world.settle();
  expect((await news()).match(/turn has been cut off 10 times/g)).toHaveLength(1);
});

test('an open request is withdrawn, and where the host kept no conversation the worker starts afresh', async () => {
  const { lead, tell, world, hosts, unplug, news } = await teamOnHosts({ big: {} }, { ann: onBig });
  await tell('ann', { approval: 'make deploy' });
  const [request] = await readMail(lead);
  await unplug('big');
  await expect(world.ask('decide', { id: request.id, allow: true })).rejects.toThrow('out of reach');
  world.forgetConversations();
  hosts.big.restore();
  await world.untilEvent('worker.reset');
  await world.untilJournal('input', 'ann', 2);
  expect(await news()).toContain('ann lost its memory');
});

test('a worker whose host is away takes no task, and all say what it waits for', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig, bob: { isolation: 'worktree' } });
  const { world, hosts, listed } = team;
  await team.unplug('big');
  await team.create(quick('One'), quick('Two'), quick('Hers', { assignee: 'ann' }));
  await team.until('t2', 'completed');
  expect(await team.statuses()).toEqual(['completed', 'completed', 'pending']);
  const { message } = await team.lead.call('send_message', { text: '@ann Hello' });
  const waits = 'its host big, which is out of reach';
  expect((await listed())[0]).toMatchObject({ activity: 'waiting', waits_for: expect.stringContaining(waits) });
  expect(JSON.stringify(await world.ask('why', { id: message.id }))).toContain(`ann waits for ${waits}`);
  expect(JSON.stringify(await world.ask('why_task', { id: 't3' }))).toContain('waits for its host');
  expect(await world.ask('standing', {})).toMatchObject({ state: 'working', text: expect.stringContaining(waits) });
  hosts.big.restore();
  await team.until('t3', 'completed');
});

test('a task that was handed to a sleeper on a host that is away goes to another', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig, bob: { isolation: 'worktree' } });
  await team.world.clock.advance(1_000_000);
  team.hosts.big.refuse();
  await team.create(quick('One'));
  await team.until('t1', 'completed');
  expect(team.world.mailOf('ann')).toEqual([]);
});

/** ann and bob have each saved half of a task on big, and done more since. */
async function halfWay(entries: { far: object }, bob = either) {
  const team = await teamOnHosts({ big: {}, ...entries }, {}, { config });
  for (const [name, args] of [
    ['ann', either],
    ['bob', bob],
  ] as const) {
    await team.add(name, onBig);
    await team.add(name, { ...args, on_existing: 'reuse' });
    const steps = [{ write: `${name}.txt`, text: 'saved' }, { say: 'Shall I go on?' }];
    await team.create(task(`Task of ${name}`, steps, { assignee: name }));
    await team.world.settle();
    await team.tell(name, { gate: 'g' });
    await team.world.untilAtGate(name);
    team.sh(name, 'echo lost > unsaved.txt');
  }
  await team.news();
  return team;
}

const aboutLoss = (text: string) => text.split('[SYSTEM] ').filter((notice) => /gone|dead|memory/.test(notice));

test('when a host is gone, a worker moves or dies, its saved work goes on, and the lead is told once', async () => {
  const team = await halfWay({ far: { slots: 1 } });
  const { world, sh } = team;
  await team.unplug('big');
  await world.clock.advance(GONE_MS - 5_000);
  expect(await team.places()).toEqual({ ann: 'big', bob: 'big' });
  await world.clock.advance(10_000);
  expect(await team.places()).toEqual({ ann: 'far', bob: 'dead' });
  expect(aboutLoss(await team.news())).toEqual([
    expect.stringMatching(/big is gone.*No route.*ann to far.*Dead.*: bob\..*saved work: t2\..*Left unanswered: m/s),
  ]);
  expect(sh('ann', 'ls').split('\n')).toEqual(['ann.txt', 'shared.txt']);

  const { branch } = await team.add('cy', { isolation: 'worktree' });
  await team.until('t2', 'prepared', 2);
  expect(world.mailOf('cy').at(-1).text).toContain('holds the work that has been done on it so far');
  await team.tell('cy', { complete: 'Done' });
  await team.tell('ann', { complete: 'Done' });
  await world.openGate('g');
  await team.until('t1', 'completed');
  await team.until('t2', 'completed');
  expect(team.files(branch.replace(/cy$/, 'all'))).toEqual(['ann.txt', 'bob.txt', 'shared.txt']);
});

test('a worker moves to this machine only if its list names it, and a dead one can be revived elsewhere', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: { host: ['big', 'local'] }, bob: onBig }, { config });
  await team.unplug('big');
  await team.world.clock.advance(GONE_MS + 5_000);
  expect(await team.places()).toEqual({ ann: 'local', bob: 'dead' });
  team.hosts.big.restore();
  await team.add('bob', { on_existing: 'reuse', task: 'Hello' });
  await team.world.untilJournal('result', 'bob');
  expect(await team.places()).toEqual({ ann: 'local', bob: 'big' });
});

test.each([1, 6, 10, 15])('a daemon that is killed %i git commands into a move finishes it', async (nth) => {
  const team = await halfWay({ far: { slots: 1 } });
  const { world } = team;
  await team.unplug('big');
  let left = nth;
  world.host.afterProgram = () => {
    if (--left === 0) void world.crash();
  };
  await world.until('the kill', () => left <= 0, 2 * GONE_MS);
  await world.clock.advance(5_000);
  expect(await team.places()).toEqual({ ann: 'far', bob: 'dead' });
  expect(aboutLoss(await team.news())).toHaveLength(1);
  await team.add('cy', { isolation: 'worktree' });
  await team.until('t2', 'prepared', 2);
  expect([team.sh('ann', 'cat ann.txt'), team.sh('cy', 'cat bob.txt')]).toEqual(['saved', 'saved']);
});

test('a task cannot be completed while its workspace is between two hosts', async () => {
  const team = await halfWay({ far: {} });
  await team.unplug('far');
  await team.world.clock.advance(1_000);
  await team.unplug('big');
  await team.world.clock.advance(GONE_MS + 5_000);
  await expect(team.update('t1', 'complete', { summary: 'Done' })).rejects.toThrow('being moved to another host');
  team.hosts.far.restore();
  await team.world.clock.advance(60_000);
  expect(team.sh('ann', 'cat ann.txt')).toBe('saved');
});

test('a reviewer that is moved is shown the work again', async () => {
  const env = { FAKE_CLAUDE_ON_MAIL: JSON.stringify([{ gate: 'reading' }]) };
  const team = await teamOnHosts({ big: {}, far: {} }, { rev: { ...onBig, env }, ann: { isolation: 'worktree' } });
  await team.land('ann', 'echo new > a.txt', { reviewer: 'rev' });
  await team.world.untilAtGate('rev');
  await team.add('rev', { on_existing: 'reuse', host: 'far' });
  await team.world.untilAtGate('rev', 2);
  expect([team.folderOf('rev'), team.sh('rev', 'cat a.txt')]).toEqual([expect.stringMatching(/far.*review$/), 'new']);
});

test('a host that is away when the daemon starts is given up too', async () => {
  const team = await halfWay({ far: {} });
  await team.unplug('big');
  await team.world.restart();
  await team.world.clock.advance(GONE_MS + 5_000);
  expect(await team.places()).toEqual({ ann: 'far', bob: 'far' });
});

test.each([
  ['goes on on its new host', either, 'rev'],
  ['goes to the lead if its reviewer dies', onBig, 'lead'],
])('a review %s', async (_, args, reviewer) => {
  const env = { FAKE_CLAUDE_ON_MAIL: JSON.stringify([{ gate: 'reading' }]) };
  const team = await teamOnHosts(
    { big: {}, far: {} },
    { rev: { ...args, env }, ann: { isolation: 'worktree' } },
    { config },
  );
  const { world } = team;
  await team.land('ann', 'echo new > a.txt', { reviewer: 'rev' });
  await world.untilAtGate('rev');
  await team.unplug('big');
  await world.clock.advance(GONE_MS + 5_000);
  if (reviewer === 'lead') await team.update('t1', 'approve');
  else {
    expect([team.folderOf('rev'), team.sh('rev', 'cat a.txt')]).toEqual([expect.stringMatching(/far.*review$/), 'new']);
    expect(world.mailOf('rev')).toHaveLength(2);
    await world.worker('rev').relay.call('task_update', { id: 't1', action: 'approve' });
  }
  await team.until('t1', 'completed');
});

test('an attempt whose host is gone ends, and the other is put up for the pick', async () => {
  const env = { FAKE_CLAUDE_ON_MAIL: JSON.stringify([{ gate: 'never' }]) };
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: { ...onBig, env }, bob: { host: 'far' } }, { config });
  await team.create(task('Try', [{ write: 'a.txt', text: 'new' }, { complete: 'Done' }], { attempts: 2 }));
  await team.world.untilAtGate('ann');
  await team.unplug('big');
  await team.world.clock.advance(GONE_MS + 5_000);
  expect(await team.news()).toContain('Their attempts have ended at: t1');
  expect(await team.statuses()).toEqual(['in_review']);
});
