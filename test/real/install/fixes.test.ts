// Doctor's fixes that are done in an agent CLI: its menus, commands and logins.
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fixesInSource } from '../../../scripts/doctor-fixes.mjs';
import { commandsIn, followFixes, run } from '../../support/doctor.ts';
import { until } from '../../support/until.ts';
import { API_KEY, realWorld } from '../support/real-world.ts';
import { addWorker, createTeam } from '../support/team.ts';
import { codexLead } from '../support/terminal-lead.ts';
import { codex } from '../support/vendors/codex.ts';
import { geminiCli } from '../support/vendors/gemini-cli.ts';
import { openCode } from '../support/vendors/opencode.ts';

const SLOW = { timeout: 400_000 };
const CODEX_CONFIG = '.codex/config.toml';

const inHome = (world, path) => join(world.home, path);
const edit = (world, path, change) => world.write(inHome(world, path), change(world.read(inHome(world, path))));
const useAdapter = (world, name) => world.write(inHome(world, '.teamd/config.yaml'), { default_adapter: name });

async function claudeWith(choices) {
  const world = await realWorld();
  edit(world, '.claude.json', (text) => {
    const state = JSON.parse(text);
    Object.assign(state.projects[world.project], choices);
    return state;
  });
  await world.teamd('install', 'claude');
  return world;
}

test("a local server hides teamd's", async () => {
  const world = await claudeWith({ mcpServers: { teamd: { command: 'false' } } });
  await followFixes(world, { about: /^lead claude$/, fixes: { 'Run `claude mcp remove --scope local *`.': run } });
});

test('the server is disabled in Claude Code', async () => {
  await followFixes(await claudeWith({ disabledMcpServers: ['teamd'] }), {
    about: /^lead claude$/,
    fixes: {
      async 'Enable it with /mcp in Claude Code.'(world) {
        const { terminal } = await world.startLead({ hasRelay: false });
        await terminal.submit('/mcp');
        await terminal.pressUntil('Enter', /❯ (◯ teamd|Enable)/, () => /✔ teamd/.test(terminal.screen()));
      },
    },
  });
});

test('Codex trusts neither the folder nor the hooks, and later has one disabled', SLOW, async () => {
  const world = await realWorld();
  const config = () => world.read(inHome(world, CODEX_CONFIG));
  codex.setUp(world);
  // With an older model, Codex would first offer a newer one.
  edit(world, CODEX_CONFIG, (text) => text.replace('gpt-5.5', codex.models[0]));
  await world.teamd('install', 'codex', '--project');
  await followFixes(world, {
    about: /^lead codex$/,
    fixes: {
      'Start Codex here, and trust the folder.': () =>
        world.openTerminal(['codex']).pressUntil('Enter', /Trust this folder/, () => config().includes('trust_level')),
      'Start Codex, and trust them when it asks, or with /hooks.': () => codexLead.start(world),
    },
  });

  edit(world, CODEX_CONFIG, (text) => text.replace(/:post_tool_use:.*\n/, '$&enabled = false\n'));
  await followFixes(world, {
    about: /^lead codex$/,
    fixes: {
      async 'Enable it with /hooks.'() {
        const { terminal } = await codexLead.start(world);
        await terminal.submit('/hooks');
        // Codex drops a key that comes as the list opens, so this begins with one that can be pressed again.
        await terminal.shows(/› PreToolUse/);
        await terminal.pressUntil('End', /› PreToolUse/, () => !/› PreToolUse/.test(terminal.screen()));
        terminal.press('Home');
        for (const [screen, key] of [
          [/› PreToolUse/, 'Down'],
          [/› PermissionRequest/, 'Down'],
          [/› PostToolUse/, 'Enter'],
          [/Turn hooks on or off/, 'Space'],
        ]) {
          await terminal.shows(screen);
          terminal.press(key);
        }
        await until(
          () => `the hook to be enabled:\n${terminal.screen()}`,
          () => !config().includes('enabled = false'),
        );
      },
    },
  });
});

test('Claude Code is not logged in', async () => {
  const world = await realWorld();
  delete world.env.ANTHROPIC_API_KEY;
  await followFixes(world, {
    about: /^login claude-code$/,
    fixes: {
      'Run `claude` in a terminal and log in with /login, or check ANTHROPIC_API_KEY.': ({ env }) =>
        Object.assign(env, { ANTHROPIC_API_KEY: API_KEY }),
    },
  });
});

