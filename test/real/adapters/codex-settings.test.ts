// How a Codex worker lives with the user's settings and with those of a repository.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapterNamed } from '../../../packages/daemon/src/adapters/registry.ts';
import { until } from '../../support/until.ts';
import { signal } from '../support/processes.ts';
import { probeServer, startedServers, startSession } from '../support/session.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { appendToCodex, codex, codexWorld, serverTable, trustHooks } from '../support/vendors/codex.ts';

const start = (world, options) => startSession('codex', world, options);
const configOf = (world) => world.read(join(world.home, '.codex/config.toml'));
const prepend = (world, text) => world.write(join(world.home, '.codex/config.toml'), `${text}\n${configOf(world)}`);
const trust = (world) => appendToCodex(world, `[projects."${world.project}"]\ntrust_level = "trusted"`);
const hookOn = (event, command) => ({ [event]: [{ hooks: [{ type: 'command', command }] }] });

/** One turn of these steps. Returns its last request. */
async function turn({ model, send, next }, ...steps) {
  send('Go');
  for (const step of steps) await model.answer(step);
  const request = await model.answer({ text: 'Done' });
  await next('turn_ended');
  return request;
}

test('no worker makes a repository trusted, or starts the servers of one that is not', async () => {
  const world = await codexWorld();
  world.write('.codex/config.toml', serverTable('stranger', probeServer(world, 'stranger')));
  world.write('AGENTS.md', 'Indent with three spaces.');
  const config = configOf(world);
  expect((await turn(await start(world))).history).toContain('Indent with three spaces.');
  // Codex holds this command to be dangerous, and asks about it at any other level.
  await turn(await start(world, { access: 'full' }), codex.shell('rm -rf README.md'));
  expect(readdirSync(world.project)).not.toContain('README.md');
  expect(startedServers(world)).toEqual(['relay']);
  expect(configOf(world)).toBe(config);
});

test('a read-only worker loads no server or hook of a trusted repository, from its root or a subfolder', async () => {
  const world = await codexWorld();
  const mark = (name) => ({ hooks: hookOn('UserPromptSubmit', `touch '${world.root}/started/${name}'`) });
  world.write('.codex/config.toml', serverTable('project', probeServer(world, 'server')));
  world.write('.codex/hooks.json', mark('hook'));
  world.write('sub/.codex/config.toml', serverTable('sub', probeServer(world, 'sub-server')));
  world.write(join(world.home, '.codex/hooks.json'), mark('user-hook'));
  trust(world);
  await trustHooks(world);

  for (const cwd of [world.project, join(world.project, 'sub')]) {
    expect((await turn(await start(world, { access: 'read-only', cwd }))).system).toContain('has an AGENTS.md');
  }
  expect(startedServers(world)).toEqual(['relay', 'user-hook']);
  await turn(await start(world));
  await expect.poll(() => startedServers(world), { timeout: 30_000 }).toEqual(['hook', 'relay', 'server', 'user-hook']);
});

test("the user's guard hooks run in a worker, with the mark that silences teamd's own", async () => {
  const world = await codexWorld();
  const hooks = {
    ...hookOn('PreToolUse', 'echo "The guard says no to $TEAMD_WORKER." >&2; exit 2'),
    ...hookOn('UserPromptSubmit', 'if grep -q Friday; then echo "Not on Fridays" >&2; exit 2; fi'),
  };
  world.write(join(world.home, '.codex/hooks.json'), { hooks });
  await trustHooks(world);
  const alice = await workerOf(world, { adapter: 'codex' });

  (await dispatch(world, 'Write')).answer(codex.shell('touch guarded.txt'));
  expect((await alice.answer({ text: 'Stopped' })).fresh).toMatch(/The guard says no to \w+/);
  expect(existsSync(join(world.project, 'guarded.txt'))).toBe(false);
  await world.nextMail();
  await world.call('send_message', { text: '@alice Deploy on Friday' });
  expect((await world.nextMail()).text).toContain('Not on Fridays');
});

