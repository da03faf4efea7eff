import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

async function teamWithAnn(config = undefined) {
  const world = coreWorld({ config });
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
  await world.restart();
  expect(await ann(lead)).toMatchObject({ sessionState: 'dead' });
  expect(world.journal('start', 'ann')).toHaveLength(4);

  expect(await lead.call('worker_add', { name: 'ann', on_existing: 'reuse' })).toMatchObject({
    revived_from_dead: true,
  });
  expect(await readMail(lead)).toMatchObject([REMEMBERS]);
});

test('a worker whose conversation is gone starts afresh from its role and unanswered mail', async () => {
  const { world, lead, send } = await teamWithAnn();
  const { message } = await send({ gate: 'go' }, { say: 'done after all' });
  await world.untilAtGate('ann');
  world.forgetConversations();
  world.worker('ann').exit();
  await world.openGate('go');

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

test('an idle worker sleeps, and mail wakes it with its memory', async () => {
  const { world, lead, send, pid } = await teamWithAnn({ idle_sleep_s: 60 });
  await world.clock.advance(59_000);
  expect(world.isAlive(pid)).toBe(true);
  await world.clock.advance(1_000);
  expect([world.isAlive(pid), (await ann(lead)).activity]).toEqual([false, 'asleep']);
  await send({ recall: true });
  expect(await readMail(lead)).toMatchObject([REMEMBERS]);
});

test('a worker stays awake while its background command runs', async () => {
  const { world, lead, send } = await teamWithAnn({ idle_sleep_s: 60 });
  await send({ background: 'build' }, { say: 'started' });
  await readMail(lead);
  const { pid, commandPid } = await world.untilJournal('command', 'ann');
  await world.clock.advance(600_000);
  expect([world.isAlive(pid), world.isAlive(commandPid)]).toEqual([true, true]);

  await world.openGate('build');
  expect(await readMail(lead)).toMatchObject([{ text: 'build has ended' }]);
  await world.clock.advance(60_000);
  expect(world.isAlive(pid)).toBe(false);
});

test('a stalled turn gives one notice, and still ends in its report', async () => {
  const { world, lead, send } = await teamWithAnn();
  world.configure({ stall_notice_s: 10 });
  await send({ gate: 'go' }, { say: 'at last' });
  expect(await readMail(lead)).toMatchObject([{ text: expect.stringContaining('ann has shown no activity') }]);
  await world.clock.advance(100_000);
  expect(await unread(lead)).toEqual([]);
  await world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'at last' }]);
});

test("a crashed worker's commands have ended before it goes on", async () => {
  const { world, lead, send } = await teamWithAnn();
  await send({ command: true }, ...crashes(1), { say: 'back' });
  await readMail(lead);
  expect(world.isAlive(world.journal('command', 'ann')[0].commandPid)).toBe(false);
});

test('a graceful removal lets the worker finish its turn and say last words', async () => {
  const { world, lead, send, pid } = await teamWithAnn();
  await send({ gate: 'go' }, { send: '@lead the job is done' }, { work: 'tidying up' });
  await world.untilAtGate('ann');
  const removal = lead.call('worker_remove', { name: 'ann', graceful: true });
  await world.untilEvent('worker.leaving');
  await world.openGate('go');
  await removal;

  expect(world.isAlive(pid)).toBe(false);
  expect(await unread(lead)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ from: 'ann', text: '@lead the job is done' }),
      expect.objectContaining({ from: 'ann', text: expect.stringMatching(/^ann got: .*what you leave undone/) }),
    ]),
  );
});
