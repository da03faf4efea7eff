// Each case breaks some things, and then does what doctor prints until doctor passes. The last test finds any fix in
// the source that has no case.
import { chmodSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { fixesInSource, holds } from '../../../scripts/doctor-fixes.mjs';
import { commandsIn } from '../../support/doctor.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { installWorld, readText } from '../../support/install-world.ts';
import { copyInstallation } from '../../support/installation.ts';
import { createTeam, until } from '../../support/test-world.ts';
import { DIST, REPOSITORY } from '../../support/world.ts';

const VERSIONS = { codex: '0.177.3', gemini: '0.72.0', opencode: '1.19.5' };
const GEMINI = '.gemini/settings.json';
const OPENCODE = '.config/opencode/opencode.json';
const CODEX = '.codex/config.toml';

/** The file that a check is about. */
const fileOf = ({ detail }) => /\/[^\s,:]+/.exec(detail)[0];

async function run(world, { fix }) {
  await execa(commandsIn(fix)[0], { shell: true, cwd: world.project, env: world.env, extendEnv: false });
}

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

async function lead(world, client) {
  world.write(join(world.bin, client), `#!/bin/sh\necho ${VERSIONS[client]}\n`, 0o755);
  await world.teamd('install', client);
}

function moveHome(world) {
  world.env.TEAMD_HOME = world.paths.home;
}

const CASES = {
  'teamd is not installed': {
    isInstalled: false,
    spoil() {},
    fixes: { 'Run `teamd install claude`.': run },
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
      'Run `teamd install claude`, and restart Claude Code.': run,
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
  'the daemon is older': {
    spoil: (world) =>
      world.spawn(['start'], { program: join(copyInstallation(world, { version: '0.0.1' }), 'teamd.cjs') }).ended,
    fixes: { 'Run `teamd restart`.': run },
  },
  'the daemon is frozen': {
    async spoil(world) {
      await world.teamd('start');
      world.track(world.daemonPid());
      process.kill(world.daemonPid(), 'SIGSTOP');
    },
    fixes: { '`teamd restart` replaces it': run },
  },
  'a lead has mail and nothing to wake it': {
    async spoil(world) {
      world.lead = await createTeam(await world.claudeLead());
      await world.lead.endTurn();
      await until('one waiter', () => world.lead.runningHooks.length === 1);
      process.kill(world.lead.runningHooks[0].pid, 'SIGKILL');
      await until('no waiter', () => world.lead.runningHooks.length === 0);
      await world.call('send_message', { text: '@lead hello' });
      await until('the daemon to notice', async () => (await world.ask('status')).teams[0].lead.unwakeable);
    },
    fixes: {
      'Type any prompt in the lead. If this recurs, run `teamd install` and restart the lead.': async ({ lead }) => {
        await lead.prompt('anything');
        await lead.endTurn();
        await lead.untilMail('hello');
      },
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
      'Have {"serverName": "teamd"} added to "allowedMcpServers".': (world, check) =>
        world.editJson(fileOf(check), (file) => file.allowedMcpServers.push(JSON.parse(/{.*}/.exec(check.fix)[0]))),
      'Remove the comments.': inText((text) => text.replace('// Ours\n', '')),
      'Save it as UTF-8.': (world, check) =>
        world.write(fileOf(check), readFileSync(fileOf(check), 'utf16le').slice(1)),
    },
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
      'In that file, remove "teamd" from "hooksConfig.disabled".': removeItem,
      'In that file, remove it from "mcp.excluded".': removeItem,
      'In that file, add "teamd" to "mcp.allowed".': inJson(({ mcp }) => mcp.allowed.push('teamd')),
      'In that file, remove "mcp.teamd.enabled".': removeKey,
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
      'In that file, remove "mcp_servers.teamd.enabled".': inText((text) => text.replace('enabled = false', '')),
    },
  },
  'a host lacks git, and its agent CLI is broken': {
    spoil(world) {
      world.host = commandHost(world);
      world.claude = world.host.read(join(world.host.bin, 'claude'));
      world.host.write(join(world.host.bin, 'claude'), '#!/bin/sh\nexit 1\n');
      rmSync(join(world.host.bin, 'git'));
      world.configure({ hosts: { box: world.host.settings } });
    },
    fixes: {
      'Install git 2.38 or later there.': ({ host }) => host.allowPrograms('git'),
      'Install it again there.': ({ host, claude }) => host.write(join(host.bin, 'claude'), claude),
    },
  },
};

/** Fixes that need a real agent CLI, and the tests that follow them. */
const ELSEWHERE = {
  'test/package/matrix/agents.test.ts': [
    'Run `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.',
    'Run `npm install -g --allow-scripts=opencode-ai opencode-ai`.',
    'Run `npm install -g @openai/codex`.',
    'Run `npm install -g @google/gemini-cli`.',
    'Install it with `npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code`.',
    'Install it with `npm install -g --allow-scripts=opencode-ai opencode-ai`.',
    'Install it with `npm install -g @openai/codex`.',
    'Install it with `npm install -g @google/gemini-cli`.',
    'Run `npm install -g @openai/codex@latest`.',
    'Run `npm install -g @google/gemini-cli@latest`.',
  ],
  'test/real/install/install.test.ts': ['Run `claude mcp remove --scope local *`.'],
  'test/real/install/plugin.test.ts': ['Run `claude plugin marketplace remove *`, and then `teamd install claude`.'],
};

/** Fixes that no test can follow, by the reason. */
const NOT_FOLLOWED = {
  'needs root, another system or another disk': [
    'Ask your administrator to *.',
    'Install Node * or later.',
    'Make room on the disk, and run `teamd doctor` again.',
    'Set TEAMD_HOME to a folder on a local disk.',
    'Run teamd under WSL 2 to have one.',
    'Allow user namespaces. On Ubuntu: `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`. In a container that is itself the sandbox, set `sandbox: {enabled: false}`.',
  ],
  "needs an account, or a vendor's servers": [
    'Run `claude update`.',
    'Run `cursor-agent update`.',
    'Run `opencode upgrade`.',
    'Install it from https://cursor.com/cli.',
    'The editor reads the same entry. The CLI is at https://cursor.com/cli.',
    'Run `claude` in a terminal and log in with /login, or check ANTHROPIC_API_KEY.',
    'Run `codex login` in a terminal.',
    'Run `cursor-agent login`, or set CURSOR_API_KEY.',
    'Run `opencode auth login`, or check the API key of the provider.',
    'Run it in a terminal and log in.',
    'Set GEMINI_API_KEY to a paid key, or run `gemini` and log in with a Gemini Code Assist licence or Vertex AI. Personal Google accounts are no longer served.',
  ],
  "is a choice in a vendor's menu": [
    'Enable it with /mcp in Claude Code.',
    'Enable it with /hooks.',
    'Start Codex here, and trust the folder.',
    'Start Codex, and trust them when it asks, or with /hooks.',
  ],
  'stands in for the fix of an error that has none': [
    'If this lasts, see `teamd logs`.',
    'Run `teamd hosts`.',
    'See *, and run `teamd restart`.',
  ],
  'is general advice, with no command to run': [
    "Add Node's folder to PATH.",
    'Correct that file.',
    'Correct that setting.',
    'Fix that, or use another adapter.',
    'If no mail comes, have the lead wait with inbox_read.',
    'Install it, or correct `adapters.*.command` in your config.',
    'Put it there: agent CLIs need it.',
    'Rename that folder.',
    'Run this check again.',
    'See "Checking hosts" in docs/hosts.md.',
  ],
};

test.each(Object.entries(CASES))('%s', async (_, { isInstalled = true, isFirstEnough, leaves, spoil, fixes }) => {
  const world = installWorld({ config: {} });
  chmodSync(world.paths.home, 0o700);
  world.allowPrograms('chmod', 'mv', 'rm');
  world.write(join(world.bin, 'teamd'), `#!/bin/sh\nexec '${process.execPath}' '${DIST}/teamd.cjs' "$@"\n`, 0o755);
  if (isInstalled) await world.teamd('install');
  await spoil(world);

  const problems = async () =>
    JSON.parse((await world.teamd('doctor', '--json')).stdout)
      .checks.filter(({ status, fix }) => status !== 'ok' && !fix.includes(leaves))
      .slice(0, isFirstEnough ? 1 : undefined);
  const followed = new Set();
  for (let found = await problems(); found.length > 0; found = await problems()) {
    const earlier = new Set(followed);
    for (const check of found) {
      const words = Object.keys(fixes).find((pattern) => holds(check.fix, pattern) && !earlier.has(pattern));
      if (!words) expect.unreachable(`Doctor still says: ${check.detail} ${check.fix}`);
      if (!followed.has(words)) await fixes[words](world, check);
      followed.add(words);
    }
  }
  expect([...followed].sort()).toEqual(Object.keys(fixes).sort());
});

test('every fix in the source is followed by a test, or listed with the reason why it is not', () => {
  const inSource = fixesInSource();
  const followed = Object.values(CASES).flatMap(({ fixes }) => Object.keys(fixes));
  const listed = Object.values({ ...ELSEWHERE, ...NOT_FOLLOWED }).flat();
  const isCovered = (fix) => listed.includes(fix) || followed.some((words) => holds(words, fix));
  expect(inSource.filter((fix) => !isCovered(fix))).toEqual([]);
  expect(listed.filter((fix) => !inSource.includes(fix))).toEqual([]);
  for (const file of Object.keys(ELSEWHERE)) expect(readText(join(REPOSITORY, file))).toContain('doctor');
});
