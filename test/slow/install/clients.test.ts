// Install, uninstall and doctor for the clients other than Claude Code.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { parse as parseJsonc } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { McpClient } from '../../fakes/mcp-client.mjs';
import { installWorld, readJson, readText } from '../../support/install-world.ts';
import { DIST } from '../../support/world.ts';

const FILES = {
  codex: '.codex/config.toml',
  gemini: '.gemini/settings.json',
  opencode: '.config/opencode/opencode.json',
  cursor: '.cursor/mcp.json',
};
const VERSIONS = { codex: '0.177.3', gemini: '0.72.0', opencode: '1.19.5' };
const CLIENTS = Object.keys(FILES);

function clientWorld(options = {}) {
  const world = installWorld(options);
  return Object.assign(world, {
    file: (client) => join(world.home, FILES[client]),
    codexServer: () => parseToml(readText(join(world.home, FILES.codex))).mcp_servers.teamd,
    pretend: (client, version = VERSIONS[client]) =>
      world.write(
        join(world.bin, client === 'cursor' ? 'cursor-agent' : client),
        `#!/bin/sh\necho ${version}\n`,
        0o755,
      ),
    async findings() {
      const { checks } = JSON.parse((await world.teamd('doctor', '--json')).stdout);
      const found = checks.filter(({ name, status }) => name.startsWith('lead') && status !== 'ok');
      return found.map(({ status, name, detail }) => `${status} ${name}: ${detail}`);
    },
  });
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.(git|teamd|fake-claude)\b/.test(entry.parentPath))
    .map(({ name }) => name);

test('with no name, it installs for the CLIs on PATH, and uninstalls from all', async () => {
  const world = clientWorld();
  rmSync(join(world.bin, 'claude'));
  for (const client of ['codex', 'opencode']) world.pretend(client);
  const { stdout } = await world.teamd('install');
  expect(stdout.match(/(?<=Installed teamd for ).*(?=\.)/g)).toEqual(['Codex', 'OpenCode']);
  rmSync(join(world.bin, 'codex'));
  await world.teamd('uninstall');
  expect(filesIn(world.home)).toEqual([]);
  expect((await world.teamd('uninstall')).stdout).toContain('not installed for any client');
});

test.each([[[]], [['--project']]])('install %j is done once, and uninstall leaves no file', async (flags) => {
  const world = clientWorld();
  const [used, spared] = flags.length > 0 ? [world.project, world.home] : [world.home, world.project];
  await world.teamd('install', ...CLIENTS, ...flags);
  expect([filesIn(used).length, filesIn(spared)]).toEqual([5, []]);
  const again = await world.teamd('install', ...CLIENTS, ...flags);
  expect(again.stdout.match(/Nothing changed/g)).toHaveLength(CLIENTS.length);
  await world.teamd('uninstall', ...flags);
  expect(filesIn(used)).toEqual([]);
});

test('follows CODEX_HOME, GEMINI_CLI_HOME and XDG_CONFIG_HOME', async () => {
  const world = clientWorld();
  const folder = join(world.root, 'elsewhere');
  const env = { CODEX_HOME: folder, GEMINI_CLI_HOME: folder, XDG_CONFIG_HOME: folder };
  await world.spawn(['install', 'codex', 'gemini', 'opencode'], { env }).ended;
  expect(readdirSync(folder).sort()).toEqual(['.gemini', 'config.toml', 'hooks.json', 'opencode']);
  expect(filesIn(world.home)).toEqual([]);
});

test("--print gives an entry that serves the tools, as Cursor's does, and writes nothing", async () => {
  const world = clientWorld();
  const entry = JSON.parse((await world.teamd('install', '--print')).stdout).mcpServers.teamd;
  expect(world.homeEntries()).toEqual([]);
  const lead = new McpClient({ ...entry, cwd: world.project, env: world.env });
  world.track(lead.pid);
  await lead.initialize('some-editor');
  expect(await lead.call('team_create', { name: 't' })).toMatchObject({ name: 't' });
  await world.teamd('install', 'cursor');
  expect(readJson(world.file('cursor')).mcpServers.teamd).toMatchObject(entry);
  expect((await world.teamd('install', 'codex', '--print')).status).toBe(2);
});

