// Doctor's fixes for teamd's own files and for what it installs. Each case breaks some things, and does what doctor says.
import { chmodSync, cpSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { fixesWorld, followFixes, run } from '../../support/doctor.ts';
import { readText } from '../../support/install-world.ts';
import { createTeam, readMail } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

const VERSIONS = { codex: '0.177.3', gemini: '0.72.0', opencode: '1.19.5' };
const GEMINI = '.gemini/settings.json';
const OPENCODE = '.config/opencode/opencode.json';
const CODEX = '.codex/config.toml';

/** The file that a check is about. */
const fileOf = ({ detail }) => /\/[^\s,:]+/.exec(detail)[0];

const editText = (world, path, edit) => world.write(path, edit(readText(path)));
const inJson = (edit) => (world, check) => world.editJson(fileOf(check), edit);
const inText = (edit) => (world, check) => editText(world, fileOf(check), edit);

/** Removes the first key that the fix quotes. */
const removeKey = (world, check) =>
  world.editJson(fileOf(check), (settings) => {
    const keys = /"(.+?)"/.exec(check.fix)[1].split('.');
    delete keys.slice(0, -1).reduce((inner, key) => inner[key], settings)[keys.at(-1)];
  });

/** Empties the last list that the fix quotes. */
const removeItem = (world, check) =>
  world.editJson(fileOf(check), (settings) => {
    const keys = /"([^"]+)"\.$/.exec(check.fix)[1].split('.');
    keys.reduce((inner, key) => inner[key], settings).length = 0;
  });

async function lead(world, client, version = VERSIONS[client]) {
  world.write(join(world.bin, client), `#!/bin/sh\necho ${version}\n`, 0o755);
  await world.teamd('install', client);
}

function moveHome(world) {
  world.env.TEAMD_HOME = world.paths.home;
}

