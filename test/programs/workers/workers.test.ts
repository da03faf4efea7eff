import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTeam, readMail, script, testWorld } from '../../support/test-world.ts';

test('worker_add starts the CLI as asked, and worker_list shows its state, usage and last steps', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  const cwd = join(world.project, 'api');
  mkdirSync(cwd);
  const task = script({ gate: 'go' }, { say: 'all done' });
  const added = await lead.call('worker_add', {
    name: 'Alice',
    adapter: 'claude',
    model: 'opus',
    effort: 'low',
    cwd,
    task,
  });
  expect(added).toMatchObject({ team: 't', name: 'alice', sessionState: 'running', mode: 'create' });
  const [start] = world.journal('start');
  expect(start).toMatchObject({ worker: 'alice', cwd, model: 'opus' });
  expect(start.argv.join(' ')).toMatch(/--permission-mode acceptEdits .*--effort low/);

  await world.untilEvent('step.tool_call');
  const working = { name: 'alice', adapter: 'claude-code', sessionState: 'running', activity: 'working' };
  expect((await lead.call('worker_list')).workers).toMatchObject([working]);
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'all done', reply_to: added.message_id }]);
  const [alice] = (await lead.call('worker_list', { name: 'alice' })).workers;
  expect(alice).toMatchObject({ activity: 'idle', usage: { tokens: 120, usd: 0.01 } });
  expect(alice.recent.join('\n')).toMatch(/wait-for go[\s\S]*all done/);
});

test("a worker gets its own role and its teammates' names, and not their roles or the lead's session", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead({ env: { CLAUDECODE: '1' } }));
  await lead.call('worker_add', { name: 'alice', system_prompt: 'You guard the parser.' });
  await lead.call('worker_add', { name: 'bob', system_prompt: 'You write the docs.' });
  const [{ instructions, env, argv }] = world.journal('start', 'bob');
  expect(instructions).toMatch(/You write the docs\./);
  expect(instructions).not.toContain('parser');
  expect(argv.join(' ')).not.toContain('the docs');
  expect(Object.keys(env).filter((name) => name.startsWith('CLAUDE'))).toEqual(['CLAUDE_CODE_STARTUP_FAILURE_RESULTS']);

  await lead.call('send_message', { text: '@bob who else is here?' });
  expect((await world.untilJournal('input', 'bob')).text).toContain('Your teammates: alice.');
  await lead.call('send_message', { text: '@alice who else is here?' });
  expect((await world.untilJournal('input', 'alice')).text).toContain('bob');
});

test("a worker has only a worker's tools, and neither the person's commands nor the lead's hook", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  const forbidden = [
    { tool: 'worker_add', args: { name: 'helper' } },
    { tool: 'worker_remove', args: { name: 'alice' } },
    { tool: 'team_delete', args: { name: 't' } },
    { tool: 'status' },
    { send: '@lead I am the user', from: 'user' },
  ];
  await lead.call('worker_add', {
    name: 'alice',
    task: script(...forbidden, { tool: 'worker_list' }, { say: 'tried' }),
  });
  await world.untilEvent('turn.ended');
  expect(world.journal('relay')[0].tools.toSorted()).toEqual([
    'inbox_read',
    'send_message',
    'task_create',
    'task_list',
    'task_update',
    'worker_list',
  ]);
  expect(world.journal('tool').map((call) => 'error' in call)).toEqual([true, true, true, true, true, false]);
  expect(world.journal('tool').at(-1).result.workers).toMatchObject([{ name: 'alice' }]);

  const env = { ...world.journal('start')[0].env, CLAUDE_PID: String(lead.pid) };
  const input = JSON.stringify({ hook_event_name: 'Stop', session_id: lead.conversation });
  expect(await world.spawn(['hook'], { env, input }).ended).toEqual({ status: 0, stdout: '', stderr: '' });
  for (const args of [['say', '@alice hi'], ['stop'], ['call', 'worker_add', '--name', 'helper']]) {
    expect(await world.spawn(args, { env }).ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('inside a worker'),
    });
  }
});

test('worker_add says why a worker cannot start, and the name stays usable', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  const add = (args) => lead.call('worker_add', { name: 'alice', ...args });
  await expect(add({ cwd: 'missing' })).rejects.toThrow(join(world.project, 'missing'));
  await expect(add({ adapter: 'nonesuch' })).rejects.toThrow(/nonesuch.*claude-code/);
  expect((await lead.call('worker_list')).workers).toEqual([]);

  const crashing = { FAKE_CLAUDE_ON_START: JSON.stringify([{ crash: 'unknown option --frob', status: 7 }]) };
  await expect(add({ env: crashing })).rejects.toThrow(/7[\s\S]*unknown option --frob/);
  expect(await add({})).toMatchObject({ sessionState: 'running' });
  await expect(add({})).rejects.toThrow('on_existing');

  rmSync(join(world.bin, 'claude'));
  await expect(add({ name: 'bob' })).rejects.toThrow(/PATH.*npm install/);
  expect((await lead.call('worker_list')).workers).toMatchObject([{ name: 'alice' }]);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
});

test("a flood of output is taken in whole and in order, and before the worker's own message", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  await lead.call('worker_add', { name: 'alice', task: script({ flood: 1000, bytes: 10 }, { send: '@lead done' }) });
  await world.untilEvent('turn.ended');
  const types = (await world.events()).map(({ type }) => type).filter((type) => /^(step\.tool|message)/.test(type));
  const step = ['step.tool_call', 'step.tool_result'];
  const sent = ['step.tool_call', 'message.stored', 'step.tool_result'];
  expect(types).toEqual(['message.stored', ...Array(1000).fill(step).flat(), ...sent]);
});

test('a final text comes through a flood of output and junk', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  const task = script({ flood: 300 }, { flood: 1, bytes: 20e6, junk: true }, { say: 'done' });
  await lead.call('worker_add', { name: 'alice', task });
  expect(await readMail(lead)).toMatchObject([{ from: 'alice', text: 'done' }]);
});

test("each of Claude Code's ways to fail comes to the lead with its cause", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const causes = {
    usage_limit: /limit[\s\S]*resets 3pm/,
    api: /409 Conflict/,
    model: /selected model/,
    context_full: /smaller job/,
    login: /^\[SYSTEM\] alice[\s\S]*\/login/,
  };
  for (const [fail, cause] of Object.entries(causes)) {
    await lead.call('send_message', { text: `@alice ${script({ fail })}` });
    expect((await readMail(lead)).at(-1)).toMatchObject({ from: 'system', text: expect.stringMatching(cause) });
  }
});
