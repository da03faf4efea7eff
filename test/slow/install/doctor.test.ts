import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { expectFindings, findings, installed } from '../../support/doctor.ts';
import { installWorld, readText } from '../../support/install-world.ts';
import { compiledAddon } from '../../support/sqlite.ts';
import { createTeam, until } from '../../support/test-world.ts';

test('finds entries that run a copy that is gone, and its fix works', async () => {
  const world = installWorld({ config: {} });
  const program = world.copyPackage('old');
  await world.spawn(['install'], { program }).ended;
  await expectFindings(world, [/^warning .*\.claude\.json differ/, /^warning .*settings\.json differ/]);
  rmSync(dirname(program), { recursive: true });
  await expectFindings(world, [/^failed .*no longer exists.*relay\.cjs.*teamd install/, /^failed .*hook\.cjs/]);
  await world.teamd('install');
  await expectFindings(world, []);
});

test('names the line of a file that does not parse', async () => {
  const world = await installed();
  world.write(world.projectServers, '{\n"a" 1}');
  await expectFindings(world, [/^warning .*\.mcp\.json, line 2.* FIX Correct it/]);
  rmSync(world.projectServers);
  world.write(world.settings, '{\n\n"a" 1}');
  await expectFindings(world, [/^failed .*settings\.json, line 3/]);
});

