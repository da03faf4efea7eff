import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { McpClient } from '../../fakes/mcp-client.mjs';
import { DIST } from '../../support/world.ts';
import { realWorld } from '../support/real-world.ts';
import { bash, bodiesIn } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

async function entry(world, settings) {
  const args = [join(DIST, 'teamd.cjs'), 'relay'];
  const env = { ...world.env, AGENT_TYPE: 'claude', ...settings };
  const client = new McpClient({ command: process.execPath, args, cwd: world.project, env });
  onTestFinished(() => client.close());
  await client.initialize('plain-client');
  return (input, signal) => client.call('run_agent', { cwd: world.project, ...input }, signal);
}

test("run_agent goes on with Claude Code's own conversation, also after a cancellation", async () => {
  const world = await realWorld();
  world.write('../agents/keeper.md', '# Keeper\nYou keep words.');
  const run = await entry(world, {
    AGENTS_DIR: '../agents',
    AGENTS_SETTINGS_PATH: world.write('../chosen.json', { permissions: { allow: ['Bash(python3 --version)'] } }),
  });
  const model = world.model.agent('keeper');

  const first = run({ agent: 'keeper', prompt: 'The word is plum' });
  const opening = await model.answer(bash('python3 --version'));
  expect(opening.system).toContain('You keep words.');
  expect(opening.tools.join()).not.toContain('teamd');
  await model.answer(bash('touch ../outside'));
  expect((await model.answer({ text: 'Kept in the jar' })).fresh).toContain('Nobody is there to approve');
  const { session_id, ...result } = await first;
  expect(result).toMatchObject({ status: 'success', result: 'Kept in the jar', denied: ['command: touch ../outside'] });
  expect(existsSync(join(world.root, 'outside'))).toBe(false);
  expect(world.processes(/stream-json/)).toEqual([]);

  const cancel = new AbortController();
  const second = run({ agent: 'keeper', prompt: 'Which word?', session_id }, cancel.signal);
  const resumed = await model.next();
  expect(bodiesIn(resumed.fresh)).toEqual(['Which word?']);
  expect(resumed.history).toMatch(/The word is plum.*Kept in the jar/s);
  cancel.abort();
  await expect(second).rejects.toThrow('cancelled');

  const third = run({ agent: 'keeper', prompt: 'Once more', session_id });
  expect((await model.answer({ text: 'Plum' })).history).toContain('Kept in the jar');
  expect(await third).toMatchObject({ result: 'Plum', session_id });
});

test("Claude Code's own agent file narrows a one-off agent, which reads git", async () => {
  const world = await realWorld();
  const fields = 'name: critic\ndescription: Use when: asked\ntools: Read, Grep\nmodel: haiku';
  world.write('.claude/agents/review.md', `---\n${fields}\n---\nFind fault.`);
  const model = world.model.agent('critic');
  const running = (await entry(world))({ agent: 'critic', prompt: 'Review' });

  const request = await model.answer({ team: 'git_read', input: { command: 'log' } });
  expect(request.model).toContain('haiku');
  const tools = request.tools.filter((name) => name !== 'DeferredToolPlaceholder');
  expect(tools.sort()).toEqual(['Grep', 'Read', 'mcp__teamd__git_read']);
  expect((await model.answer({ text: 'Fine' })).fresh).toContain('pat@example.com');
  expect(await running).toMatchObject({ result: 'Fine' });
});

test.for(vendors)('a one-off agent on $adapter is denied a command, and goes on read-only', async (vendor) => {
  const world = await realWorld();
  await vendor.setUp(world);
  const model = world.model.agent('general');
  const settings = { AGENT_TYPE: vendor.adapter };

  const first = (await entry(world, settings))({ agent: 'general', prompt: 'The word is plum', session_id: 'a' });
  await model.answer(vendor.shellBeyondEdit('touch ../outside'));
  await model.answer({ text: 'Kept in the jar' });
  expect(await first).toMatchObject({ result: 'Kept in the jar', denied: [expect.stringContaining('../outside')] });

  const run = await entry(world, { ...settings, AGENT_PERMISSION: 'read-only' });
  const second = run({ agent: 'general', prompt: 'Who wrote this?', session_id: 'a' });
  expect((await model.answer({ team: 'git_read', input: { command: 'log' } })).history).toContain('Kept in the jar');
  expect((await model.answer({ text: 'Pat' })).fresh).toContain('pat@example.com');
  expect(await second).toMatchObject({ result: 'Pat' });
});
