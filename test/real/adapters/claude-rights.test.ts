// Access, a role's tools and approvals, where Claude Code has ways of its own.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { adapterNamed } from '../../../packages/daemon/src/adapters/registry.ts';
import { realWorld } from '../support/real-world.ts';
import { probeServer, startedServers, startSession } from '../support/session.ts';
import { bash } from '../support/team.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';

const start = (world, options) => startSession('claude', world, options);
const shownIn = ({ tools }) => tools.filter((tool) => tool !== 'DeferredToolPlaceholder').sort();

test('a read-only worker runs no program that the repository names, and keeps its CLAUDE.md and deny rules', async () => {
  const world = await realWorld();
  const mark = (name) => `touch '${world.root}/started/${name}'`;
  const hooks = (name) => ({ SessionStart: [{ hooks: [{ type: 'command', command: mark(name) }] }] });
  world.write(join(world.home, '.claude/settings.json'), { hooks: hooks('user-hook') });
  world.write('.mcp.json', { mcpServers: { approved: probeServer(world, 'server') } });
  world.write('.claude/settings.local.json', { hooks: hooks('local-hook'), enabledMcpjsonServers: ['approved'] });
  world.write('.claude/settings.json', {
    hooks: hooks('hook'),
    apiKeyHelper: `${mark('key-helper')}; echo key`,
    permissions: { deny: ['Read(.env)', 'Read(/keys/**)'] },
  });
  world.write('.claude/skills/tool/.claude-plugin/plugin.json', { name: 'tool' });
  world.write('.claude/skills/tool/hooks/hooks.json', { hooks: hooks('plugin-hook') });
  world.write('CLAUDE.md', 'Indent with three spaces.');
  const file_path = world.write('.env', 'swordfish');

  const { model, send } = await start(world, { access: 'read-only' });
  send('Review');
  const request = await model.answer({ tool: 'Read', input: { file_path } });
  expect(shownIn(request)).toEqual(['Glob', 'Grep', 'Read', 'mcp__teamd__ping']);
  expect(request.system + request.history).toContain('Indent with three spaces.');
  const key = { tool: 'Read', input: { file_path: world.write('keys/id', 'marlin') } };
  for (const { fresh } of [await model.answer(key), await model.next()]) expect(fresh).toMatch(/denied/);
  expect(startedServers(world)).toEqual(['relay', 'user-hook']);

  // With more access they all run, so each of them was a real trap.
  (await start(world)).send('Edit');
  await model.next();
  const all = ['hook', 'key-helper', 'local-hook', 'plugin-hook', 'relay', 'server', 'user-hook'];
  await expect.poll(() => startedServers(world), { timeout: 30_000 }).toEqual(all);
});

test('a server that the chosen settings file switches off does not start, though the user has approved it', async () => {
  const world = await realWorld();
  world.write(join(world.home, '.claude/settings.json'), { enableAllProjectMcpServers: true });
  world.write('.mcp.json', { mcpServers: { on: probeServer(world, 'on'), off: probeServer(world, 'off') } });
  world.env.TEAMD_CLAUDE_SETTINGS = world.write('../chosen.json', { disabledMcpjsonServers: ['off'] });
  const { model, send } = await start(world);
  send('Go');
  await model.next();
  await expect.poll(() => startedServers(world), { timeout: 30_000 }).toContain('on');
  expect(startedServers(world)).toEqual(['on', 'relay']);
});

test("a role's tools narrow the built-in tools and the MCP servers, and the team tools stay", async () => {
  const world = await realWorld();
  for (const name of ['named', 'other']) claudeCode.addServer(world, name, probeServer(world, name));
  const tools = ['Read', 'Bash(git:*)', 'mcp__named'];
  const { model, send } = await start(world, { tools });
  send('Go');
  expect(shownIn(await model.next())).toEqual(['Bash', 'Read', 'mcp__named__ping', 'mcp__teamd__ping']);
  expect(startedServers(world)).toEqual(['named', 'relay']);
  expect(adapterNamed('claude').limitations({ access: 'edit', tools })).toEqual([
    expect.stringContaining('Bash(git:*)'),
  ]);

  (await start(world, { tools: ['Bash'], access: 'read-only' })).send('Go');
  expect(shownIn(await model.next())).toEqual(['mcp__teamd__ping']);
});

test('an effort that Claude Code does not know is named, and the worker still starts', async () => {
  const options = { access: 'edit', effort: 'minimal' };
  const { model, send } = await start(await realWorld(), options);
  send('Go');
  expect(claudeCode.effortOf(await model.next())).not.toBe('minimal');
  expect(adapterNamed('claude').limitations(options)).toEqual([expect.stringContaining('"minimal"')]);
});

test('an approval shows the whole input or the diff, and an interrupt withdraws it', async () => {
  const world = await realWorld();
  const file_path = world.write('../outside.txt', 'One\nTwo\n');
  const { model, session, send, next } = await start(world);
  send('Go');
  await model.answer({ tool: 'Read', input: { file_path } });
  const read = await next('approval');
  expect(read).toMatchObject({ tool: 'Read', kind: 'other', request: JSON.stringify({ file_path }) });
  session.answer(read.id, { allow: true });

  await model.answer({ tool: 'Edit', input: { file_path, old_string: 'Two', new_string: 'Three\nFour' } });
  const edit = await next('approval');
  expect(edit).toMatchObject({ kind: 'edit', request: `${file_path} (one match)\n-Two\n+Three\n+Four` });
  session.interrupt();
  expect(await next('approval_withdrawn')).toMatchObject({ id: edit.id });
  expect((await next('turn_ended')).result).toEqual({ outcome: 'interrupted' });
  expect(world.read(file_path)).toBe('One\nTwo\n');
});

test('for a user other than root, full access is the mode that bypasses permissions', async () => {
  const world = await realWorld();
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(1000);
  onTestFinished(() => getuid.mockRestore());
  const claude = await which('claude', { path: world.env.PATH });
  const program = { command: await which('unshare'), args: ['--map-user=1000', claude] };
  const { model, events, send } = await start(world, { access: 'full', program });
  send('Go');
  await model.answer(bash(`node -e "fs.writeFileSync('../ran.txt', '')"`));
  await model.next();
  expect(existsSync(join(world.root, 'ran.txt'))).toBe(true);
  expect(events).not.toContainEqual(expect.objectContaining({ type: 'approval' }));
});
