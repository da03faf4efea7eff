// An entry that was written for sub-agents-mcp, with only its command changed.
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { script, testWorld } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

function entryWorld(options) {
  const world = testWorld(options);
  const AGENTS_DIR = join(world.root, 'agents');
  world.write(join(AGENTS_DIR, 'Bug_Finder.md'), '# Finds bugs\nLook hard.');
  world.write(join(AGENTS_DIR, 'bold.txt'), '---\naccess: full\nmodel: own\n---\nDare.');
  const run = async (env, { agent = 'Bug_Finder', prompt = 'job', ...args } = {}) => {
    const lead = await world.mcpLead({ env: { AGENTS_DIR, AGENT_TYPE: 'claude', ...env } });
    const call = { name: 'run_agent', arguments: { agent, prompt, cwd: world.project, ...args } };
    return (await lead.request('tools/call', call).finally(() => lead.close())).structuredContent;
  };
  return { world, AGENTS_DIR, run, lastStart: () => world.journal('start').at(-1) };
}

/** A CLI that says these variables and fails. */
function recordingCli(world, name, variables) {
  const record = `echo "${variables.map((variable) => `$${variable}`).join(' ')}" >&2; exit 1`;
  const command = world.write(join(world.bin, `recording-${name}`), `#!/bin/sh\n${record}\n`, 0o755);
  world.configure({ adapters: { [name]: { command } } });
}

test("`teamd relay` serves its tool and resources to the SDK's client", async () => {
  const { world, AGENTS_DIR } = entryWorld();
  const env = {
    ...world.env,
    AGENTS_DIR,
    AGENT_TYPE: 'claude',
    SERVER_NAME: 'helpers',
    SERVER_VERSION: '9',
    LOG_LEVEL: 'debug',
  };
  const client = new Client({ name: 'sdk', version: '1.0.0' });
  const args = [join(DIST, 'teamd.cjs'), 'relay'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: world.root, env }));
  onTestFinished(() => client.close());
  const read = async (uri) => (await client.readResource({ uri })).contents[0];

  expect(client.getServerVersion()).toEqual({ name: 'helpers', version: '9' });
  const { resources } = await client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual(expect.arrayContaining(['agents://list', 'agents://bug_finder']));
  expect(await read('agents://list')).toMatchObject({
    mimeType: 'text/plain',
    text: expect.stringContaining('- bug_finder: Finds bugs'),
  });
  expect(await read('agents://Bug_Finder')).toMatchObject({
    mimeType: 'text/markdown',
    text: expect.stringMatching(/Bug_Finder.md.*# Finds bugs\nLook hard\.$/s),
  });
  expect((await read('agents://cook')).text).toMatch(/no role "cook".*bug_finder/);
  await expect(read('file:///x')).rejects.toThrow('agents://list');

  world.write(join(AGENTS_DIR, 'late.md'), 'Added later');
  const steps = [];
  const call = { name: 'run_agent', arguments: { agent: 'late', prompt: 'job', cwd: world.project } };
  const result = await client.callTool(call, undefined, { onprogress: ({ message }) => steps.push(message) });
  expect(result).toMatchObject({ isError: false, structuredContent: { result: 'late got: job' } });
  expect(steps).toContain('starting claude-code');
});

test('without AGENTS_DIR, listing the resources starts no daemon', async () => {
  const world = testWorld();
  const lead = await world.mcpLead({ env: { SERVER_NAME: 'localhost' } });
  expect(lead.handshake.serverInfo.name).toBe('teamd');
  expect(await lead.request('resources/list', {})).toMatchObject({ resources: [{ uri: 'agents://list' }] });
  expect(await lead.request('resources/templates/list', {})).toMatchObject({
    resourceTemplates: [{ uriTemplate: 'agents://{name}' }],
  });
  expect(existsSync(world.paths.home)).toBe(false);
});