test.each([
  [{ disableAllHooks: true }, /sets "disableAllHooks"/],
  [{ permissions: { deny: ['Bash', 'mcp__*'] } }, /denies "mcp__\*"/],
  [{ permissions: { deny: ['mcp__teamd__send_message'] } }, /denies "mcp__teamd__send_message"/],
  [{ deniedMcpServers: [{ serverName: 'teamd' }] }, /blocks teamd's server/],
  [{ allowedMcpServers: [{ serverName: 'other' }] }, /allows only certain MCP servers/],
  [{ disabledMcpjsonServers: ['teamd'] }, /turns down teamd's server/],
])('finds %j in the local settings', async (settings, pattern) => {
  const world = await installed('--project');
  world.writeJson(world.localSettings, settings);
  await expectFindings(world, [pattern]);
});

test('does not mind settings that leave teamd working', async () => {
  const world = await installed();
  world.writeJson(world.localSettings, {
    disableAllHooks: false,
    disabledMcpjsonServers: ['teamd'],
    allowedMcpServers: [{ serverName: 'teamd' }],
    permissions: { deny: ['mcp__teamd__team_delete', 'mcp__other__*'] },
  });
  await expectFindings(world, []);
});

test('finds a server that is disabled or hidden for this project', async () => {
  const world = await installed();
  const choices = { disabledMcpServers: ['teamd'], mcpServers: { teamd: { command: 'other' } } };
  world.editJson(world.servers, (state) => Object.assign(state, { projects: { [world.project]: choices } }));
  await expectFindings(world, [/disabled for this project.*\/mcp/, /hides teamd's.*claude mcp remove/]);
  await expectFindings(world, [], { cwd: world.addProject('elsewhere') });
});

test('finds a server list saved as UTF-16', async () => {
  const world = await installed('--project');
  world.write(world.projectServers, Buffer.from(`\ufeff${readText(world.projectServers)}`, 'utf16le'));
  await expectFindings(world, [/^failed .*UTF-16/]);
});

test('finds a vendor CLI that is old, broken or missing', async () => {
  const world = await installed();
  world.pretendClaudeVersion('2.1.340');
  await expectFindings(world, [/^warning worker claude-code: .*too old to run workers.*claude update/]);
  world.pretendClaudeVersion('2.0.1');
  expect(await findings(world)).toContainEqual(expect.stringMatching(/^failed .*too old.*claude update/));
  world.write(join(world.bin, 'claude'), '#!/bin/sh\nexit 1\n');
  await expectFindings(world, [/^warning worker claude-code: .*prints no version/]);
  rmSync(join(world.bin, 'claude'));
  await expectFindings(world, [/^failed worker claude-code: .*not found.*npm install/, /^warning lead .*not on PATH/]);
});

test("reads this folder's settings and this shell's variables", async () => {
  const world = await installed();
  await expectFindings(world, [/^failed settings: .*TEAMD_MAX_WORKERS/], { env: { TEAMD_MAX_WORKERS: 'many' } });
  world.configure('max_workers: [\n', world.project);
  await expectFindings(world, [/^failed settings: .*project\/\.teamd\/config\.yaml/]);
  world.configure('max_wrokers: 2\n', world.project);
  await expectFindings(world, [/settings: .*max_wrokers/]);
});

test('finds a missing SQLite addon, and one that does not load', async () => {
  const world = installWorld();
  const program = world.copyPackage('copy', { withDependencies: false });
  const sqlite = async () => (await findings(world, { program })).filter((line) => line.startsWith('failed sqlite'));
  world.write(compiledAddon(world.paths.home), 'built for another machine');
  expect(await sqlite()).toEqual([expect.stringContaining('build-sqlite')]);
});

test('finds a home that is open to others, no folder, or too long for a socket', async () => {
  const world = await installed();
  chmodSync(world.paths.home, 0o755);
  await expectFindings(world, [/^warning home: .*chmod 700/]);
  const first = async (TEAMD_HOME) => (await findings(world, { env: { TEAMD_HOME } }))[0];
  expect(await first(join(world.servers, 'home'))).toMatch(/^failed home: .*not a folder.* FIX .*TEAMD_HOME/);
  expect(await first(join(world.root, 'x'.repeat(100)))).toMatch(/^failed socket: .*too long.* FIX Set TEAMD_HOME/);
});

test("finds a folder in the socket's place", async () => {
  const world = await installed();
  world.write(join(world.paths.socket, 'file'), '');
  await expectFindings(world, [/^failed socket: .*is a folder/]);
});

test('finds a file that is no store, and leaves it as it is', async () => {
  const world = await installed();
  world.write(world.paths.store, 'junk'.repeat(2000));
  await expectFindings(world, [/^failed store: .*is damaged/]);
  expect(readText(world.paths.store)).toBe('junk'.repeat(2000));
});

test('finds damage deep in a large store, its fix works, and it then names the file set aside', async () => {
  const world = await installed();
  await world.teamd('start');
  await world.teamd('stop');
  const store = new Sqlite(world.paths.store);
  store.exec('CREATE TABLE padding AS SELECT zeroblob(9000000)').close();
  await expectFindings(world, []);

  writeFileSync(world.paths.store, readFileSync(world.paths.store).fill(0xff, 4_096_000, 4_200_000));
  await expectFindings(world, [/^failed store: .*is damaged.*teamd restart/]);
  await world.teamd('restart');
  await expectFindings(world, [/^warning store: .*kept as .*teamd\.db\.damaged-/]);
});

test('does not wait forever for a frozen daemon', async () => {
  const world = await installed();
  await world.teamd('start');
  await expectFindings(world, []);
  process.kill(world.daemonPid(), 'SIGSTOP');
  try {
    await expectFindings(world, [/^failed socket: .*has not answered.*teamd restart/]);
  } finally {
    process.kill(world.daemonPid(), 'SIGCONT');
  }
});

test('finds a lead with mail but no waiter, until it is prompted', async () => {
  const world = await installed();
  const lead = await createTeam(await world.claudeLead());
  await lead.endTurn();
  await until('one waiter', () => lead.runningHooks.length === 1);
  await expectFindings(world, []);

  process.kill(lead.runningHooks[0].pid, 'SIGKILL');
  await until('no waiter', () => lead.runningHooks.length === 0);
  await world.call('send_message', { text: '@lead hello' });
  await until('the daemon to notice', async () => (await world.ask('status')).teams[0].lead.unwakeable);
  await expectFindings(world, [/^failed lead: Team "t".*1 unread message and no waiter.* FIX Type/]);

  await lead.prompt('anything');
  await lead.endTurn();
  await lead.untilMail('hello');
  await expectFindings(world, []);
});

test('finds mail for a lead that has gone', async () => {
  const world = await installed();
  const lead = await createTeam(await world.claudeLead());
  await lead.exit();
  await world.call('send_message', { text: '@lead hello' });
  await expectFindings(world, [/^warning team: Team "t".*the lead has gone\. FIX Resume/]);
});