const CASES = {
  'teamd is not installed': {
    isInstalled: false,
    spoil() {},
    fixes: { 'Run *.': run },
  },
  'the entries run a copy that is gone, the home is open, and a folder blocks the socket': {
    async spoil(world) {
      const program = world.copyPackage('old');
      await world.spawn(['install'], { program }).ended;
      rmSync(dirname(program), { recursive: true });
      chmodSync(world.paths.home, 0o755);
      world.write(join(world.paths.socket, 'file'), '');
    },
    fixes: {
      'Run *, and restart *.': run,
      'Run `chmod 700 *`.': run,
      'Run `mv * *`.': run,
    },
  },
  'the home is no folder': {
    spoil(world) {
      world.env.TEAMD_HOME = join(world.servers, 'home');
    },
    // The rest follows from the home, and is gone with it.
    isFirstEnough: true,
    fixes: { 'Make it a writable folder, or set TEAMD_HOME to a folder of your own.': moveHome },
  },
  "the home's path is too long": {
    spoil(world) {
      world.env.TEAMD_HOME = join(world.root, 'x'.repeat(100));
    },
    isFirstEnough: true,
    fixes: { 'Set TEAMD_HOME to a shorter path.': moveHome },
  },
  'a file of the package is missing': {
    async spoil(world) {
      world.dist = dirname(world.copyPackage('copy'));
      await world.teamd('install');
      rmSync(join(world.dist, 'daemon.cjs'));
    },
    fixes: { 'Install teamd again.': (world) => cpSync(join(DIST, 'daemon.cjs'), join(world.dist, 'daemon.cjs')) },
  },
  'the store is damaged': {
    spoil: (world) => world.write(world.paths.store, 'junk'.repeat(2000)),
    fixes: {
      'Run `teamd restart`: it carries over what can be read, and keeps the damaged file.': run,
      'Once you no longer need that file, run `rm *`.': run,
    },
  },
  'another program holds the store': {
    spoil(world) {
      world.holder = new Sqlite(world.paths.store).exec('CREATE TABLE other (a); BEGIN EXCLUSIVE');
    },
    fixes: {
      'Close any other program that has it open, and make sure that the file is yours and the disk has room.': (
        world,
      ) => world.holder.close(),
    },
  },
  "Claude Code's settings block teamd": {
    isInstalled: false,
    async spoil(world) {
      await world.teamd('install', '--project');
      world.writeJson(world.localSettings, {
        disableAllHooks: true,
        permissions: { deny: ['mcp__*'] },
        deniedMcpServers: [{ serverName: 'teamd' }],
        disabledMcpjsonServers: ['teamd'],
        allowedMcpServers: [{ serverName: 'other' }],
      });
      editText(world, world.projectSettings, (text) => `// Ours\n${text}`);
      editText(world, world.projectServers, (text) => Buffer.from(`\ufeff${text}`, 'utf16le'));
    },
    fixes: {
      'In that file, remove that setting.': inJson((settings) => delete settings.disableAllHooks),
      'In that file, remove it from "permissions.deny".': removeItem,
      'In that file, remove it from "deniedMcpServers".': removeItem,
      'In that file, remove it from "disabledMcpjsonServers".': removeItem,
      'Have {"serverName": "*"} added to "allowedMcpServers".': (world, check) =>
        world.editJson(fileOf(check), (file) => file.allowedMcpServers.push(JSON.parse(/{.*}/.exec(check.fix)[0]))),
      'Remove the comments.': inText((text) => text.replace('// Ours\n', '')),
      'Save it as UTF-8.': (world, check) =>
        world.write(fileOf(check), readFileSync(fileOf(check), 'utf16le').slice(1)),
    },
  },
  "Claude Code's hooks are off": {
    spoil: (world) => world.writeJson(world.localSettings, { disableAllHooks: true }),
    fixes: { 'In that file, *.': inJson((settings) => delete settings.disableAllHooks) },
  },
  'a file does not parse': {
    spoil: (world) => editText(world, world.settings, (text) => `${text}}`),
    fixes: { 'Correct it, and try again.': inText((text) => text.slice(0, -1)) },
  },
  'the settings of Gemini CLI and OpenCode block teamd': {
    async spoil(world) {
      for (const client of ['gemini', 'opencode']) await lead(world, client);
      const blocks = {
        hooksConfig: { enabled: false, disabled: ['teamd'] },
        mcp: { allowed: ['other'], excluded: ['teamd'] },
      };
      world.editJson(join(world.home, GEMINI), (settings) => Object.assign(settings, blocks));
      world.editJson(join(world.home, OPENCODE), ({ mcp }) => Object.assign(mcp.teamd, { enabled: false }));
      editText(world, join(world.home, GEMINI), (text) => `\ufeff${text}`);
    },
    fixes: {
      'Save it as UTF-8 without a byte order mark.': inText((text) => text.slice(1)),
      'In that file, remove "hooksConfig.enabled".': removeKey,
      'In that file, remove "*" from "hooksConfig.disabled".': removeItem,
      'In that file, remove it from "mcp.excluded".': removeItem,
      'In that file, add "*" to "mcp.allowed".': inJson(({ mcp }) => mcp.allowed.push('teamd')),
      'In that file, remove "*.enabled".': removeKey,
    },
  },
  "Codex's settings block teamd": {
    async spoil(world) {
      await lead(world, 'codex');
      const disabled = (text) => text.replace('[mcp_servers.teamd]\n', '$&enabled = false\n');
      editText(world, join(world.home, CODEX), (text) => `${disabled(text)}\n[features]\nhooks = false\n`);
    },
    leaves: 'Start Codex, and trust them',
    fixes: {
      'In that file, remove "features.hooks".': inText((text) => text.replace('hooks = false', '')),
      'In that file, remove "mcp_servers.*.enabled".': inText((text) => text.replace('enabled = false', '')),
    },
  },
  'a settings file is a link to nothing': {
    spoil(world) {
      renameSync(world.settings, `${world.settings}.moved`);
      symlinkSync(join(world.home, 'dotfiles.json'), world.settings);
    },
    fixes: {
      'Correct that, and try again.': (world) =>
        renameSync(`${world.settings}.moved`, join(world.home, 'dotfiles.json')),
    },
  },
  "a custom agent's program is missing": {
    spoil: (world) => world.configure({ default_adapter: 'mine', adapters: { mine: { command: 'typo' } } }),
    fixes: {
      'Install it, or correct `adapters.*.command` in your config.': (world) =>
        world.configure({ default_adapter: 'mine', adapters: { mine: { command: 'claude' } } }),
    },
  },
};

test.each(Object.entries(CASES))('%s', async (_, { isInstalled = true, leaves, spoil, ...options }) => {
  const world = fixesWorld();
  if (isInstalled) await world.teamd('install');
  await spoil(world);
  await followFixes(world, { ...options, isProblem: ({ status, fix }) => status !== 'ok' && !fix.includes(leaves) });
});

test('Codex is far newer than the tested one', async () => {
  const world = fixesWorld();
  await lead(world, 'codex', '9.0.0');
  let mail = [];
  await followFixes(world, {
    // The warning is about the version, so it stays. The fix has worked once mail comes.
    isProblem: ({ detail }) => detail.includes('may not push mail') && mail.length === 0,
    fixes: {
      async 'If no mail comes, have the lead wait with inbox_read.'() {
        const waiting = readMail(await createTeam(await world.mcpLead()));
        await world.teamd('say', '@lead hello');
        mail = await waiting;
      },
    },
  });
  expect(mail).toMatchObject([{ text: expect.stringContaining('hello') }]);
});
