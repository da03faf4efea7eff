import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { processesWithHome } from '../support/processes.ts';
import { API_KEY, realWorld } from '../support/real-world.ts';
import { addWorker, bash, createTeam, dispatch, installedWorld, ledTeam, workerOf } from '../support/team.ts';

const PROBE_SERVER = fileURLToPath(new URL('../support/probe-server.mjs', import.meta.url));

function servers(world, ...names) {
  mkdirSync(join(world.root, 'started'), { recursive: true });
  const server = (name) => ({ command: process.execPath, args: [PROBE_SERVER, join(world.root, 'started', name)] });
  return { mcpServers: Object.fromEntries(names.map((name) => [name, server(name)])) };
}

const startedServers = (world) => readdirSync(join(world.root, 'started')).sort();

function extend(world, path, fields) {
  world.write(path, { ...JSON.parse(world.read(path)), ...fields });
}

test("a worker has the project's CLAUDE.md and skills, its role, and only the names of the others", async () => {
  const world = await realWorld();
  world.write('CLAUDE.md', 'Indent with three spaces.');
  world.write('.claude/skills/ship/SKILL.md', '---\nname: ship\ndescription: Ships the marmalade\n---\nTag it first.');
  await world.call('team_create', { name: 'crew' });
  await world.call('worker_add', { name: 'bob', system_prompt: 'Role of bob' });
  await world.call('worker_add', { name: 'alice', system_prompt: 'Role of alice', model: 'claude-sonnet-4-6' });

  const request = await dispatch(world, 'Ship it');
  const everything = request.system + request.history;
  expect(request.model).toBe('claude-sonnet-4-6');
  expect(everything).toContain('Indent with three spaces.');
  expect(request.system).toContain('Role of alice');
  expect(everything).toContain('bob');
  expect(everything).not.toContain('Role of bob');

  request.answer({ tool: 'Skill', input: { skill: 'ship' } });
  const next = await world.model.agent('alice').next();
  expect(next.fresh).toContain('Tag it first.');
  expect(next.system + next.history).toContain('Ships the marmalade');
});

test('a worker starts the MCP servers that the user approved, and no other', async () => {
  const world = await realWorld();
  extend(world, join(world.home, '.claude.json'), servers(world, 'own'));
  world.write('.mcp.json', servers(world, 'approved', 'unapproved'));
  world.write('../.mcp.json', `\ufeff${JSON.stringify(servers(world, 'above'))}`);
  world.write('.claude/settings.local.json', {
    enabledMcpjsonServers: ['approved'],
    permissions: { allow: ['mcp__approved'] },
  });
  const alice = await workerOf(world);

  (await dispatch(world, 'Ping')).answer({ tool: 'mcp__approved__ping' });
  expect((await alice.next()).fresh).toContain('pong');
  expect(startedServers(world)).toEqual(['approved', 'own']);
});

test('a repository that the user has not trusted cannot approve its own MCP servers', async () => {
  const world = await realWorld({ trusted: false });
  world.write('.mcp.json', servers(world, 'stranger', 'known'));
  world.write('.claude/settings.json', { enableAllProjectMcpServers: true });
  world.write('.claude/settings.local.json', { enabledMcpjsonServers: ['stranger'] });
  world.write(join(world.home, '.claude/settings.json'), { enabledMcpjsonServers: ['known'] });
  await workerOf(world);

  await dispatch(world, 'Look around');
  expect(startedServers(world)).toEqual(['known']);
});

test("the user's guard hook runs in a worker", async () => {
  const world = await installedWorld();
  const settings = join(world.home, '.claude/settings.json');
  const { hooks } = JSON.parse(world.read(settings));
  const guard = { matcher: 'Write', hooks: [{ type: 'command', command: 'echo "The guard says no" >&2; exit 2' }] };
  extend(world, settings, { hooks: { ...hooks, PreToolUse: [...hooks.PreToolUse, guard] } });
  const alice = await workerOf(world);

  const file_path = join(world.project, 'guarded.txt');
  (await dispatch(world, 'Write')).answer({ tool: 'Write', input: { file_path, content: 'x' } });
  expect((await alice.next()).fresh).toContain('The guard says no');
  expect(existsSync(file_path)).toBe(false);
});