test('Codex is not logged in', async () => {
  const world = await realWorld();
  useAdapter(world, 'codex');
  await followFixes(world, {
    about: /^login codex$/,
    fixes: {
      'Run `codex login` in a terminal.': (_, { fix }) =>
        world.run('sh', ['-c', `echo sk-made-up-0123456789 | ${commandsIn(fix)[0]} --with-api-key`]),
    },
  });
});

const NEW_KEY = 'made-up-new-key';
const WORKERS = ['alice', 'bob'];

async function writeAgain(world) {
  await world.teamd('say', '@alice @bob Try now');
  for (const name of WORKERS) await until(`${name} to use the new key`, () => world.served.has(name), 90_000);
}

function replaceOpenCodeKey(world) {
  edit(world, openCode.settings[0], (text) => text.replace('scripted-key', NEW_KEY));
  return writeAgain(world);
}

/** OpenCode as an agent of which teamd knows nothing. */
const custom = {
  ...openCode,
  adapter: 'custom',
  // It passes on the provider's words, but not the status.
  failures: { login: { status: 401, message: 'Incorrect API key provided' } },
  setUp(world) {
    openCode.setUp(world);
    world.write(inHome(world, '.teamd/config.yaml'), { adapters: { custom: { command: 'opencode', args: ['acp'] } } });
  },
};

test.for([
  {
    vendor: geminiCli,
    fixes: {
      async 'Set GEMINI_API_KEY to a paid key, or run `gemini` and log in with a Gemini Code Assist licence or Vertex AI. Personal Google accounts are no longer served. After changing a variable, quit the lead and resume it'(
        world,
      ) {
        world.env.GEMINI_API_KEY = NEW_KEY;
        await world.lead.exit();
        await world.startLead({ args: ['--continue'] });
        await writeAgain(world);
      },
    },
  },
  {
    vendor: openCode,
    fixes: { 'Run `opencode auth login`, or check the API key of the provider.': replaceOpenCodeKey },
  },
  { vendor: custom, fixes: { 'Run it in a terminal and log in.': replaceOpenCodeKey } },
])('the key of $vendor.adapter workers is revoked', SLOW, async ({ vendor, fixes }) => {
  const world = Object.assign(await realWorld(), { served: new Set() });
  vendor.setUp(world);
  await world.teamd('install', 'claude', '--trust');
  world.lead = await world.startLead();
  await world.lead.turn('Start', [
    createTeam(),
    ...WORKERS.map((name) => addWorker(name, { adapter: vendor.adapter })),
  ]);
  world.model.agent('lead').follow(() => ({ text: 'Noted' }));
  for (const name of WORKERS) {
    world.model.agent(name).follow(({ headers }) => {
      if (!JSON.stringify(headers).includes(NEW_KEY)) return vendor.failures.login;
      world.served.add(name);
      return { text: 'Done' };
    });
  }
  // The first refusal is reported, and the second worker to meet it waits.
  await world.teamd('say', '@alice @bob Count the sheep');
  await until('a worker to wait', async () => /waits until/.test((await world.status()).teams[0].waiting), 90_000);
  await followFixes(world, { isProblem: ({ name, detail }) => name === 'team' && /not logged in/.test(detail), fixes });
});

test("an organization's policy blocks teamd", SLOW, async () => {
  const world = await claudeWith({});
  const policy = { disableSideloadFlags: true, allowManagedHooksOnly: true };
  const save = () => world.write(join(world.root, 'policy/managed-settings.json'), policy);
  // Only doctor sees the policy, in an /etc of its own.
  const etc = ['--tmpfs', '/etc', '--ro-bind', '/etc/passwd', '/etc/passwd'];
  world.prefix = ['bwrap', '--dev-bind', '/', '/', ...etc, '--ro-bind', dirname(save()), '/etc/claude-code'];
  await followFixes(world, {
    about: /^(lead claude|login claude-code)$/,
    fixes: {
      'Fix that, or set `default_adapter` to another adapter.': () => delete policy.disableSideloadFlags && save(),
      'Ask your administrator to *.': (_, { detail }) => delete policy[/sets "(\w+)"/.exec(detail)[1]] && save(),
    },
  });
});

test("OpenCode's login, which needs an account, is a command that exists", async () => {
  const [command] = commandsIn(fixesInSource().find((fix) => fix.includes('opencode auth')));
  const { all } = await (await realWorld()).run('sh', ['-c', `${command} --help`], { all: true });
  expect(all).toMatch(new RegExp(`^${command}\\b`));
});
