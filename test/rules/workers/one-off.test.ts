import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { coreWorld, createTeam, script } from '../../support/core/test-world.ts';

async function caller({ env = {} } = {}) {
  const world = coreWorld();
  const lead = await world.mcpLead({ env });
  const run = (prompt: string, args = {}) => lead.call('run_agent', { agent: 'general', cwd: '.', prompt, ...args });
  return { world, run };
}

const STUCK = script({ say: 'half done' }, { command: true }, { gate: 'never' });

test("a lead's own team and inbox stay apart from it", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  await lead.call('run_agent', { agent: 'general', prompt: 'hello', cwd: '.' });
  expect(await lead.call('inbox_read')).toMatchObject({ team: 't', unread_count: 0 });
});

test("session_id resumes the vendor's conversation, for that role, also after a restart", async () => {
  const { world, run } = await caller();
  const { session_id } = await run('the word is plum');
  await world.restart();
  expect(await run(script({ recall: true }), { session_id })).toMatchObject({
    result: 'I remember: the word is plum',
  });
  const [first, second] = world.journal('start');
  expect(second).toMatchObject({ resumed: true, conversation: first.conversation });
  expect(world.journal('input')[1].text).not.toContain('plum');

  expect(await run(script({ recall: true }), { session_id, agent: 'coder' })).toMatchObject({
    result: 'I remember: ',
    hint: expect.stringContaining('a new one began'),
  });
  world.forgetConversations();
  expect(await run('again', { session_id })).toMatchObject({
    status: 'success',
    hint: expect.stringContaining('lost its memory'),
  });
});

test('agents run side by side, and a session takes one call at a time', async () => {
  const { world, run } = await caller();
  const runs = ['A', 'a'].map((session_id) => run(script({ gate: 'go' }, { say: session_id }), { session_id }));
  await world.untilAtGate('general', 2);
  await expect(run('more', { session_id: 'a' })).rejects.toThrow('still running');
  await world.openGate('go');
  expect(await Promise.all(runs)).toMatchObject([{ result: 'A' }, { result: 'a' }]);
});

test('what needs approval is denied at once, and named', async () => {
  const { world, run } = await caller();
  const result = await run(script({ approval: 'rm -rf build' }, { say: 'could not' }));
  expect(result).toMatchObject({ status: 'success', result: 'could not', denied: ['command: rm -rf build'] });
  expect(world.journal('approval')).toMatchObject([{ behavior: 'deny' }]);
});

test.each([
  ['an API error', [{ fail: 'api' }], /API error.*500/],
  ['an unknown model', [{ fail: 'model' }], /does not know its model.*AGENT_MODEL/],
  ['silence', [{ silent: true }], /no report/],
  ['a row of crashes', Array(4).fill({ crash: 'boom' }), /crashed 4 times.*boom/],
  ['a usage limit', [{ fail: 'usage_limit' }], /usage limit/],
])('%s is an error with its cause, and advises no team tool', async (_, steps, cause) => {
  const { world, run } = await caller();
  const result = await world.during(run(script(...steps)));
  expect(result).toMatchObject({ status: 'error', exit_code: 1, error: expect.stringMatching(cause) });
  expect(result.error).not.toMatch(/worker_|SYSTEM/);
});

test('it outlasts an overloaded API', async () => {
  const { world, run } = await caller();
  const result = await world.during(run(script({ fail: 'overloaded' })));
  expect(result).toMatchObject({ status: 'success', result: 'general went on' });
});

test('a role of the caller runs in another folder too, and that folder has roles of its own', async () => {
  const { world, run } = await caller();
  const other = world.addProject('other');
  world.write(join(world.project, '.teamd/roles/coder.md'), 'Ours');
  world.write(join(other, '.teamd/roles/Lead.md'), 'Theirs');
  for (const agent of ['coder', 'lead']) await run('job', { agent, cwd: other });
  expect(world.journal('start').map(({ cwd, instructions }) => [cwd, instructions.split('\n').at(-1)])).toEqual([
    [other, 'Ours'],
    [other, 'Theirs'],
  ]);
});

test('it stops the agent at the timeout, with what it has said', async () => {
  const { world, run } = await caller({ env: { EXECUTION_TIMEOUT_MS: '6000' } });
  const result = await world.during(run(STUCK));
  expect(result).toMatchObject({ status: 'partial', result: 'half done', exit_code: 124 });
  expect(world.workerProcesses()).toEqual([]);
});

test('it stops the agent at a timeout that comes as it starts', async () => {
  const env = { EXECUTION_TIMEOUT_MS: '300', FAKE_CLAUDE_ON_START: '[{"hang":true}]' };
  const { world, run } = await caller({ env });
  expect(await world.during(run('job'))).toMatchObject({ status: 'error', exit_code: 124 });
  expect(world.workerProcesses()).toEqual([]);
});

test('it stops the agent when it has answered, and says what was left running', async () => {
  const { world, run } = await caller();
  const { hint } = await run(script({ background: 'serve' }, { say: 'started' }));
  expect(hint).toContain('1 background command');
  expect(world.workerProcesses()).toEqual([]);
});

test('a conversation and its long answers are erased after retention_days', async () => {
  const { world, run } = await caller();
  const { session_id, hint } = await run(script({ say: 'x', times: 40_000 }));
  const [, answer] = /in (.*\.md)/.exec(hint);
  await world.restart();
  expect(existsSync(answer)).toBe(true);
  world.clock.jump(31 * 24 * 3600 * 1000);
  await world.restart();
  expect(existsSync(answer)).toBe(false);
  expect(await world.events('step.text')).toEqual([]);
  expect(await run('job', { session_id })).toMatchObject({ hint: expect.stringContaining('a new one began') });
});
