import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { copyInstallation } from '../../support/installation.ts';
import { createTeam, isAlive, readMail, script, testWorld, untilEnded } from '../../support/test-world.ts';

/** A later teamd, whose store has one more migration. */
function installNewer(world, migration = 'CREATE TABLE later (x)') {
  const patch = [/function openSqlite\(/, `migrations.push(${JSON.stringify(migration)});$&`];
  const program = join(copyInstallation(world, { version: '99.0.0', patch }), 'teamd.cjs');
  return (...args) => world.spawn(args, { program }).ended;
}

function inspect(path) {
  const sqlite = new Sqlite(path, { readonly: true });
  const format = sqlite.pragma('user_version', { simple: true });
  const teams = sqlite.prepare('SELECT name FROM teams').pluck().all();
  sqlite.close();
  return { format, teams };
}

async function worldWithStoppedTeam() {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  await world.teamd('stop');
  return world;
}

test('a newer client replaces the daemon in the middle of a turn, and the older relay and waiter go on', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'the reply' })}` });
  await lead.endTurn();
  const { pid: oldWorker } = await world.untilAtGate('ann');
  const oldDaemon = world.daemonPid();

  expect((await installNewer(world)('start')).stdout).toContain('99.0.0');
  await untilEnded(oldDaemon);
  expect(isAlive(oldWorker)).toBe(false);
  world.openGate('go');
  await lead.untilMail('the reply');
  await lead.call('send_message', { text: '@ann more' });
  await lead.endTurn();
  await lead.untilMail('ann got');

  expect(lead.mail.map(({ text }) => text)).toEqual(['the reply', 'ann got: @ann more']);
  expect(await world.status()).toMatchObject({ version: '99.0.0' });
});

test('when the newer daemon dies, an older relay starts the newer one again', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['ann']);
  await installNewer(world)('start');
  process.kill(world.daemonPid(), 'SIGKILL');
  await lead.call('send_message', { text: '@ann hello' });
  expect(await readMail(lead)).toMatchObject([{ from: 'ann' }]);
  expect(await world.status()).toMatchObject({ version: '99.0.0' });
});

test('the store is backed up before a migration', async () => {
  const world = await worldWithStoppedTeam();
  const before = inspect(world.paths.store);
  await installNewer(world)('start');

  const backup = `${world.paths.store}.backup-v${before.format}`;
  expect(inspect(backup)).toEqual(before);
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect(inspect(world.paths.store)).toEqual({ format: before.format + 1, teams: ['t'] });
});

test('a migration that fails leaves the store as the older teamd knows it', async () => {
  const world = await worldWithStoppedTeam();
  const newer = installNewer(world, 'DELETE FROM teams; DROP TABLE missing');
  expect(await newer('start')).toMatchObject({ status: 1, stderr: expect.stringContaining('missing') });
  expect((await world.call('team_list')).teams).toMatchObject([{ name: 't' }]);
});

test('an older daemon refuses a newer store, and leaves it untouched', async () => {
  const world = await worldWithStoppedTeam();
  const sqlite = new Sqlite(world.paths.store);
  sqlite.pragma('user_version = 999');
  sqlite.close();
  const before = readFileSync(world.paths.store);

  const { status, stderr } = await world.teamd('start');
  expect(status).toBe(1);
  expect(stderr).toMatch(/newer teamd.*Upgrade teamd/);
  expect(readFileSync(world.paths.store).equals(before)).toBe(true);
  expect(readdirSync(world.paths.home).filter((name) => /backup|damaged/.test(name))).toEqual([]);
});

test('a store of the first release opens whole', async () => {
  const world = testWorld();
  const sql = readFileSync(new URL('format-1.sql', import.meta.url), 'utf8').replaceAll(
    "'PROJECT'",
    `'${world.project}'`,
  );
  new Sqlite(world.write(world.paths.store, '', 0o600)).exec(sql).close();
  const printed = async (...args) => (await world.teamd(...args)).stdout;

  expect((await world.call('team_list')).teams).toMatchObject([{ name: 'crew' }, { name: 'old', status: 'archived' }]);
  expect(await world.call('worker_list')).toMatchObject({
    workers: [{ name: 'ann', sessionState: 'running', usage: { tokens: 120 } }],
    members: [{ name: 'ben' }],
    budget: { tokens: 900_000 },
  });
  expect((await world.call('inbox_read')).messages[0]).toMatchObject({ from: 'ann', text: 'ann got: First job' });
  expect(await printed('receive', 'ben')).toMatch(/Grüße, ben.*Builds on: .*Surveyed/s);
  expect(await printed('search', 'needle')).toContain('The archived needle');
  expect(await printed('why', 'm2')).toContain('answered by m3');
  await printed('task', 'ack', 'ben', 't2');
  expect((await world.call('task_list')).tasks).toMatchObject([{ status: 'completed' }, { status: 'in_progress' }]);
});
