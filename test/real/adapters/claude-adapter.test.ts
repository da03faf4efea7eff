// The adapter's contract, on the real CLI and without the daemon.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { startSession } from '../support/session.ts';
import { bash, readReadme } from '../support/team.ts';

const start = (world, options) => startSession('claude', world, options);

test('a turn gives its events in order, and confirms an input only once the model has answered', async () => {
  const world = await realWorld();
  const { model, events, send, next } = await start(world);
  const id = send('Go');
  const request = await model.next();
  await next('turn_started');
  expect(events).toHaveLength(1);

  request.answer(readReadme(world));
  await model.answer({ text: 'Done' });
  await next('turn_ended');
  const usage = events.filter(({ type }) => type === 'usage');
  expect(usage.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(220);
  expect(events.filter(({ type }) => type !== 'usage' && type !== 'context')).toEqual([
    { type: 'turn_started' },
    { type: 'conversation', id: request.conversation },
    { type: 'received', id },
    { type: 'tool_call', id: expect.any(String), name: 'Read', input: `${world.project}/README.md`, purpose: 'work' },
    { type: 'tool_result', id: expect.any(String), text: expect.stringContaining('A project.'), isError: false },
    { type: 'text', text: 'Done' },
    { type: 'turn_ended', result: { outcome: 'completed', text: 'Done' } },
  ]);
});

test('an interrupt ends the turn before it, and never the one after', async () => {
  const { model, session, events, send, next } = await start(await realWorld());
  model.follow(({ fresh }) => (fresh.includes('Second') ? { text: 'Done' } : new Promise(() => {})));
  session.interrupt();
  send('First');
  await until('the first request', () => model.requests.length > 0);
  session.interrupt();
  send('Second');

  expect((await next('turn_ended')).result).toEqual({ outcome: 'interrupted' });
  expect((await next('turn_ended')).result).toEqual({ outcome: 'completed', text: 'Done' });
  expect(events.filter(({ type }) => type === 'turn_started')).toHaveLength(2);
});

test('an approval names the exact command, and an answer reaches the model', async () => {
  const world = await realWorld();
  const { model, session, send, next } = await start(world);
  const command = `node -e "fs.writeFileSync('ran.txt', '')"`;
  send('Go');
  await model.answer(bash(command));
  const approval = await next('approval');
  expect(approval).toMatchObject({ tool: 'Bash', request: command });

  session.answer(approval.id, { allow: false, reason: 'Not today' });
  expect((await model.answer(bash(command))).fresh).toContain('Not today');
  expect(existsSync(join(world.project, 'ran.txt'))).toBe(false);
  session.answer((await next('approval')).id, { allow: true });
  await model.next();
  expect(existsSync(join(world.project, 'ran.txt'))).toBe(true);
});

test.each([
  ['auto', undefined, 'auto'],
  ['auto', 'claude-haiku-4-5', 'acceptEdits'],
  ['bypassPermissions', undefined, 'acceptEdits'],
])('under a lead in %s, a worker with the model %s runs in %s', async (leadMode, name, mode) => {
  const world = await realWorld();
  const hooks = [{ type: 'command', command: 'cat > hook-input.json' }];
  world.write('.claude/settings.json', { hooks: { PostToolUse: [{ hooks }] } });
  const { model, send } = await start(world, { leadMode, model: name });
  send('Go');
  await model.answer({ tool: 'Write', input: { file_path: join(world.project, 'new.txt'), content: 'x' } });
  await model.next();
  expect(JSON.parse(world.read('hook-input.json')).permission_mode).toBe(mode);
});

test('resuming a conversation that is gone fails the start with that cause', async () => {
  const started = start(await realWorld(), { conversation: randomUUID() });
  await expect(started).rejects.toMatchObject({ failure: { cause: 'conversation_gone' } });
});

test.each([
  ['login', { status: 401, type: 'authentication_error' }],
  ['usage_limit', { status: 400, message: 'Your credit balance is too low' }],
  ['model', { status: 404, type: 'not_found_error' }],
  ['context_full', { status: 400, message: 'prompt is too long: 1200000 tokens > 1000000 maximum' }],
  ['conversation_refused', { status: 413, type: 'request_too_large' }],
])('a turn fails with the cause %s', async (cause, failure) => {
  const world = await realWorld();
  const { model, send, next } = await start(world, { env: { ...world.env, CLAUDE_CODE_MAX_RETRIES: '2' } });
  model.follow(() => failure);
  const id = send('Go');
  expect(await next('received')).toMatchObject({ id });
  expect((await next('turn_ended')).result).toMatchObject({ outcome: 'failed', cause });
});

test("a subscription's usage limit tells when it ends", async () => {
  const world = await realWorld();
  const env = { ...world.env, ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'scripted-token' };
  const { model, send, next } = await start(world, { env });
  const reset = Math.floor(Date.now() / 1000) + 3600;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': String(reset),
  };
  model.follow(() => ({ status: 429, type: 'rate_limit_error', headers }));
  send('Go');
  expect((await next('turn_ended')).result).toMatchObject({ cause: 'usage_limit', resetsAt: reset * 1000 });
});

