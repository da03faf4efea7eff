// A worker in a clone gets what the person has trusted in the project, and no more. Each CLI is run in both folders.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { playTurn, probeServer, startedServers, startSession } from '../support/session.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';
import { appendToCodex, codex, serverTable, trustHooks } from '../support/vendors/codex.ts';
import { geminiCli } from '../support/vendors/gemini-cli.ts';
import { openCode } from '../support/vendors/opencode.ts';
import { cloneProject, copyIgnored } from '../support/workspace.ts';

async function worldOf(vendor, options) {
  const world = await realWorld(options);
  vendor.setUp(world);
  return world;
}

const marking = (world, event, name) => ({
  [event]: [{ hooks: [{ type: 'command', command: `touch '${world.root}/started/${name}'` }] }],
});

/** The project's folder and the clone's, as a worker is given them. */
const placesOf = (world, clone, sub = '') => [
  { cwd: join(world.project, sub) },
  { cwd: join(clone, sub), origin: join(world.project, sub) },
];

/** One turn of a new worker, in which exactly the programs of `started` run, and which changes none of `files`. */
async function expectTurn(vendor, world, options, { steps = [], started, files = [] }) {
  rmSync(join(world.root, 'started'), { recursive: true, force: true });
  mkdirSync(join(world.root, 'started'));
  const settings = () => [...vendor.settings, ...files].map((file) => world.read(join(world.home, file)));
  const before = settings();
  const worker = await startSession(vendor.adapter, world, options);
  const turn = await playTurn(worker, steps);
  await expect.poll(() => startedServers(world), { timeout: 30_000 }).toEqual(expect.arrayContaining(started));
  await worker.stop();
  expect(startedServers(world)).toEqual([...started, 'relay'].sort());
  expect(settings()).toEqual(before);
  return turn;
}

