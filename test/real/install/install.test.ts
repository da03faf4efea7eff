// What `teamd install` writes and `teamd doctor` says, held against what the real Claude Code loads.
import { watch } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';

async function loadedByClaude(world) {
  const lead = world.model.agent('lead');
  lead.follow(() => ({ text: 'Done.' }));
  const flags = ['--output-format', 'stream-json', '--verbose', '--include-hook-events'];
  const { stdout } = await world.run('claude', ['-p', 'Hello', ...flags]);
  const events = stdout.split('\n').map((line) => JSON.parse(line));
  return {
    tools: events.find((event) => event.subtype === 'init').tools.includes('mcp__teamd__send_message'),
    hooks: events.some(
      (event) => event.subtype === 'hook_response' && event.hook_event === 'Stop' && event.exit_code === 0,
    ),
  };
}

const passesDoctor = async (world) =>
  JSON.parse(await world.teamd('doctor', '--json').catch(({ stdout }) => stdout)).ok;

const userSettings = (content) => (world) => world.write(join(world.home, '.claude/settings.json'), content);
const localSettings = (content) => (world) => world.write('.claude/settings.local.json', content);
const projectChoices = (choices) => (world) =>
  world.write(join(world.home, '.claude.json'), { projects: { [world.project]: choices } });

test.each([
  ['for the user', [], () => {}],
  ['for a project', ['--project'], () => {}],
  ['in CLAUDE_CONFIG_DIR', [], ({ env, root }) => Object.assign(env, { CLAUDE_CONFIG_DIR: join(root, 'my config') })],
  ['in a file with a BOM and CRLF', [], userSettings('\ufeff{\r\n  "env": {}\r\n}\r\n')],
  ["in an early version's file", [], (world) => world.write(join(world.home, '.claude/.config.json'), {})],
])('Claude Code accepts an install %s, and loads nothing after uninstall', async (_, flags, prepare) => {
  const world = await realWorld();
  prepare(world);
  await world.teamd('install', 'claude', ...flags);
  expect(await loadedByClaude(world)).toEqual({ tools: true, hooks: true });
  expect((await world.run('claude', ['doctor'])).stdout).not.toMatch(/Invalid settings|Unknown hook/);
  expect(await passesDoctor(world)).toBe(true);

  await world.teamd('uninstall', ...flags);
  expect(await loadedByClaude(world)).toEqual({ tools: false, hooks: false });
});

test.each([
  ['a comment', [], userSettings('{\n  // mine\n}\n'), 'hooks'],
  ['disableAllHooks', [], localSettings({ disableAllHooks: true }), 'hooks'],
  ['a deny rule', [], userSettings({ permissions: { deny: ['mcp__*'] } }), 'tools'],
  ['deniedMcpServers', [], userSettings({ deniedMcpServers: [{ serverName: 'teamd' }] }), 'tools'],
  ['allowedMcpServers', [], userSettings({ allowedMcpServers: [{ serverName: 'other' }] }), 'tools'],
  ['disabledMcpjsonServers', ['--project'], localSettings({ disabledMcpjsonServers: ['teamd'] }), 'tools'],
  ['a server disabled with /mcp', [], projectChoices({ disabledMcpServers: ['teamd'] }), 'tools'],
  ['a local server of the same name', [], projectChoices({ mcpServers: { teamd: { command: 'false' } } }), 'tools'],
])('%s is a real obstacle, and both install and doctor say so', async (_, flags, prepare, lost) => {
  const world = await realWorld();
  prepare(world);
  expect(await world.teamd('install', 'claude', ...flags)).toContain('Warning:');
  expect(await loadedByClaude(world)).toEqual({ tools: true, hooks: true, [lost]: false });
  expect(await passesDoctor(world)).toBe(false);
});

test('Claude Code takes the same lock for its file as an install does', async () => {
  const world = await realWorld();
  const locks = [];
  const watcher = watch(world.home, (_, name) => name.endsWith('.lock') && locks.push(name));
  onTestFinished(() => watcher.close());
  await loadedByClaude(world);
  await until('a lock', () => locks.length > 0);
  expect(locks).toContain('.claude.json.lock');
});