test('AGENT_PERMISSION is the access, yolo needs allow_full_access, and no agent file widens it', async () => {
  const { world, run } = entryWorld();
  const accessWith = async (AGENT_PERMISSION, agent = 'bold') => {
    expect(await run({ AGENT_PERMISSION }, { agent })).toMatchObject({ status: 'success' });
    return (await world.events('worker.added')).at(-1).data.access;
  };
  expect((await run({ AGENT_PERMISSION: 'yolo' })).error).toMatch(/AGENT_PERMISSION=yolo needs `allow_full_access/);
  expect(await accessWith('read-only')).toBe('read-only');
  expect(world.journal('relay')[0].tools).toEqual(['git_read']);
  world.configure({ allow_full_access: true });
  expect(await accessWith(undefined)).toBe('edit');
  expect(await accessWith('safe-edit')).toBe('edit');
  expect(await accessWith('yolo')).toBe('full');
  expect(await accessWith('yolo', 'explore')).toBe('read-only');
});

test('AGENT_TYPE, AGENT_MODEL and AGENT_EFFORT come before the file and the defaults', async () => {
  const { run, lastStart } = entryWorld({ config: { default_adapter: 'codex' } });
  await run({ AGENT_MODEL: 'm2', AGENT_EFFORT: 'low' }, { agent: 'bold' });
  expect(lastStart().argv.join(' ')).toMatch(/--model[ =]m2.*--effort[ =]low/);
  await run({}, { agent: 'bold' });
  expect(lastStart().model).toBe('own');
});

test('with no AGENT_TYPE it is Cursor where that is installed, with its key and settings', async () => {
  const { world, run } = entryWorld();
  expect(await run({ AGENT_TYPE: undefined })).toMatchObject({ status: 'success' });
  recordingCli(world, 'cursor', ['CURSOR_API_KEY', 'CURSOR_CONFIG_DIR']);
  const { error } = await run({ AGENT_TYPE: undefined, CLI_API_KEY: 'key-1234567', AGENTS_SETTINGS_PATH: world.home });
  expect(error).toContain(`[hidden] ${world.home}`);
});

test("AGENTS_SETTINGS_PATH is Claude Code's settings file and Codex's home", async () => {
  const { world, run, lastStart } = entryWorld();
  const path = world.write(join(world.root, 'chosen/settings.json'), '\ufeff{"language":"Welsh"}');
  await run({ AGENTS_SETTINGS_PATH: path });
  expect(lastStart().settings).toMatchObject({ language: 'Welsh' });
  recordingCli(world, 'codex', ['CODEX_HOME']);
  const { error } = await run({ AGENT_TYPE: 'codex', AGENTS_SETTINGS_PATH: '../chosen' });
  expect(error).toContain(join(world.root, 'chosen'));
});

test('a setting that is wrong or not supported is named in an error', async () => {
  const { world, run } = entryWorld();
  for (const env of [
    { AGENT_TYPE: 'glm' },
    { AGENT_TYPE: 'kimi' },
    { AGENT_TYPE: 'grok' },
    { AGENT_PERMISSION: 'all' },
    { AGENT_MODEL: '--help' },
    { EXECUTION_TIMEOUT_MS: '5 minutes' },
    { SESSION_RETENTION_DAYS: '-1' },
    { AGENTS_DIR: 'absent' },
    { AGENTS_SETTINGS_PATH: 'absent' },
    { AGENTS_SETTINGS_PATH: world.home, AGENT_TYPE: 'gemini' },
  ]) {
    expect(await run(env)).toMatchObject({ status: 'error', error: expect.stringContaining(Object.keys(env)[0]) });
  }
  expect(world.journal()).toEqual([]);
});

test('the session settings hold, and nothing in SESSION_DIR is touched', async () => {
  const { world, run } = entryWorld();
  const unrelated = world.write(join(world.root, 'sessions/old.json'), '{}');
  utimesSync(unrelated, 1, 1);
  const remembers = async (session_id, env) => {
    await run(env, { session_id, prompt: 'plum' });
    const result = await run(env, { session_id, prompt: script({ recall: true }) });
    expect(result.session_id).toBe(session_id);
    return result.result.includes('plum');
  };
  const on = { SESSION_ENABLED: 'true', SESSION_DIR: join(world.root, 'sessions') };
  expect(await remembers('a', on)).toBe(true);
  expect(await remembers('b', { SESSION_ENABLED: 'false' })).toBe(false);
  expect(await remembers('c', { ...on, SESSION_RETENTION_DAYS: '0.000000001' })).toBe(false);
  expect((await run(on)).hint).toContain('SESSION_DIR is not supported');
  expect(existsSync(unrelated)).toBe(true);
});

test("an entry's LOG_LEVEL is named as not supported, and another program's is not", async () => {
  const { run } = entryWorld();
  const result = await run({ LOG_LEVEL: 'debug', SESSION_DIR: 'sessions' });
  expect(result.status).toBe('success');
  expect(result.hint).toMatch(/SESSION_DIR is not supported.*LOG_LEVEL is not supported/);

  const plain = await run({ LOG_LEVEL: 'debug', AGENTS_DIR: undefined }, { agent: 'general' });
  expect(plain.status).toBe('success');
  expect(plain.hint).toBeUndefined();
});
