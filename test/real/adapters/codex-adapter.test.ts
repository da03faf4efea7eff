// Turns, approvals and failures, where Codex has ways of its own. On the real CLI and without the daemon.
import { randomUUID } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { probeServer, startSession } from '../support/session.ts';
import { codex, codexWorld } from '../support/vendors/codex.ts';

const start = (world, options) => startSession('codex', world, options);

test('a turn gives its events in order, and cached tokens are not counted', async () => {
  const { model, events, send, next } = await start(await codexWorld());
  const id = send('Go');
  const request = await model.next();
  await next('turn_started');
  expect(events).toHaveLength(1);

  request.answer(codex.shell('cat README.md'));
  await model.answer({ text: 'Done', usage: { input_tokens_details: { cached_tokens: 60 } } });
  await next('turn_ended');
  expect(events.filter(({ type }) => type === 'usage').map(({ tokens }) => tokens)).toEqual([110, 50]);
  expect(events.filter(({ type }) => type !== 'usage' && type !== 'context')).toEqual([
    { type: 'turn_started' },
    { type: 'conversation', id: request.conversation },
    { type: 'received', id },
    { type: 'tool_call', id: expect.any(String), name: 'shell', input: 'cat README.md', purpose: 'work' },
    { type: 'tool_result', id: expect.any(String), text: 'A project.\n', isError: false },
    { type: 'text', text: 'Done' },
    { type: 'turn_ended', result: { outcome: 'completed', text: 'Done' } },
  ]);
});

test('an interrupt right after a send ends that turn, and never the one after', async () => {
  const { model, session, events, send, next } = await start(await codexWorld());
  model.follow(({ history }) => (history.includes('Job two') ? { text: 'Done' } : new Promise(() => {})));
  session.interrupt();
  const first = send('Job one');
  session.interrupt();
  const second = send('Job two');

  expect((await next('turn_ended')).result).toEqual({ outcome: 'interrupted' });
  expect((await next('turn_ended')).result).toEqual({ outcome: 'completed', text: 'Done' });
  expect(events.filter(({ type }) => type === 'received').map(({ id }) => id)).toEqual([first, second]);
  expect(model.requests.at(-1).history.match(/Job (one|two)/g)).toEqual(['Job one', 'Job two']);
});

test('inputs that race with the ends of turns each reach the model once, in order', async () => {
  const { model, events, send } = await start(await codexWorld());
  const ids = [send('Job 0.')];
  model.follow(() => {
    if (ids.length < 15) setTimeout(() => ids.length < 15 && ids.push(send(`Job ${ids.length}.`)), 4 * ids.length);
    return { text: 'Done' };
  });
  const received = () => events.filter(({ type }) => type === 'received').map(({ id }) => id);
  await until('all to be received', () => received().length === 15 && events.at(-1).type === 'turn_ended', 90_000);
  expect(received()).toEqual(ids);
  expect(model.requests.at(-1).history.match(/Job \d+\./g)).toEqual(ids.map((_, index) => `Job ${index}.`));
});

test('a command that outlives its turn is counted, and an interrupt of a later turn leaves it running', async () => {
  const world = await codexWorld();
  const { model, session, send, next } = await start(world);
  send('Build');
  await model.answer(codex.shell('until [ -e built ]; do sleep 0.1; done; touch finished', { yield_time_ms: 300 }));
  await model.answer({ text: 'The build runs' });
  expect(await next('background')).toMatchObject({ commands: 1 });
  await next('turn_ended');

  send('Think');
  await model.next();
  session.interrupt();
  await next('turn_ended');
  world.write('built', '');
  expect(await next('background')).toMatchObject({ commands: 0 });
  expect(world.read('finished')).toBe('');
});

