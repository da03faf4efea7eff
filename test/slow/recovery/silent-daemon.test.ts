import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createTeam, isAlive, readMail, script, testWorld } from '../../support/test-world.ts';

const SILENCE = /has not answered for 8 s.*teamd restart.*teamd stop/;
const REFUSED = { status: 1, stderr: expect.stringMatching(SILENCE) };

function suspendDaemon(world) {
  const pid = world.daemonPid();
  world.track(pid);
  process.kill(pid, 'SIGSTOP');
  return pid;
}

test('commands and tool calls fail on a suspended daemon, and all goes on when it does', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'the reply' })}` });
  await world.untilAtGate('ann');
  const newLead = await world.mcpLead();
  const daemon = suspendDaemon(world);

  await Promise.all([
    expect(world.teamd('status')).resolves.toMatchObject(REFUSED),
    expect(world.call('team_list')).rejects.toThrow(SILENCE),
    expect(lead.call('inbox_read', { wait_seconds: 30 })).rejects.toThrow(/may have taken effect/),
    ...Array.from({ length: 10 }, () => expect(newLead.call('team_list')).rejects.toThrow(SILENCE)),
  ]);
  process.kill(daemon, 'SIGCONT');
  await lead.endTurn();
  world.openGate('go');
  await lead.untilMail('the reply');
  expect(world.daemonPid()).toBe(daemon);
});

test('stop ends a suspended daemon and its workers, and their turns go on at the next start', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'the reply' })}` });
  await world.untilAtGate('ann');
  const daemon = suspendDaemon(world);

  const { status, stdout } = await world.teamd('stop');
  expect(stdout).toMatch(new RegExp(`pid ${daemon}\\) did not answer, and was killed.*teamd has stopped`, 's'));
  expect(status).toBe(0);
  expect([daemon, world.daemonPid()].filter(isAlive)).toEqual([]);
  expect(world.workerProcesses()).toEqual([]);
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'the reply' }]);
});

test('restart replaces one whose queue of connections is full', async () => {
  const world = testWorld();
  await world.teamd('start');
  const daemon = suspendDaemon(world);
  const fillQueue = async () => {
    for (;;) {
      const socket = connect(world.paths.socket);
      await once(socket, 'connect');
      socket.destroy();
    }
  };
  await expect(fillQueue()).rejects.toThrow('EAGAIN');

  expect((await world.teamd('restart')).stdout).toMatch(/was killed.*is running/s);
  expect(isAlive(daemon)).toBe(false);
});

test('stop signals no other process that has the pid in the record', async () => {
  const world = testWorld();
  await world.teamd('start');
  const daemon = suspendDaemon(world);
  const other = spawn(process.execPath, ['--eval', 'process.stdin.resume()']);
  onTestFinished(() => void other.kill());
  const record = JSON.parse(readFileSync(world.paths.daemonRecord, 'utf8'));
  writeFileSync(world.paths.daemonRecord, JSON.stringify({ ...record, pid: other.pid }));

  expect(await world.teamd('stop')).toMatchObject({ status: 1, stderr: expect.stringContaining('none was ended') });
  expect([daemon, other.pid].filter(isAlive)).toHaveLength(2);
});

test('a wait that is longer than the patience goes on while the daemon is sound', async () => {
  const lead = await createTeam(await testWorld().mcpLead());
  expect(await lead.call('inbox_read', { wait_seconds: 12 })).toMatchObject({ messages: [] });
});
