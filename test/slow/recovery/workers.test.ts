import { expect, test } from 'vitest';
import { createTeam, isAlive, readMail, script, testWorld, untilEnded } from '../../support/test-world.ts';

async function teamWithAnn() {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  const send = (...steps) => lead.call('send_message', { text: `@ann ${script(...steps)}` });
  await lead.call('send_message', { text: '@ann plum' });
  await readMail(lead);
  return { world, lead, send, pid: world.journal('start', 'ann')[0].pid };
}

const crashes = (count) => Array.from({ length: count }, () => ({ crash: 'out of memory' }));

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

test('a worker whose relay died gets its tools back, in the same process', async () => {
  const { world, lead, send, pid } = await teamWithAnn();
  // A relay connects in the background. Only a call shows that it has.
  await send({ tool: 'task_list' }, { say: 'connected' });
  await readMail(lead);
  process.kill(world.journal('relay', 'ann')[0].relayPid, 'SIGKILL');
  expect(await world.untilJournal('relay', 'ann', 2)).toMatchObject({ pid });
  await send({ send: '@lead still here' });
  expect(await readMail(lead)).toMatchObject([{ text: '@lead still here' }]);
});

test('a worker whose relay died before it had connected gets its tools back with its next turn', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), []);
  await lead.call('worker_add', { name: 'ann', env: { FAKE_CLAUDE_ON_START: '[{"loseRelay":true}]' } });
  await lead.call('send_message', { text: '@ann plum' });
  await readMail(lead);
  expect(await world.untilJournal('relay', 'ann')).toMatchObject({ pid: world.journal('start', 'ann')[0].pid });
  await lead.call('send_message', { text: `@ann ${script({ send: '@lead still here' })}` });
  expect(await readMail(lead)).toMatchObject([{ text: '@lead still here' }]);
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
