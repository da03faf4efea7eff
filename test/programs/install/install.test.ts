import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { McpClient } from '../../fakes/mcp-client.mjs';
import { installWorld, readJson, readText } from '../../support/install-world.ts';
import { DIST } from '../../support/world.ts';

const rules = (...tools) => tools.map((tool) => `mcp__teamd__${tool}`);
const SAFE_RULES = rules(
  'team_list',
  'worker_list',
  'send_message',
  'inbox_read',
  'plan_answer',
  'task_create',
  'task_update',
  'task_list',
);
const guard = { matcher: 'Bash', hooks: [{ type: 'command', command: 'guard.sh' }] };

test('writes the server, the hooks and the allow rules', async () => {
  const world = installWorld({ env: { TEAMD_HOME: undefined } });
  expect(await world.teamd('install', 'claude')).toMatchObject({ status: 0, stderr: '' });

  const command = process.execPath;
  expect(readJson(world.servers)).toEqual({
    mcpServers: { teamd: { type: 'stdio', command, args: [join(DIST, 'relay.cjs')] } },
  });
  const hook = join(DIST, 'hook.cjs');
  const waiter = {
    type: 'command',
    command,
    args: [hook],
    asyncRewake: true,
    timeout: 604800,
    rewakeMessage: 'Team mail from teamd:',
    rewakeSummary: 'Team mail arrived',
  };
  const fields = ['hook_event_name', 'session_id', 'prompt_id', 'agent_id', 'transcript_path', 'permission_mode'];
  const input = Object.fromEntries(fields.map((field) => [field, `\${${field}}`]));
  const signal = { type: 'mcp_tool', server: 'teamd', tool: 'hook', input };
  expect(readJson(world.settings)).toEqual({
    hooks: {
      SessionStart: [
        { hooks: [{ type: 'command', command, args: [hook, 'brief'], timeout: 10 }] },
        { hooks: [waiter] },
        { hooks: [{ type: 'command', command: '/bin/sh', args: expect.arrayContaining([command, hook]) }] },
      ],
      UserPromptSubmit: [
        {
          hooks: [
            {
              ...signal,
              input: { hook_event_name: input.hook_event_name, session_id: input.session_id, prompt: `\${prompt}` },
            },
          ],
        },
        { hooks: [waiter] },
      ],
      PostToolUse: [{ matcher: 'mcp__teamd__team_create|mcp__teamd__team_join', hooks: [waiter] }],
      Stop: [{ hooks: [waiter] }],
      StopFailure: [{ hooks: [waiter] }],
      PostToolBatch: [{ hooks: [signal] }],
      Interrupt: [{ hooks: [signal] }],
      PreToolUse: [
        { matcher: 'mcp__teamd__inbox_read', hooks: [signal] },
        {
          matcher: 'mcp__teamd__approval_answer',
          hooks: [{ ...signal, input: { ...input, tool_name: `\${tool_name}` } }],
        },
      ],
    },
    permissions: { allow: SAFE_RULES },
  });
});

test('the installed server uses TEAMD_HOME without the variable, in a path with spaces and accents', async () => {
  const world = installWorld({ name: 'é b' });
  const home = join(world.root, 'other');
  const env = { TEAMD_HOME: home };
  await world.spawn(['install'], { env, program: world.copyPackage('my teamd') }).ended;
  expect(readJson(world.settings).hooks.Stop[0].hooks[0].args.slice(1)).toEqual(['--home', home]);

  const relay = new McpClient({ ...readJson(world.servers).mcpServers.teamd, cwd: world.project, env: {} });
  world.track(relay.pid);
  try {
    await relay.initialize('plain-client');
    await relay.call('team_create', { name: 't' });
    expect(existsSync(join(home, 'teamd.db'))).toBe(true);
  } finally {
    await world.spawn(['stop'], { env }).ended;
  }
});

test('installing twice changes nothing, and makes no second backup', async () => {
  const world = installWorld();
  world.writeJson(world.settings, { model: 'opus' });
  await world.teamd('install');
  const state = () => [
    readText(world.servers),
    readText(world.settings),
    readdirSync(join(world.paths.home, 'backups')),
  ];
  const first = state();
  expect((await world.teamd('install')).stdout).toContain('Nothing changed');
  expect(state()).toEqual(first);
});

test('--dry-run lists the changes and writes nothing', async () => {
  const world = installWorld();
  const { stdout } = await world.teamd('install', '--dry-run');
  expect(stdout).toContain(`Would change ${world.servers}\n  + mcpServers.teamd`);
  expect(world.homeEntries()).toEqual([]);

  await world.teamd('install');
  const installed = readText(world.settings);
  expect((await world.teamd('uninstall', '--dry-run')).stdout).toContain('- hooks.Stop: waiter');
  expect(readText(world.settings)).toBe(installed);
});

test('--trust pre-approves every tool but approval_answer, and uninstall takes them back', async () => {
  const world = installWorld();
  await world.teamd('install');
  await world.teamd('install', '--trust');
  const { tools } = await (await world.mcpLead()).request('tools/list', {});
  const others = tools.map(({ name }) => name).filter((name) => name !== 'approval_answer');
  expect(readJson(world.settings).permissions.allow.sort()).toEqual(rules(...others).sort());
  await world.teamd('uninstall');
  expect(world.homeEntries()).toEqual(['.teamd']);
});

