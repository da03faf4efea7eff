import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { Connection } from '@teamd/shared/client/connection';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { expect, test } from 'vitest';
import { createTeam, isAlive, readMail, script, testWorld, untilEnded } from '../../support/test-world.ts';

const LONG_JOB = `@ann ${script({ command: true }, { gate: 'go' }, { recall: true })}`;
/** It answers the first message before the crash, and the job after it. */
const BOTH_ANSWERS = 'ann got: @ann the word is plum\n\nI remember: @ann the word is plum';

async function startLongJob(world, lead) {
  await createTeam(lead, ['ann']);
  await lead.call('send_message', { text: '@ann the word is plum', no_reply: true });
  await lead.call('send_message', { text: LONG_JOB });
  await world.untilAtGate('ann');
  return world.workerProcesses().map(({ pid }) => pid);
}

async function killDaemon(world) {
  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);
}

test.each(['relay', 'waiter'])(
  "after kill -9 the lead's %s alone starts the daemon, old processes end, and the turn goes on",
  async (survivor) => {
    const world = testWorld();
    const lead = await (survivor === 'relay' ? world.mcpLead() : world.claudeLead());
    const old = await startLongJob(world, lead);
    if (survivor === 'waiter') {
      await lead.endTurn();
      // A worker's relay would start the daemon too.
      process.kill(lead.relayPid, 'SIGKILL');
    }
    const [{ relayPid }] = world.journal('relay', 'ann');
    process.kill(relayPid, 'SIGSTOP');
    await killDaemon(world);

    expect(await world.untilJournal('start', 'ann', 2)).toMatchObject({ resumed: true });
    expect(old).toHaveLength(3);
    expect(old.filter(isAlive)).toEqual([]);
    world.openGate('go');
    const [reply] = survivor === 'relay' ? await readMail(lead) : [await lead.untilMail()];
    expect(reply.text).toBe(BOTH_ANSWERS);
    expect(world.mailOf('ann')).toHaveLength(2);
  },
);

test('after a reboot the next call goes on with the interrupted turn', async () => {
  const world = testWorld();
  const lead = await world.mcpLead();
  const everything = [...(await startLongJob(world, lead)), lead.pid, world.daemonPid()];
  for (const signal of ['SIGSTOP', 'SIGKILL']) for (const pid of everything) process.kill(pid, signal);
  await Promise.all(everything.map(untilEnded));
  world.openGate('go');

  const next = await world.mcpLead();
  expect(await next.call('team_create', { name: 't' })).toMatchObject({ resumed: true });
  expect(await readMail(next)).toMatchObject([{ from: 'ann', text: BOTH_ANSWERS }]);
  expect(readdirSync(world.paths.runs)).toHaveLength(1);
});

test("a stranger that has an old worker's pid is not signalled", async () => {
  const world = testWorld();
  const { child } = world.spawn([], {
    program: world.write(`${world.root}/stranger.cjs`, 'setInterval(() => {}, 1e6)'),
  });
  world.write(`${world.paths.runs}/old/processes.jsonl`, JSON.stringify({ pid: child.pid, startTime: 'last boot' }));
  await world.teamd('start');
  await world.teamd('stop');
  expect(readdirSync(world.paths.runs)).toEqual([]);
  expect(isAlive(child.pid)).toBe(true);
});

test("`teamd stop` is not undone by the lead's relay or waiter, and they go on after `teamd start`", async () => {
  const world = testWorld();
  const lead = await world.claudeLead();
  await startLongJob(world, lead);
  await world.teamd('stop');
  await lead.endTurn();
  expect(await world.status()).toMatchObject({ running: false });

  world.openGate('go');
  await world.teamd('start');
  await lead.untilMail('plum');
  expect(await world.events('daemon.started')).toHaveLength(2);
});

/** A client of the person's that says nothing more than it is told to. */
async function bareClient(world) {
  const connection = new Connection(await dialWithNet(world.paths.socket));
  const hello = { speaker: { role: 'user' }, cwd: world.project, env: world.env, pid: process.pid };
  await connection.request('hello', hello);
  return async (name, args, requestId = randomUUID()) =>
    (await connection.request('call', { name, args, requestId })).value;
}

test('a call that is repeated to the next daemon has no second effect', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  const send = async () => (await bareClient(world))('send_message', { text: '@lead once' }, 'one-request');
  const first = await send();
  await killDaemon(world);
  await world.teamd('start');
  expect(await send()).toEqual(first);
  expect(await world.events('message.stored')).toHaveLength(1);
});

test('mail that inbox_read was handing out when the daemon died comes again', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  await world.ask('send_message', { text: '@lead keep me' });
  await (await bareClient(world))('inbox_read', { auto_ack: true });
  await killDaemon(world);
  expect((await world.call('inbox_read')).messages).toMatchObject([{ text: '@lead keep me', possible_repeat: true }]);
});
