import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTeam, isAlive, readMail, script, testWorld, until, untilEnded } from '../../support/test-world.ts';

async function teamWithAnn(config = undefined) {
  const world = testWorld({ config });
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  const send = (...steps) => lead.call('send_message', { text: `@ann ${script(...steps)}` });
  await lead.call('send_message', { text: '@ann plum' });
  await readMail(lead);
  return { world, lead, send, pid: world.journal('start', 'ann')[0].pid };
}

const REMEMBERS = { from: 'ann', text: 'I remember: @ann plum' };
const crashes = (count) => Array.from({ length: count }, () => ({ crash: 'out of memory' }));
const ann = async (lead) => (await lead.call('worker_list')).workers[0];
const unread = async (lead) => (await lead.call('inbox_read')).messages;

test('a crashed worker resumes its turn unnoticed, and a finished turn renews its budget', async () => {
  const { lead, send } = await teamWithAnn();
  for (const count of [2, 2]) {
    await send(...crashes(count), { recall: true });
    expect(await readMail(lead)).toMatchObject([REMEMBERS]);
  }
});

test('past its budget a worker is dead, the lead is told once, and its mail waits for a revival', async () => {
  const { world, lead, send } = await teamWithAnn();
  await send(...crashes(4));
  expect(await readMail(lead)).toMatchObject([{ from: 'system', text: expect.stringMatching(/dead.*out of memory/) }]);
  expect(await send({ recall: true })).toMatchObject({ dead_recipients: ['ann'] });
  await world.teamd('restart');
  expect(await ann(lead)).toMatchObject({ sessionState: 'dead' });
  expect(world.journal('start', 'ann')).toHaveLength(4);

  expect(await lead.call('worker_add', { name: 'ann', on_existing: 'reuse' })).toMatchObject({
    revived_from_dead: true,
  });
  expect(await readMail(lead)).toMatchObject([REMEMBERS]);
});

test('a worker whose conversation is gone starts afresh from its role and unanswered mail', async () => {
  const { world, lead, send, pid } = await teamWithAnn();
  const { message } = await send({ gate: 'go' }, { say: 'done after all' });
  await world.untilAtGate('ann');
  world.forgetConversations();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);
  world.openGate('go');

  expect(await readMail(lead, 2)).toMatchObject([
    { from: 'system', text: expect.stringContaining('ann lost its memory') },
    { from: 'ann', text: 'done after all', reply_to: message.id },
  ]);
  const starts = world.journal('start', 'ann');
  expect(starts.at(-1)).toMatchObject({ resumed: false, instructions: starts[0].instructions });
  expect(world.journal('input', 'ann').at(-1).mail).toMatchObject([{ id: message.id, possible_repeat: 'true' }]);
});

test('a worker whose conversation is too full starts afresh, and only once for one job', async () => {
  const { world, lead, send } = await teamWithAnn();
  await send({ fail: 'context_full' });
  expect((await readMail(lead, 2)).map(({ text }) => text)).toEqual([
    expect.stringContaining('starts afresh'),
    expect.stringContaining('Give it a smaller job'),
  ]);
  expect(world.journal('start', 'ann').map(({ resumed }) => resumed)).toEqual([false, false]);
});

test('a worker whose relay died gets its tools back, in the same process', async () => {
  const { world, lead, send, pid } = await teamWithAnn();
  process.kill(world.journal('relay', 'ann')[0].relayPid, 'SIGKILL');
  expect(await world.untilJournal('relay', 'ann', 2)).toMatchObject({ pid });
  await send({ send: '@lead still here' });
  expect(await readMail(lead)).toMatchObject([{ text: '@lead still here' }]);
});

test('an idle worker sleeps, and mail wakes it with its memory', async () => {
  const { lead, send, pid } = await teamWithAnn({ idle_sleep_s: 0.3 });
  await untilEnded(pid);
  await until('ann to sleep', async () => (await ann(lead)).activity === 'asleep');
  await send({ recall: true });
  expect(await readMail(lead)).toMatchObject([REMEMBERS]);
});