test.each([
  ['between turns', false],
  ["during a turn's last words", true],
])('a command that ends %s is counted until the turn that it starts', async (_, endsEarly) => {
  const world = await realWorld();
  const { model, events, send, next } = await start(world, { access: 'full' });
  send('Go');
  await model.answer(bash('until [ -e built ]; do sleep 0.1; done', { run_in_background: true }));
  const lastWords = await model.next();
  if (endsEarly) {
    const isBuilding = () => world.processes(/until \[ -e built/).length > 0;
    await until('the command to run', isBuilding);
    world.write('built', '');
    await until('the command to end', () => !isBuilding());
  }
  lastWords.answer({ text: 'The build runs' });
  await next('turn_ended');
  world.write('built', '');
  await model.answer({ text: 'The build is done' });
  await next('turn_ended');
  const outline = events.flatMap(({ type, commands }) => commands ?? (type.startsWith('turn_') ? type : []));
  expect(outline).toEqual(['turn_started', 1, 'turn_ended', 'turn_started', 0, 'turn_ended']);
});

test('a command that the model stops is not counted when the turn ends', async () => {
  const { model, events, send, next } = await start(await realWorld(), { access: 'full' });
  send('Go');
  await model.answer(bash('tail -f README.md', { run_in_background: true }));
  const request = await model.next();
  request.answer({ tool: 'TaskStop', input: { task_id: /ID: (\w+)/.exec(request.fresh)[1] } });
  await model.answer({ text: 'Stopped' });
  await next('turn_ended');
  const outline = events.flatMap(({ type, commands }) => commands ?? (type === 'turn_ended' ? type : []));
  expect(outline).toEqual([1, 0, 'turn_ended']);
});

test("a background subagent counts as a command, and its words are not the worker's", async () => {
  const world = await realWorld();
  world.write('.claude/agents/scout.md', '---\nname: scout\ndescription: Looks around\n---\nAGENT=scout');
  const { model, events, send, next } = await start(world);
  send('Go');
  const input = { description: 'Look', prompt: 'Look around', subagent_type: 'scout', run_in_background: true };
  await model.answer({ tool: 'Agent', input });
  await model.answer({ text: 'The scout is out' });
  expect(await next('background')).toMatchObject({ commands: 1 });
  expect((await next('turn_ended')).result.text).toBe('The scout is out');

  await world.model.agent('scout').answer({ text: 'Words of the scout' });
  await model.answer({ text: 'The scout is back' });
  expect(await next('background')).toMatchObject({ commands: 0 });
  expect((await next('turn_ended')).result.text).toBe('The scout is back');
  expect(events.filter(({ type }) => type === 'turn_started')).toHaveLength(2);
  expect(events).not.toContainEqual({ type: 'text', text: 'Words of the scout' });
});

test("an input that the user's hook blocks still ends its turn, with the hook's reason", async () => {
  const world = await realWorld();
  const hooks = [{ type: 'command', command: 'echo "Not on Fridays" >&2; exit 2' }];
  world.write('.claude/settings.json', { hooks: { UserPromptSubmit: [{ hooks }] } });
  const { send, next } = await start(world);
  const id = send('Go');
  expect(await next('received')).toMatchObject({ id });
  expect(JSON.stringify(await next('turn_ended'))).toContain('Not on Fridays');
});