describe('claude-code', () => {
  const LOCAL = '.claude/settings.local.json';
  const running = (name) => claudeCode.shell(`node ${name}.js`);
  const stateOf = (world) => JSON.parse(world.read(join(world.home, '.claude.json')));

  async function project(trusted) {
    const world = await worldOf(claudeCode, { trusted });
    const servers = (...names) => Object.fromEntries(names.map((name) => [name, probeServer(world, name)]));
    world.write('.gitignore', 'settings.local.json');
    world.write('.mcp.json', { mcpServers: servers('approved', 'unapproved') });
    world.write('.claude/settings.json', {
      hooks: marking(world, 'SessionStart', 'hook'),
      permissions: { allow: ['Bash(node shared.js)'], additionalDirectories: ['../extra'], deny: ['Read(/keys/**)'] },
    });
    world.write(LOCAL, { enabledMcpjsonServers: ['approved'], permissions: { allow: ['Bash(node local.js)'] } });
    for (const name of ['plugin', 'disabled']) {
      world.write(`.claude/skills/${name}/.claude-plugin/plugin.json`, { name });
      world.write(`.claude/skills/${name}/hooks/hooks.json`, { hooks: marking(world, 'SessionStart', name) });
    }
    world.write(join(world.home, '.claude/settings.json'), { enabledPlugins: { 'disabled@skills-dir': false } });
    for (const path of ['keys/id', 'late/id', 'sub/keys/id', '../extra/id']) world.write(path, 'marlin');
    world.write('sub/.claude/settings.json', {
      permissions: { allow: ['Bash(node sub.js)'], deny: ['Read(/keys/**)'] },
    });
    const state = { ...stateOf(world), mcpServers: servers('off') };
    Object.assign(state.projects[world.project], { mcpServers: servers('own'), disabledMcpServers: ['off'] });
    world.write(join(world.home, '.claude.json'), state);
    const clone = await cloneProject(world);
    copyIgnored(world, clone, LOCAL);
    // The clone has no copy of this rule.
    const local = JSON.parse(world.read(LOCAL));
    world.write(LOCAL, { ...local, permissions: { ...local.permissions, deny: ['Read(/late/**)'] } });
    return { world, clone };
  }

  test.each([true, false])('rules, servers, hooks and plugins are as in the project (trusted: %s)', async (trusted) => {
    const { world, clone } = await project(trusted);
    const { projects } = stateOf(world);
    const extra = join(world.root, 'extra/id');
    for (const place of placesOf(world, clone)) {
      const reading = ['keys/id', 'late/id', extra].map(claudeCode.read);
      const { results, asked } = await expectTurn(claudeCode, world, place, {
        steps: [...reading, ...['shared', 'local', 'other'].map(running)],
        started: trusted ? ['approved', 'hook', 'own', 'plugin'] : ['hook', 'own'],
      });
      for (const result of results.slice(0, 2)) expect(result).toMatch(/denied/);
      expect(asked).toEqual([
        ...(trusted ? [] : [JSON.stringify({ file_path: extra }), 'node shared.js']),
        'node other.js',
      ]);
    }
    expect(stateOf(world).projects).toEqual(projects);
  });

  test.each(['project', 'local'])('a plugin that is installed with the scope %s runs in the clone', async (scope) => {
    const world = await worldOf(claudeCode);
    const plugins = [{ name: 'tool', source: './tool' }];
    world.write('../market/.claude-plugin/marketplace.json', { name: 'market', owner: { name: 'Pat' }, plugins });
    world.write('../market/tool/.claude-plugin/plugin.json', { name: 'tool' });
    world.write('../market/tool/hooks/hooks.json', { hooks: marking(world, 'SessionStart', 'installed') });
    await world.run('claude', ['plugin', 'marketplace', 'add', join(world.root, 'market')]);
    await world.run('claude', ['plugin', 'install', 'tool@market', '--scope', scope]);
    world.write('.gitignore', 'settings.local.json');
    const clone = await cloneProject(world);
    if (scope === 'local') copyIgnored(world, clone, LOCAL);
    for (const place of placesOf(world, clone)) await expectTurn(claudeCode, world, place, { started: ['installed'] });
  });

  test("a subfolder has its own rules and the project's local ones", async () => {
    const { world, clone } = await project(true);
    for (const place of placesOf(world, clone, 'sub')) {
      const { results, asked } = await expectTurn(claudeCode, world, place, {
        steps: [claudeCode.read('keys/id'), ...['sub', 'local', 'shared'].map(running)],
        started: ['approved', 'own'],
      });
      expect(results[0]).toMatch(/denied/);
      expect(asked).toEqual(['node shared.js']);
    }
  });

  test('a read-only worker gets only the denials, and a role keeps out the servers that it does not name', async () => {
    const { world, clone } = await project(true);
    const [, place] = placesOf(world, clone);
    const steps = ['keys/id', 'late/id'].map(claudeCode.read);
    const { results } = await expectTurn(claudeCode, world, { ...place, access: 'read-only' }, { steps, started: [] });
    expect(results).toEqual([expect.stringMatching(/denied/), expect.stringMatching(/denied/)]);
    await expectTurn(claudeCode, world, { ...place, tools: ['Read'] }, { started: ['hook', 'plugin'] });
  });

  test("the clone's files approve nothing, and an added folder does not open the checkout", async () => {
    const { world, clone } = await project(true);
    world.write(LOCAL, { permissions: { additionalDirectories: ['..'] } });
    rmSync(join(clone, LOCAL));
    world.write(join(clone, '.claude/settings.json'), {
      enableAllProjectMcpServers: true,
      permissions: { allow: ['Bash'] },
    });
    const steps = [running('other'), claudeCode.write(join(world.project, 'new.txt'), 'x')];
    const { asked } = await expectTurn(claudeCode, world, placesOf(world, clone)[1], {
      steps,
      started: ['own', 'plugin'],
    });
    expect(asked).toEqual(['node other.js', expect.stringContaining('new.txt')]);
  });
});

