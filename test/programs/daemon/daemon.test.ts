import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { createTeam, isAlive, readMail, script, testWorld } from '../../support/test-world.ts';

test('start, status, restart and stop', async () => {
  const world = testWorld();
  expect(await world.teamd('status')).toMatchObject({ status: 3, stdout: expect.stringContaining('not running') });
  expect(await world.teamd('stop')).toMatchObject({ status: 0, stdout: 'teamd is not running.\n' });
  expect(existsSync(world.paths.home)).toBe(false);

  const started = await world.teamd('start');
  const first = await world.status();
  expect(first).toEqual({
    running: true,
    pid: world.daemonPid(),
    version: expect.any(String),
    socket: world.paths.socket,
    teams: [],
  });
  expect(started.stdout).toContain(`pid ${first.pid}`);
  expect(await world.teamd('start')).toEqual(started);

  expect((await world.teamd('restart')).status).toBe(0);
  const second = await world.status();
  expect([isAlive(first.pid), isAlive(second.pid)]).toEqual([false, true]);

  expect((await world.teamd('stop')).status).toBe(0);
  expect(isAlive(second.pid)).toBe(false);
  expect(existsSync(world.paths.socket)).toBe(false);
  expect(await world.status()).toMatchObject({ running: false, teams: [] });
});

test('twenty simultaneous starters give one daemon', async () => {
  const world = testWorld();
  const results = await Promise.all(Array.from({ length: 20 }, () => world.teamd('start')));
  const expected = { status: 0, stdout: expect.stringContaining(`(pid ${world.daemonPid()})`), stderr: '' };
  expect(results).toEqual(Array(20).fill(expected));
  expect(await world.events('daemon.started')).toHaveLength(1);
});

test('the daemon outlives the process group that started it', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  const pid = world.daemonPid();
  await lead.exit();
  await world.untilEvent('lead.gone');
  expect(await world.status()).toMatchObject({ running: true, pid });
});

test('stop leaves no worker and no command of a worker, and keeps teams and memory', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  await lead.call('send_message', { text: '@bob the word is plum' });
  await readMail(lead);
  await lead.call('send_message', { text: `@alice ${script({ command: true }, { gate: 'never' })}` });
  await world.untilAtGate('alice');
  expect(world.workerProcesses()).toHaveLength(5);

  await world.teamd('stop');
  expect(world.workerProcesses()).toEqual([]);
  expect((await world.teamd('status')).status).toBe(3);

  await lead.call('send_message', { text: `@bob ${script({ recall: true })}` });
  expect(await readMail(lead)).toMatchObject([{ from: 'bob', text: expect.stringContaining('plum') }]);
});

test("the home folder is the user's alone, holds a versioned WAL store, and explains each of its files", async () => {
  const world = testWorld();
  mkdirSync(world.paths.home, { mode: 0o755 });
  await createTeam(await world.claudeLead(), ['alice']);

  const names = readdirSync(world.paths.home);
  expect(names).toEqual(expect.arrayContaining(['daemon.sock', 'teamd.db', 'teamd.db-wal', 'daemon.log']));
  expect(['.', ...names].filter((name) => statSync(join(world.paths.home, name)).mode & 0o077)).toEqual([]);
  const readme = readFileSync(world.paths.readme, 'utf8');
  const files = names.filter((name) => !/^README|-(wal|shm|journal)$/.test(name));
  expect(files.filter((name) => !readme.includes(name))).toEqual([]);

  await world.teamd('stop');
  const store = new Database(world.paths.store);
  expect(store.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(store.pragma('user_version', { simple: true })).toBeGreaterThan(0);
  store.close();
});

test('a full log file is rotated', async () => {
  const world = testWorld();
  const size = 2 * 2 ** 20;
  world.write(world.paths.log, Buffer.alloc(size, 'old\n'));
  await world.teamd('start');
  await world.teamd('stop');
  const logs = readdirSync(world.paths.home).filter((name) => name.includes('daemon.log'));
  expect(logs.length).toBe(2);
  expect(statSync(world.paths.log).size).toBeLessThan(size);
});

test('paths with spaces and accents work', async () => {
  const world = testWorld({ name: "Zoë's café 2" });
  const lead = await world.claudeLead();
  await lead.call('team_create', { name: 't' });
  await lead.call('worker_add', { name: 'alice', task: script({ send: '@lead déjà vu' }) });
  await lead.endTurn();
  expect(await lead.untilMail()).toMatchObject({ from: 'alice', text: '@lead déjà vu' });
  expect((await world.untilJournal('start', 'alice')).cwd).toBe(world.project);
});
