// Requests through the built relay, to a client that declares elicitation.
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { McpClient } from '../../fakes/mcp-client.mjs';
import { createTeam, readMail, script, testWorld, until } from '../../support/test-world.ts';
import { signIn } from '../../support/web.ts';

test('a dialog shows the request, closes at an answer elsewhere, and allows a prefix until that is withdrawn', async () => {
  const world = testWorld();
  const args = [join(world.dist, 'relay.cjs')];
  const lead = new McpClient({ command: process.execPath, args, cwd: world.project, env: world.env });
  world.track(lead.pid);
  await lead.initialize('plain-client', { elicitation: {} });
  await createTeam(lead, ['ann']);
  const nth = (method, index) =>
    until(`${method} ${index}`, () => lead.notifications.filter((one) => one.method === method)[index]);
  const long = `echo ${'x'.repeat(100_000)} the end`;
  const commands = ['rm \u200b\x07x', long, 'npm test a', 'npm test b', 'make'];
  await lead.call('send_message', {
    text: `@ann ${script(...commands.map((approval) => ({ approval })), { say: 'done' })}`,
  });

  const first = await nth('elicitation/create', 0);
  expect(first.params.message).toBe('ann asks to run a command (m2):\nrm \\u{200b}\\u0007x');
  await world.teamd('deny', 'm2');
  expect((await nth('notifications/cancelled', 0)).params.requestId).toBe(first.id);

  const second = await nth('elicitation/create', 1);
  expect(second.params.requestedSchema.properties.your_answer.enum).toEqual(['Decide later', 'Deny']);
  expect((await world.teamd('approve')).stdout).toContain(`m3: ann of t asks to run a command\n    ${long}\n`);
  lead.respond(second.id, { action: 'accept', content: { your_answer: 'Allow once' } });
  await until('the request to be put off', async () => (await world.ask('why', { id: 'm3' })).recipients.length > 0);
  await world.teamd('deny', 'm3');

  const content = { your_answer: 'Always allow: npm test *' };
  lead.respond((await nth('elicitation/create', 2)).id, { action: 'accept', content });
  lead.respond((await nth('elicitation/create', 3)).id, { action: 'decline' });
  expect(await readMail(lead)).toMatchObject([{ text: 'done' }]);
  expect(world.journal('approval').map(({ behavior }) => behavior)).toEqual(['deny', 'deny', 'allow', 'allow', 'deny']);

  const [, id] = /^(\w+) +project +run a command +"npm test" …\n$/.exec((await world.teamd('allowed')).stdout);
  await world.teamd('allowed', '--withdraw', id);
  expect((await world.teamd('allowed')).stdout).toContain('Nothing is allowed');
});

test('under `claude -p` a request is denied at once, unless the page is open', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead({ headless: true }), ['ann']);
  const ask = (approval) => lead.call('send_message', { text: `@ann ${script({ approval }, { say: 'done' })}` });
  await ask('make one');
  expect(await world.untilJournal('approval', 'ann')).toMatchObject({ behavior: 'deny' });
  await world.untilEvent('turn.ended');

  const { origin, headers: pass, post } = await signIn(world);
  const upgrade = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-version': 13 };
  const headers = { ...upgrade, 'sec-websocket-key': btoa('sixteen bytes...'), origin, ...pass };
  const [, page] = await once(request(`${origin}/api/changes`, { headers }).end(), 'upgrade');
  onTestFinished(() => page.destroy());
  await ask('make two');
  const { data } = await world.untilEvent('approval.asked', {}, 2);
  await post('decide', { id: data.id, allow: true });
  expect(await world.untilJournal('approval', 'ann', 2)).toMatchObject({ behavior: 'allow' });
});

test("a Claude Code with no dialogs is made to ask about the lead's answer, unless it bypasses permissions", async () => {
  const lead = await testWorld().claudeLead();
  const before = (mode) =>
    lead.callRelayHook('PreToolUse', { tool_name: 'mcp__teamd__approval_answer', permission_mode: mode });
  expect(await before('auto')).toMatchObject({ hookSpecificOutput: { permissionDecision: 'ask' } });
  expect(await before('bypassPermissions')).toEqual({});
});