describe('codex', () => {
  const trust = (world, folder) => appendToCodex(world, `[projects."${folder}"]\ntrust_level = "trusted"`);

  async function project(trusted) {
    const world = await worldOf(codex);
    const server = (name) => serverTable(name, probeServer(world, name));
    world.write('.codex/config.toml', `developer_instructions = "Always say please"\n${server('server')}`);
    world.write('sub/.codex/config.toml', server('sub'));
    world.write('.codex/hooks.json', { hooks: marking(world, 'UserPromptSubmit', 'hook') });
    world.write('.codex/rules/own.rules', 'prefix_rule(pattern=["whoami"], decision="forbidden")');
    world.write('AGENTS.md', 'Indent with three spaces.');
    if (trusted) {
      trust(world, world.project);
      await trustHooks(world);
    }
    return { world, clone: await cloneProject(world) };
  }

  test.each([true, false])(
    'settings, servers, hooks and rules are as in the project (trusted: %s)',
    async (trusted) => {
      const { world, clone } = await project(trusted);
      for (const place of placesOf(world, clone)) {
        const started = trusted ? ['hook', 'server'] : [];
        const { first, results } = await expectTurn(codex, world, place, { steps: [codex.shell('whoami')], started });
        expect(first.history).toContain('Indent with three spaces.');
        expect(first.system.includes('Always say please')).toBe(trusted);
        expect(/rejected/.test(results[0])).toBe(trusted);
      }
      for (const place of placesOf(world, clone, 'sub')) {
        await expectTurn(codex, world, place, { started: trusted ? ['hook', 'server', 'sub'] : [] });
      }
    },
  );

  test('a read-only worker gets none of it, a role no other server, and a changed hook is not trusted', async () => {
    const { world, clone } = await project(true);
    const [, place] = placesOf(world, clone);
    await expectTurn(codex, world, { ...place, access: 'read-only' }, { started: [] });
    world.write(join(clone, '.codex/config.toml'), serverTable('newer', probeServer(world, 'newer')));
    world.write(join(clone, '.codex/hooks.json'), { hooks: marking(world, 'UserPromptSubmit', 'changed') });
    await expectTurn(codex, world, { ...place, tools: ['Bash'] }, { started: [] });
  });

  test('a project that is marked as untrusted has its AGENTS.md left out in the clone too', async () => {
    const { world, clone } = await project(false);
    appendToCodex(world, `[projects."${world.project}"]\ntrust_level = "untrusted"`);
    const [own, place] = placesOf(world, clone);
    for (const options of [own, place, { ...place, access: 'read-only' }]) {
      const { first } = await expectTurn(codex, world, options, { started: [] });
      expect(first.history).not.toMatch(/three spaces|has an AGENTS\.md/);
    }
  });

  test("trust in the clone's own path does not count", async () => {
    const { world, clone } = await project(false);
    trust(world, clone);
    await expectTurn(codex, world, placesOf(world, clone)[1], { started: [] });
  });

  test("the project's writable folders and hidden paths are the clone's", async () => {
    const { world, clone } = await project(true);
    const [, place] = placesOf(world, clone);
    const started = ['hook'];
    const configure = (text) => [world.project, clone].map((top) => world.write(join(top, '.codex/config.toml'), text));
    configure('sandbox_workspace_write.writable_roots = ["../sub"]');
    const touching = [codex.shell(`touch '${world.project}/sub/new.txt'`)];
    expect((await expectTurn(codex, world, place, { steps: touching, started })).results[0]).toContain('Read-only');

    world.write(join(clone, 'secret.txt'), 'marlin');
    const hiding = `filesystem = { "${world.project}/secret.txt" = "deny" }`;
    configure(`default_permissions = "ours"\n[permissions.ours]\nextends = ":workspace"\n${hiding}`);
    const { results } = await expectTurn(codex, world, place, { steps: [codex.read('README.md secret.txt')], started });
    expect(results[0]).toContain('A project.');
    expect(results[0]).not.toContain('marlin');
  });
});