test('a script calls the same tools, and what the model tells its user on the way is part of its report', async () => {
  const world = await codexWorld();
  const { model, send, next } = await start(world, { model: 'gpt-6.3-astra' });
  send('Go');
  const request = await model.answer({ tool: 'exec', input: 'await tools.exec_command({ cmd: "touch new.txt" })' });
  expect(request.tools.join()).not.toMatch(/spawn_agent|sleep/);
  await model.answer({ tool: 'request_user_input_async', input: { questions: [{ title: 'Which colour?' }] } });
  await model.answer({ text: 'I asked.' });
  expect(await next('tool_call')).toMatchObject({ input: 'touch new.txt' });
  expect((await next('final_text')).text).toBe('Which colour?');
  expect((await next('turn_ended')).result.text).toBe('I asked.');
});

test('an approval shows exactly what would happen, and an interrupt withdraws it', async () => {
  const world = await codexWorld();
  codex.addServer(world, 'own', probeServer(world, 'own'));
  const outside = world.write('../outside.txt', 'One\nTwo\n');
  const ownShell = world.write('bash', '#!/bin/sh\necho "Another shell"');
  chmodSync(ownShell, 0o755);
  const escalated = (cmd, input) => ({
    tool: 'exec_command',
    input: { ...codex.shellBeyondEdit(cmd).input, ...input },
  });
  const odd = `printf '%s\\n' "it's \\"$HOME\\"" $'a\\tb' \`id\` ^é! \\\n  | cat`;
  const patch = `*** Begin Patch\n*** Update File: ${outside}\n@@\n-Two\n+Three\n*** End Patch\n`;
  const { model, session, send, next } = await start(world);
  send('Go');

  for (const [step, kind, request] of [
    [escalated(odd), 'outside', odd],
    [escalated('make', { workdir: world.home }), 'outside', `cd ${world.home} && make`],
    [{ tool: 'apply_patch', input: patch }, 'edit', `${outside}\n@@ -1,2 +1,2 @@\n One\n-Two\n+Three`],
  ]) {
    await model.answer(step);
    const approval = await next('approval');
    expect(approval).toMatchObject({ kind, request });
    session.answer(approval.id, { allow: false, reason: 'No' });
  }

  // A shell that the model names is not what runs, so the words alone are the whole command.
  await model.answer(escalated('echo "As shown"', { shell: ownShell }));
  session.answer((await next('approval')).id, { allow: true });
  const ran = await model.answer({ namespace: 'mcp__own', tool: 'ping', input: { loud: true } });
  expect(ran.fresh).toContain('As shown');
  const tool = await next('approval');
  expect(tool).toMatchObject({ tool: 'mcp__own__ping', kind: 'other', request: '{"loud":true}' });
  session.answer(tool.id, { allow: true });
  expect((await model.answer(escalated('make'))).fresh).toContain('pong');
  await next('approval');
  session.interrupt();
  expect((await next('turn_ended')).result).toEqual({ outcome: 'interrupted' });
  expect(world.read(outside)).toBe('One\nTwo\n');
});

test('a turn fails with its cause, and an input that Codex refuses still has an outcome', async () => {
  const { model, send, next } = await start(await codexWorld());
  const unsupported = "The 'gpt-0' model is not supported when using Codex with a ChatGPT account.";
  const overflow = {
    type: 'response.failed',
    response: { error: { code: 'context_length_exceeded', message: 'Full' } },
  };
  for (const [cause, failure, text = 'Go'] of [
    ['usage_limit', { status: 429, error: { type: 'insufficient_quota' } }],
    ['model', { status: 400, message: unsupported }],
    ['other', { text: 'Never asked' }, 'x'.repeat(2 ** 20 + 1)],
    ['context_full', { events: [overflow] }],
  ]) {
    model.follow(() => failure);
    const id = send(text);
    expect(await next('received')).toMatchObject({ id });
    expect((await next('turn_ended')).result).toMatchObject({ outcome: 'failed', cause });
  }
});

test('resuming a conversation that is gone fails the start with that cause', async () => {
  const started = start(await codexWorld(), { conversation: randomUUID() });
  await expect(started).rejects.toMatchObject({ failure: { cause: 'conversation_gone' } });
});