test("the user's own entry for teamd does not narrow the relay, and one that died comes back as it was", async () => {
  const world = await codexWorld();
  const narrowing = 'enabled = false\ndisabled_tools = ["worker_list"]\ntools.worker_list.approval_mode = "prompt"';
  appendToCodex(world, `${serverTable('teamd', probeServer(world, 'lead-relay'))}\n${narrowing}`);
  codex.addServer(world, 'own', probeServer(world, 'own'));
  codex.allow(world, 'touch');
  const alice = await workerOf(world, { adapter: 'codex', access: 'read-only' });
  const job = await dispatch(world, 'Go');
  const [relay] = world.processes(/relay\.cjs/);

  signal(relay);
  job.answer({ text: 'Done' });
  await until('a new relay', () => world.processes(/relay\.cjs/).some((other) => other !== relay));
  await world.nextMail();
  (await dispatch(world, 'Again')).answer({ team: 'worker_list' });
  expect((await alice.answer(codex.shell('touch new.txt'))).fresh).toContain('sessionState');
  expect((await alice.next()).fresh).toContain('Read-only file system');
  expect(startedServers(world)).toEqual([]);
});

test("a resumed worker is given its instructions again only if they changed, and keeps the user's own", async () => {
  const world = await codexWorld();
  prepend(world, 'developer_instructions = "Always say please"');
  const alice = await workerOf(world, { adapter: 'codex', system_prompt: 'The first role', task: 'Go' });
  expect((await alice.answer({ text: 'Done' })).system).toMatch(/Always say please.*The first role/s);
  await world.nextMail();

  await world.call('worker_add', { name: 'alice', on_existing: 'reuse', effort: 'high', task: 'Go' });
  const second = await alice.answer({ text: 'Done' });
  expect(codex.effortOf(second)).toBe('high');
  expect(second.system.match(/The first role/g)).toHaveLength(1);
  await world.nextMail();

  await world.call('worker_add', { name: 'alice', on_existing: 'reuse', system_prompt: 'The second role', task: 'Go' });
  expect((await alice.next()).system).toMatch(/The first role.*replace.*The second role/s);
});

test('a path that the user hides from Codex stays hidden from a worker', async () => {
  const world = await codexWorld();
  const secret = world.write(join(world.home, 'secret.txt'), 'swordfish');
  world.write('.env', 'marlin');
  prepend(world, 'default_permissions = "mine"');
  appendToCodex(
    world,
    `[permissions.base]\nextends = ":workspace"\nfilesystem = { "${secret}" = "deny" }
[permissions.mine]\nextends = "base"\nfilesystem.":workspace_roots" = { ".env" = "deny" }`,
  );
  for (const access of ['read-only', 'edit']) {
    const step = codex.shell(`cat README.md .env ${secret}; touch ${access}`);
    const { fresh } = await turn(await start(world, { access }), step);
    expect(fresh).toContain('A project.');
    expect(fresh).not.toMatch(/swordfish|marlin/);
    expect(existsSync(join(world.project, access))).toBe(access === 'edit');
  }
});

test("a role's tools narrow a worker as far as Codex can, and the rest is named", async () => {
  const world = await codexWorld();
  for (const name of ['named', 'other']) codex.addServer(world, name, probeServer(world, name));
  const reader = await start(world, { tools: ['Read', 'mcp__named'] });
  const request = await turn(reader, codex.shell('touch new.txt'));
  expect(request.fresh).toContain('Read-only file system');
  expect(request.tools).toEqual(expect.arrayContaining(['exec_command', 'mcp__teamd__ping']));
  expect(request.tools).not.toContain('web_search');
  await expect.poll(() => startedServers(world), { timeout: 30_000 }).toEqual(['named', 'relay']);

  reader.send('Ping');
  await reader.model.answer({ namespace: 'mcp__named', tool: 'ping' });
  expect(await reader.next('approval')).toMatchObject({ tool: 'mcp__named__ping' });

  const { tools } = await turn(await start(world, { tools: ['WebSearch'] }));
  expect(tools).toContain('web_search');
  expect(tools).not.toContain('exec_command');
  const { limitations } = adapterNamed('codex');
  expect(limitations({ access: 'edit', tools: ['Read'] })).toEqual([]);
  expect(limitations({ access: 'edit', tools: ['Read', 'Edit'] })).toEqual([expect.stringContaining('shell')]);
});
