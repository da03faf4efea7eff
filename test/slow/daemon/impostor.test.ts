// A server of the test's own stands where the daemon should, as another user's could on Windows.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { readJsonLines } from '../../fakes/mcp-client.mjs';
import { testWorld } from '../../support/test-world.ts';

const SECRET = 'the-secret-of-this-test';

/** Returns the frames that it is sent. */
async function pose(world, answerToChallenge) {
  const frames = [];
  const server = createServer((socket) =>
    readJsonLines(
      socket.on('error', () => {}),
      (frame) => {
        frames.push(frame);
        const { id, method, params } = frame;
        const answer =
          method === 'prove' ? answerToChallenge(params.challenge) : { result: { version: '99.0.0', pid: 0 } };
        socket[method === 'replace' ? 'end' : 'write'](`${JSON.stringify({ id, ...answer })}\n`);
      },
    ),
  );
  mkdirSync(world.paths.home, { recursive: true });
  // A daemon would take the socket's file back. It could not take a pipe's name.
  const lock = new Sqlite(world.paths.lock).exec('BEGIN IMMEDIATE');
  await once(server.listen(world.paths.socket), 'listening');
  onTestFinished(() => {
    server.close();
    lock.close();
  });
  return frames;
}

const signedWith = (key) => (challenge) => ({
  result: { proof: createHmac('sha256', key).update(`\n${challenge}`).digest('hex') },
});

test.each([
  ['gives a wrong proof', signedWith('a guess')],
  ['poses as an older teamd', () => ({ error: { code: 'invalid', message: 'Unknown method.' } })],
])('no client tells a secret to a server that %s', async (_, answerToChallenge) => {
  const world = testWorld({ env: { API_TOKEN: SECRET } });
  const lead = await world.claudeLead();
  await lead.call('team_create', { name: 't' });
  await world.teamd('stop');
  const frames = await pose(world, answerToChallenge);

  const refusal = 'cannot prove that it is your teamd daemon';
  expect((await world.teamd('say', SECRET)).stderr).toContain(refusal);
  const worker = await world.mcpLead({ env: { TEAMD_WORKER: 'ann', TEAMD_WORKER_TOKEN: SECRET } });
  const outcomes = await Promise.all([
    ...[lead, worker].map((relay) => relay.call('send_message', { text: SECRET }).catch(String)),
    lead.runHook('SessionStart', {}, ['brief']).then(({ stderr }) => stderr),
  ]);
  expect(outcomes).toEqual(Array(3).fill(expect.stringContaining(refusal)));
  for (const command of ['status', 'restart']) await world.teamd(command);

  expect(JSON.stringify(frames)).not.toContain(SECRET);
  for (const { method, params } of frames) {
    if (method === 'hello') expect([params.speaker, params.env]).toEqual([{ role: 'user' }, {}]);
  }
});

test('a key that others can read proves nothing', async () => {
  const world = testWorld();
  const frames = await pose(world, signedWith('known'));
  world.write(world.paths.key, 'known', 0o644);
  expect((await world.teamd('status')).stderr).toContain('cannot prove');
  chmodSync(world.paths.key, 0o600);
  await world.teamd('status');
  expect(frames.map(({ method }) => method)).toEqual(['prove', 'prove', 'hello', 'call']);
});

test('the daemon makes a new key when its own is lost or laid open', async () => {
  const world = testWorld();
  await world.teamd('start');
  const keys = new Set([readFileSync(world.paths.key, 'utf8')]);
  for (const spoil of [rmSync, (path) => chmodSync(path, 0o644)]) {
    spoil(world.paths.key);
    expect(await world.status()).toMatchObject({ pid: world.daemonPid() });
    keys.add(readFileSync(world.paths.key, 'utf8'));
  }
  expect([keys.size, statSync(world.paths.key).mode & 0o777]).toEqual([3, 0o600]);
});
