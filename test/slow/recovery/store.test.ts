import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createTeam, readMail, script, testWorld, until } from '../../support/test-world.ts';

/** Each of these makes the daemon's writes fail, and returns what undoes that. */
const OBSTACLES = {
  // With a file size limit of one byte, no file of that process can grow.
  'a full disk'(world) {
    const limit = (bytes) => execFileSync('prlimit', [`--pid=${world.daemonPid()}`, `--fsize=${bytes}:`]);
    limit(1);
    return () => limit('unlimited');
  },
  'a locked store'(world) {
    const sqlite = new Sqlite(world.paths.store);
    onTestFinished(() => void sqlite.close());
    sqlite.exec('BEGIN IMMEDIATE');
    return () => sqlite.exec('ROLLBACK');
  },
};

const CASES = [
  ['a full disk', /disk is full.*Nothing was stored.*Free some space/],
  ['a locked store', /locked by another program.*Nothing was stored.*Close that program/],
];

test.each(CASES)('%s refuses a send, keeps a report, and passes without a restart', async (obstacle, refusal) => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'the report' })}` });
  await world.untilEvent('step.tool_call');
  const daemon = world.daemonPid();

  const undo = OBSTACLES[obstacle](world);
  await expect(lead.call('send_message', { text: '@ann refused' })).rejects.toThrow(refusal);
  world.openGate('go');
  await world.untilJournal('result', 'ann');
  await expect(lead.call('worker_add', { name: 'ben' })).rejects.toThrow(refusal);
  expect((await lead.call('worker_list')).workers).toMatchObject([{ name: 'ann' }]);
  undo();

  expect(await readMail(lead)).toMatchObject([{ text: 'the report' }]);
  await lead.call('send_message', { text: '@ann accepted' });
  expect(await readMail(lead)).toMatchObject([{ text: 'ann got: @ann accepted' }]);
  expect(world.mailOf('ann')).toHaveLength(2);
  expect(world.daemonPid()).toBe(daemon);
});

test.each(CASES)('a lead that ends its turn during %s is woken afterwards', async (obstacle) => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  await world.ask('send_message', { text: '@lead first' });
  await until('the first message', async () => (await lead.step()) || lead.mail.length > 0);
  await world.ask('send_message', { text: '@lead second' });

  const daemon = world.daemonPid();
  const undo = OBSTACLES[obstacle](world);
  await lead.endTurn();
  expect((await lead.runHook('SessionStart', { source: 'compact' }, ['brief'])).status).not.toBe(2);
  undo();
  await lead.untilMail('second');
  expect(lead.mail.map(({ text }) => text)).toEqual(['@lead first', '@lead second']);
  expect(world.daemonPid()).toBe(daemon);
});

test.each([
  ['its header', (bytes) => bytes.fill('junk', 0, 100)],
  ['its tables', (bytes) => bytes.fill('junk', bytes.length / 2)],
  ['its end', (bytes) => bytes.subarray(0, bytes.length / 2)],
])('a store that has lost %s is set aside as it is, and status and doctor say so', async (_, damage) => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  await world.teamd('stop');
  const damaged = damage(readFileSync(world.paths.store));
  writeFileSync(world.paths.store, damaged);

  await world.call('team_create', { name: 'new' });
  const aside = readdirSync(world.paths.home).filter((name) => /^teamd\.db\.damaged-.*Z$/.test(name));
  expect(aside).toHaveLength(1);
  expect(readFileSync(join(world.paths.home, aside[0])).equals(damaged)).toBe(true);
  for (const command of ['status', 'doctor']) expect((await world.teamd(command)).stdout).toContain(aside[0]);
});

test('a mailbox is full at 10,000 unread messages, however many have gone to others', async () => {
  const world = testWorld();
  await world.teamd('join', 'ann');
  await world.teamd('say', '@ann The first');
  await world.teamd('stop');
  const copies = `WITH RECURSIVE ids(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < 9998)`;
  const store = new Sqlite(world.paths.store);
  store.exec(`${copies} INSERT INTO messages (id, teamId, sender, kind, preempt, createdAt, text)
      SELECT n, teamId, sender, kind, preempt, createdAt, text FROM ids, messages WHERE id = 1;
    ${copies} INSERT INTO deliveries (messageId, memberId, wake, owedTo, isCopy)
      SELECT n, memberId, wake, owedTo, isCopy FROM ids, deliveries WHERE messageId = 1`);
  store.close();
  const send = (name) => world.call('send_message', { text: `@${name} One more` });
  for (const name of ['lead', 'lead', 'ann', 'ann']) await send(name);
  await expect(send('ann')).rejects.toThrow('ann has 10,000 unread messages');
});