test("--project writes the project's files only, and uninstall leaves no trace there", async () => {
  const world = installWorld();
  await world.teamd('install', '--project');
  expect(readJson(world.projectServers).mcpServers.teamd.type).toBe('stdio');
  expect(readJson(world.projectSettings).enabledMcpjsonServers).toEqual(['teamd']);
  expect(world.homeEntries()).toEqual(['.teamd']);

  expect((await world.teamd('uninstall')).stdout).toContain('add --project');
  await world.teamd('uninstall', '--project');
  expect(readdirSync(world.project)).toEqual(['.git']);
});

test('--project is refused in the home folder', async () => {
  const world = installWorld();
  world.writeJson(world.settings, {});
  const { status, stderr } = await world.spawn(['install', '--project'], { cwd: world.home }).ended;
  expect([status, readJson(world.settings)]).toEqual([1, {}]);
  expect(stderr).toContain('leave out --project');
});

test('follows CLAUDE_CONFIG_DIR', async () => {
  const world = installWorld();
  const folder = join(world.root, 'config');
  await world.spawn(['install'], { env: { CLAUDE_CONFIG_DIR: folder } }).ended;
  expect(readdirSync(folder)).toEqual(['.claude.json', 'settings.json']);
  expect(world.homeEntries()).toEqual(['.teamd']);
});

test("puts the server into an early version's file, which Claude Code prefers", async () => {
  const world = installWorld();
  const early = world.writeJson(join(world.home, '.claude/.config.json'), {});
  await world.teamd('install');
  expect(Object.keys(readJson(early).mcpServers)).toEqual(['teamd']);
  expect(existsSync(world.servers)).toBe(false);
});

test("uninstall keeps the person's own rules and hooks, whether added before or after", async () => {
  const world = installWorld();
  world.writeJson(world.settings, { hooks: { Stop: [] }, permissions: { allow: rules('inbox_read') } });
  await world.teamd('install');
  world.editJson(world.settings, ({ hooks, permissions }) => {
    permissions.allow.push(...rules('worker_add'));
    hooks.PreToolUse.push(guard);
    hooks.StopFailure[0].hooks.push(guard.hooks[0]);
  });
  await world.teamd('uninstall');
  expect(readJson(world.settings)).toEqual({
    hooks: { Stop: [], PreToolUse: [guard], StopFailure: [{ hooks: guard.hooks }] },
    permissions: { allow: rules('inbox_read', 'worker_add') },
  });
});

test("uninstall works after teamd's home was deleted, and spares another program's hook.cjs", async () => {
  const world = installWorld();
  const original = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'node', args: ['/x/dist/hook.cjs'] }] }] } };
  world.writeJson(world.settings, original);
  await world.teamd('install');
  rmSync(world.paths.home, { recursive: true });
  await world.teamd('uninstall');
  expect([readJson(world.settings), readJson(world.servers)]).toEqual([original, {}]);
});

test("replaces the entries of a copy that has moved, and keeps the person's fields on the server", async () => {
  const world = installWorld();
  const program = world.copyPackage('old');
  await world.spawn(['install'], { program }).ended;
  const expected = JSON.parse(readText(world.settings).replaceAll(dirname(program), DIST));
  world.editJson(world.servers, ({ mcpServers }) => Object.assign(mcpServers.teamd, { env: { A: '1' } }));
  await world.teamd('install');
  expect(readJson(world.settings)).toEqual(expected);
  expect(readJson(world.servers).mcpServers.teamd).toMatchObject({
    args: [join(DIST, 'relay.cjs'), '--home', world.paths.home],
    env: { A: '1' },
  });
});

test('leaves another server of the same name alone', async () => {
  const world = installWorld();
  const original = { mcpServers: { teamd: { command: 'other' } } };
  world.writeJson(world.servers, original);
  const { status, stderr } = await world.teamd('install');
  expect([status, existsSync(world.settings)]).toEqual([1, false]);
  expect(stderr).toContain('line 3: "mcpServers.teamd" is another server');
  await world.teamd('uninstall');
  expect(readJson(world.servers)).toEqual(original);
});

test('gives an older Claude Code no hook event that it does not know', async () => {
  const world = installWorld();
  await world.teamd('install');
  const events = Object.keys(readJson(world.settings).hooks);
  world.pretendClaudeVersion('2.1.139');
  await world.teamd('install');
  expect(events).toContain('Interrupt');
  expect(Object.keys(readJson(world.settings).hooks)).toEqual(events.filter((event) => event !== 'Interrupt'));
});

test('refuses a Claude Code whose hooks take no arguments', async () => {
  const world = installWorld();
  world.pretendClaudeVersion('2.1.138');
  const { status, stderr } = await world.teamd('install');
  expect([status, world.homeEntries()]).toEqual([1, []]);
  expect(stderr).toContain('claude update');
});

test('installs without Claude Code on PATH, and says how to get it', async () => {
  const world = installWorld();
  rmSync(join(world.bin, 'claude'));
  expect((await world.teamd('install')).stdout).toMatch(/not on PATH.*npm install.*\nInstalled teamd/);
});

test('refuses an unknown client, and a worker as the caller', async () => {
  const world = installWorld();
  expect(await world.teamd('install', 'claude', 'emacs')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Choose from: claude'),
  });
  for (const command of ['install', 'uninstall', 'doctor']) {
    const { stderr } = await world.spawn([command], { env: { TEAMD_WORKER: '1' } }).ended;
    expect(stderr).toContain('does not run inside a worker');
  }
  expect(world.homeEntries()).toEqual([]);
});