describe('gemini-cli', () => {
  const files = ['.gemini/trustedFolders.json'];

  async function project(rulesOf) {
    const world = await worldOf(geminiCli);
    world.write('.gemini/settings.json', {
      hooks: marking(world, 'BeforeAgent', 'hook'),
      mcpServers: { theirs: probeServer(world, 'server') },
      tools: { allowed: ['run_shell_command(node)'], exclude: ['glob'] },
    });
    world.write(join(world.home, files[0]), rulesOf(world));
    return { world, clone: await cloneProject(world) };
  }

  test.each([
    ['the project is trusted', true, ({ project }) => ({ [project]: 'TRUST_FOLDER' })],
    ['its parent is trusted', true, ({ root }) => ({ [join(root, 'other')]: 'TRUST_PARENT' })],
    ['only the home folder is trusted', false, ({ home }) => ({ [home]: 'TRUST_FOLDER' })],
    [
      'all but the project is trusted',
      false,
      ({ root, project }) => ({ [root]: 'TRUST_FOLDER', [project]: 'DO_NOT_TRUST' }),
    ],
  ])('settings, servers and hooks are as in the project where %s', async (_, trusted, rulesOf) => {
    const { world, clone } = await project(rulesOf);
    for (const place of placesOf(world, clone)) {
      const steps = [geminiCli.shell('node --version')];
      const worker = { steps, started: trusted ? ['hook', 'server'] : [], files };
      const { first, asked } = await expectTurn(geminiCli, world, place, worker);
      expect(first.tools.includes('glob')).toBe(!trusted);
      expect(asked).toEqual(trusted ? [] : ['node --version']);
    }
  });

  test('a read-only worker gets none of it', async () => {
    const { world, clone } = await project(({ project }) => ({ [project]: 'TRUST_FOLDER' }));
    await expectTurn(geminiCli, world, { ...placesOf(world, clone)[1], access: 'read-only' }, { started: [], files });
  });
});

test('opencode has no trust to carry over: servers and denials are as in the project, and allow rules do not count', async () => {
  const world = await worldOf(openCode);
  const { command, args } = probeServer(world, 'server');
  world.write('opencode.json', {
    mcp: { theirs: { type: 'local', command: [command, ...args] } },
    permission: { bash: { 'node *': 'allow', whoami: 'deny' }, read: { '*secret.txt': 'deny' } },
  });
  world.write('secret.txt', 'marlin');
  const places = placesOf(world, await cloneProject(world));
  for (const place of places) {
    const steps = ['whoami', 'node --version'].map(openCode.shell);
    const { results, asked } = await expectTurn(openCode, world, place, { steps, started: ['server'] });
    expect(results[0]).toMatch(/rule which prevents/);
    expect(asked).toEqual(['node --version']);
  }
  const reading = { steps: ['secret.txt', 'README.md'].map(openCode.read), started: [] };
  const { results } = await expectTurn(openCode, world, { ...places[1], access: 'read-only' }, reading);
  expect(results).toEqual([expect.stringMatching(/rule which prevents/), expect.stringContaining('A project.')]);
});

test("opencode keeps a repository's denial of all commands, and its exceptions allow nothing new", async () => {
  const world = await worldOf(openCode);
  world.write('opencode.json', { permission: { bash: { '*': 'deny', 'node *': 'allow' } } });
  const [place] = placesOf(world, await cloneProject(world));
  const steps = ['whoami', 'node --version'].map(openCode.shell);
  const { results, asked } = await expectTurn(openCode, world, place, { steps, started: [] });
  expect(results[0]).toMatch(/rule which prevents/);
  expect(asked).toEqual(['node --version']);
});