test('only --trust pre-approves what starts a process, and nothing pre-approves an approval', async () => {
  const world = clientWorld();
  const approvals = (tool) => [
    world.codexServer().tools[tool]?.approval_mode === 'approve',
    readJson(world.file('gemini')).tools.allowed.includes(`mcp_teamd_${tool}`),
    readJson(world.file('opencode')).permission[`teamd_${tool}`] !== 'ask',
  ];
  const table = () => ['send_message', 'worker_add', 'approval_answer'].map(approvals);
  const all = (...answers) => answers.map((answer) => Array(3).fill(answer));
  await world.teamd('install', ...CLIENTS);
  expect(table()).toEqual(all(true, false, false));
  await world.teamd('install', ...CLIENTS, '--trust');
  expect(table()).toEqual(all(true, true, false));
  await world.teamd('uninstall');
  expect(filesIn(world.home)).toEqual([]);
});

const TOML = `# My settings
model = "gpt-5.5"  # the cheap one
big = 9007199254740993

# Looks things up
[mcp_servers.docs]
command = 'docs'   # in ~/bin

# [mcp_servers.old]
`;

test.each([
  ['comments', TOML],
  ['a BOM and CRLF', `\ufeff${TOML.replaceAll('\n', '\r\n')}`],
  ['dotted keys', '# One\nmcp_servers.docs.command = "docs"\n\n[tui]\ntheme = "dark"\n'],
  ['an inline table', '# One\nmcp_servers = { docs = { command = "docs" } } # two\n'],
  ['an empty table', '[mcp_servers]\n# None yet\n'],
  ['no last line end', 'model = "x"'],
  ['an inline table and no last line end', '# One\nmcp_servers = {}'],
])('a config.toml with %s comes back byte for byte', async (_, text) => {
  const world = clientWorld();
  world.write(world.file('codex'), text);
  await world.teamd('install', 'codex');
  await world.teamd('install', 'codex', '--trust');
  expect(world.codexServer()).toMatchObject({ command: process.execPath, tools: { worker_add: {} } });
  const installed = readText(world.file('codex'));
  expect(installed.match(/#.*/g)).toEqual(text.match(/#.*/g));
  expect(/[^\r]\n/.test(installed)).toBe(!text.includes('\r'));
  await world.teamd('uninstall', 'codex');
  expect(readText(world.file('codex'))).toBe(text);
});

test.each(['', ' \n\n', '{}', '{ }\n', '{\r\n}\r\n', '{"hooks": {\n\n}, "mcpServers": { }, "plugin": [ ]}'])(
  "every client's JSON file that holds %j comes back byte for byte",
  async (text) => {
    const world = clientWorld();
    const others = ['.codex/hooks.json', '.claude.json', '.claude/settings.json'];
    const paths = [FILES.gemini, FILES.opencode, FILES.cursor, ...others].map((path) => join(world.home, path));
    for (const path of paths) world.write(path, text);
    await world.teamd('install', 'claude', ...CLIENTS);
    for (const path of paths) expect(readText(path)).toContain('teamd');
    await world.teamd('uninstall');
    expect(paths.map(readText)).toEqual(paths.map(() => text));
  },
);

test("uninstall keeps what was written below teamd's table, and takes its subtables", async () => {
  const world = clientWorld();
  world.write(world.file('codex'), 'model = "m"');
  await world.teamd('install', 'codex');
  const later = '\n# An idea for later\n\n# Mine\n[tui]\ntheme = "dark"\n';
  appendFileSync(world.file('codex'), `\n[mcp_servers.teamd.env]\nA = "1"\n${later}`);
  await world.teamd('uninstall', 'codex');
  expect(readText(world.file('codex'))).toBe(`model = "m"\n${later}`);
});

test("completes an entry that `codex mcp add` wrote, and keeps the person's choices in it", async () => {
  const world = clientWorld();
  const entry = `[mcp_servers.teamd]
command = "teamd" # by hand
args = ["relay"]
env_vars = ["MINE"]
tool_timeout_sec = 5

[mcp_servers.teamd.tools.send_message]
approval_mode = "prompt"

# Next
[tui]
theme = "dark"
`;
  world.write(world.file('codex'), entry);
  expect(await world.teamd('install', 'codex')).toMatchObject({ status: 0 });
  expect(world.codexServer()).toMatchObject({
    command: process.execPath,
    env_vars: expect.arrayContaining(['MINE', 'ANTHROPIC_API_KEY']),
    tool_timeout_sec: 5,
    tools: { send_message: { approval_mode: 'prompt' }, inbox_read: { approval_mode: 'approve' } },
  });
  expect(readText(world.file('codex'))).toMatch(/# by hand.*# Next\n\[tui\]/s);
  await world.teamd('uninstall', 'codex');
  expect(readText(world.file('codex')).trim()).toBe('# Next\n[tui]\ntheme = "dark"');
});

test.each([
  ['a = 1\nb =\n', /config\.toml, line 2: not valid TOML/],
  ['mcp_servers = 3\n', /"mcp_servers" must be a table/],
  ['[mcp_servers.teamd]\ncommand = "other"\n', /another server than teamd's relay/],
])('%j is refused, and the other clients are still installed', async (text, cause) => {
  const world = clientWorld();
  world.write(world.file('codex'), text);
  expect(await world.teamd('install', 'codex', 'cursor')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(cause),
  });
  expect([readText(world.file('codex')), filesIn(world.home).sort()]).toEqual([text, ['config.toml', 'mcp.json']]);
});

test("OpenCode's .jsonc is preferred, and keeps its comments, trailing commas and rules", async () => {
  const world = clientWorld();
  const text = `{
  // Mine
  "plugin": ["other",],
  "permission": {
    "*": "ask",
    "teamd_team_delete": "deny", // never
  },
}
`;
  const path = world.write(`${world.file('opencode')}c`, text);
  await world.teamd('install', 'opencode', '--trust');
  const errors = [];
  expect(parseJsonc(readText(path), errors, { allowTrailingComma: true })).toMatchObject({
    plugin: ['other', [pathToFileURL(join(DIST, 'opencode-plugin.cjs')).href, { home: world.paths.home }]],
    permission: { teamd_team_delete: 'deny', teamd_worker_add: 'allow' },
  });
  expect([errors, existsSync(world.file('opencode'))]).toEqual([[], false]);
  await world.teamd('uninstall', 'opencode');
  expect(readText(path)).toBe(text);
});

test('one OpenCode permission for all tools is left as it is', async () => {
  const world = clientWorld();
  world.writeJson(world.file('opencode'), { permission: 'ask' });
  await world.teamd('install', 'opencode');
  expect(readJson(world.file('opencode'))).toMatchObject({ permission: 'ask', mcp: { teamd: { type: 'local' } } });
});

test("Gemini CLI's hook runs from a path that a shell would split", async () => {
  const world = clientWorld();
  const program = world.copyPackage(`it's "a" copy; é`);
  await world.spawn(['install', 'gemini'], { program }).ended;
  const { command } = readJson(world.file('gemini')).hooks.AfterTool[0].hooks[0];
  expect(execFileSync('/bin/sh', ['-c', `${command} --help`], { env: world.env, encoding: 'utf8' })).toContain('Usage');
});

test('doctor finds entries that run a copy that is gone, and a new install replaces them', async () => {
  const world = clientWorld();
  const clients = ['gemini', 'opencode', 'cursor'];
  for (const client of clients) world.pretend(client);
  await world.spawn(['install', ...clients], { program: world.copyPackage('old copy') }).ended;
  rmSync(join(world.root, 'old copy'), { recursive: true });
  expect(await world.findings()).toEqual(
    [/^failed lead gemini.*relay\.cjs.*hook\.cjs/, /^failed lead opencode.*plugin\.cjs/, /^failed lead cursor/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  await world.teamd('install', ...clients);
  expect(await world.findings()).toEqual([]);
  for (const client of clients) expect(readText(world.file(client))).not.toMatch(/old( |%20)copy/);
});

test('doctor does not mind a CLI that is not used as a lead, whatever its settings', async () => {
  const world = clientWorld();
  world.pretend('codex');
  expect(await world.findings()).toEqual(
    ['claude', 'codex'].map((name) => expect.stringContaining(`failed lead ${name}`)),
  );
  await world.teamd('install', 'claude');
  world.write(world.file('codex'), 'broken');
  expect(await world.findings()).toEqual([]);
  expect((await world.teamd('doctor')).stdout).toContain('run `teamd install codex`');
});

test('doctor finds hooks that Codex does not trust yet, or will not load', async () => {
  const world = clientWorld();
  world.pretend('codex');
  await world.teamd('install', 'codex');
  expect(await world.findings()).toEqual([expect.stringMatching(/^warning.*not been told to trust/)]);
  const hooks = join(world.home, '.codex/hooks.json');
  world.write(hooks, `\ufeff${readText(hooks)}`);
  expect(await world.findings()).toContainEqual(expect.stringMatching(/^failed.*byte order mark/));
});

test.each([
  ['codex', '0.100.0'],
  ['opencode', '2.0.1'],
])('%s %s is installed for, with a warning', async (client, version) => {
  const world = clientWorld();
  world.pretend(client, version);
  expect((await world.teamd('install', client)).stdout).toMatch(/Warning: .* may not push mail.*\nInstalled/);
});