test('a worker stays awake while its background command runs', async () => {
  const { world, lead, send } = await teamWithAnn({ idle_sleep_s: 0.3 });
  await send({ background: 'build' }, { say: 'started' });
  await readMail(lead);
  const { pid, commandPid } = await world.untilJournal('command', 'ann');
  // ben falls idle later than ann, so his sleep shows that her time has come and gone.
  await lead.call('worker_add', { name: 'ben' });
  await world.untilEvent('worker.slept', { member: 'ben' });
  expect([pid, commandPid].map(isAlive)).toEqual([true, true]);

  world.openGate('build');
  expect(await readMail(lead)).toMatchObject([{ text: 'build has ended' }]);
  await untilEnded(pid);
});

test('a stalled turn gives one notice, and still ends in its report', async () => {
  const { world, lead, send } = await teamWithAnn();
  world.configure({ stall_notice_s: 0.2 });
  await send({ gate: 'go' }, { say: 'at last' });
  expect(await readMail(lead)).toMatchObject([{ text: expect.stringContaining('ann has shown no activity') }]);
  expect((await lead.call('inbox_read', { wait_seconds: 1 })).messages).toEqual([]);
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'at last' }]);
});

test('a suspended machine causes no stall notice', async () => {
  const { world, lead, send, pid } = await teamWithAnn({ stall_notice_s: 6 });
  await send({ gate: 'go' }, { say: 'awake again' });
  await world.untilAtGate('ann');
  const daemon = world.daemonPid();
  for (const one of [daemon, pid]) process.kill(one, 'SIGSTOP');
  await delay(8_000);
  for (const one of [daemon, pid]) process.kill(one, 'SIGCONT');

  expect(await unread(lead)).toEqual([]);
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'awake again' }]);
});

test('removing a worker ends its commands in other process groups, and no other worker', async () => {
  const { world, lead, send } = await teamWithAnn();
  await lead.call('worker_add', { name: 'ben' });
  await send({ command: true }, { background: 'never' }, { gate: 'never' });
  await world.untilAtGate('ann');
  await world.untilJournal('relay', 'ben');
  expect(world.workerProcesses()).toHaveLength(6);

  await lead.call('worker_remove', { name: 'ann' });
  const bens = world.journal(undefined, 'ben').flatMap((entry) => entry.process ?? []);
  expect(world.workerProcesses()).toEqual(bens);
});

test('team_delete forces a hung worker and its deaf command, and returns when they have ended', async () => {
  const { world, lead, send } = await teamWithAnn();
  await send({ command: true, ignoreSigterm: true }, { ignoreSigterm: true }, { hang: true });
  await world.untilJournal('hang', 'ann');
  expect(await lead.call('team_delete', { name: 't' })).toMatchObject({ ok: true, shutdown_failures: [] });
  expect(world.workerProcesses()).toEqual([]);
});

test("a crashed worker's commands have ended before it goes on", async () => {
  const { world, lead, send } = await teamWithAnn();
  await send({ command: true }, ...crashes(1), { say: 'back' });
  await readMail(lead);
  expect(isAlive(world.journal('command', 'ann')[0].commandPid)).toBe(false);
});

test('a graceful removal lets the worker finish its turn and say last words', async () => {
  const { world, lead, send, pid } = await teamWithAnn();
  await send({ gate: 'go' }, { send: '@lead the job is done' }, { work: 'tidying up' });
  await world.untilAtGate('ann');
  const removal = lead.call('worker_remove', { name: 'ann', graceful: true });
  await world.untilEvent('worker.leaving');
  world.openGate('go');
  await removal;

  expect(isAlive(pid)).toBe(false);
  expect(await unread(lead)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ from: 'ann', text: '@lead the job is done' }),
      expect.objectContaining({ from: 'ann', text: expect.stringMatching(/^ann got: .*what you leave undone/) }),
    ]),
  );
});