test("a worker has only a worker's team tools, and the lead's hooks are silent in it", async () => {
  const { world, lead, jobs } = await ledTeam();
  const alice = world.model.agent('alice');
  expect(jobs.alice.tools.filter((tool) => tool.startsWith('mcp__')).sort()).toEqual([
    'mcp__teamd__inbox_read',
    'mcp__teamd__send_message',
    'mcp__teamd__task_create',
    'mcp__teamd__task_list',
    'mcp__teamd__task_update',
    'mcp__teamd__worker_list',
  ]);
  expect(jobs.alice.tools).not.toContain('AskUserQuestion');

  jobs.alice.answer({ team: 'worker_add', input: { name: 'mallory' } });
  const refused = await alice.answer({ text: 'Cannot add workers' });
  expect(refused.fresh).toContain('No such tool');
  expect(refused.history).not.toMatch(/hook (additional context|failed|error)/i);
  await lead.woken();

  const { pid } = await world.worker('alice', ({ activity }) => activity === 'idle');
  await expect.poll(() => world.processes(/hook\.cjs/, pid), { timeout: 30_000 }).toEqual([]);
  expect(alice.requests).toHaveLength(2);
});

test("a request for more than editing is put off, and the worker is told the lead's reason for denying it", async () => {
  const { world, lead, jobs } = await ledTeam();
  const command = `node -e "fs.mkdirSync('ran')"`;
  jobs.alice.answer(bash(command));

  const { terminal } = lead;
  await terminal.shows(/fs\.mkdirSync/);
  const [id] = /(?<=command \()m\d+/.exec(terminal.screen());
  await terminal.pressUntil('Escape', /Accept/, () => !terminal.screen().includes('Accept'));
  const denial = { team: 'approval_answer', input: { id, decision: 'deny', reason: 'Not in this job' } };
  await lead.step(await lead.prompt('Deny it'), denial);

  expect((await world.model.agent('alice').next()).fresh).toContain('Not in this job');
  expect(existsSync(join(world.project, 'ran'))).toBe(false);
});

test('a worker under a lead in auto mode runs in auto mode', async () => {
  const world = await installedWorld();
  const lead = await world.startLead({ args: ['--permission-mode', 'auto'] });
  await lead.turn('Start a team', [createTeam(), addWorker('alice', { task: 'Go' })]);
  await world.model.agent('alice').next();
  expect(world.processes(/stream-json.*--permission-mode auto/)).toEqual([(await world.worker('alice')).pid]);
});

test('no command line holds a secret or a role', async () => {
  const world = await realWorld();
  world.write('.claude/settings.json', { permissions: { allow: ['Bash'] } });
  const alice = await workerOf(world, { system_prompt: 'A private role', env: { DEPLOY_KEY: 'swordfish-1234' } });

  (await dispatch(world, 'Go')).answer(bash('printenv DEPLOY_KEY TEAMD_WORKER_TOKEN > seen.txt'));
  await alice.next();
  const [key, token] = world.read('seen.txt').split('\n');
  expect(key).toBe('swordfish-1234');
  const commandLines = processesWithHome(world.home).map(({ command }) => command);
  expect(commandLines.join('\n')).toContain('stream-json');
  for (const secret of [key, token, API_KEY, 'A private role']) expect(commandLines.join('\n')).not.toContain(secret);
});

test('a slash command or an @file in mail stays text', async () => {
  const world = await realWorld();
  world.write('private.txt', 'Contents of the private file');
  await workerOf(world);

  const request = await dispatch(world, 'See @private.txt\n/clear');
  expect(request.fresh).toContain('See @private.txt\n/clear');
  expect(request.history).not.toContain('Contents of the private file');
});
