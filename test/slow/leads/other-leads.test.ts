// Leads other than Claude Code, played through the relay and the hook as their CLIs call them.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { McpClient } from '../../fakes/mcp-client.mjs';
import { createTeam, mailIn, readMail, testWorld, until } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

async function relayFor(world, clientName) {
  const relay = new McpClient({
    command: process.execPath,
    args: [join(DIST, 'relay.cjs')],
    cwd: world.project,
    env: world.env,
  });
  world.track(relay.pid);
  await relay.initialize(clientName);
  return relay;
}

const textsIn = (output) => mailIn(output.hookSpecificOutput?.additionalContext ?? '').map(({ text }) => text);
const say = (world, text) => world.ask('send_message', { text, mentions: ['lead'] });

/** With no transcript it is headless, so nothing tries to wake it. */
async function codexLead(world, threadId) {
  const relay = await relayFor(world, 'codex-mcp-client');
  const call = async (name, args = {}, thread = threadId) => {
    const { content, isError } = await relay.request('tools/call', {
      name,
      arguments: args,
      _meta: { threadId: thread },
    });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  };
  return { call, hook: (event) => call('hook', { hook_event_name: event }), close: () => relay.close() };
}

/** The test's own process stands for Gemini CLI, as the parent of the relay and of the hooks. */
async function geminiLead(world) {
  const hook = async (event, fields = {}) => {
    const input = JSON.stringify({ hook_event_name: event, session_id: 's1', cwd: world.project, ...fields });
    const { stdout } = await world.spawn(['gemini-cli'], { program: join(DIST, 'hook.cjs'), input }).ended;
    return JSON.parse(stdout || '{}');
  };
  return Object.assign(await relayFor(world, 'gemini-cli-mcp-client'), { hook });
}

test('a client with no push is told to wait, and its other results say when mail is waiting', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  expect((await lead.call('worker_list')).hint).toBeUndefined();
  expect((await lead.call('send_message', { text: '@alice Hello' })).hint).toMatch(/Nothing is pushed.*inbox_read/);
  await world.untilEvent('message.stored', { from: 'alice' });
  await until('the hint', async () => (await lead.call('worker_list')).hint);
  for (const tool of ['worker_list', 'team_list', 'task_list']) {
    expect((await lead.call(tool)).hint).toContain('You have 1 unread message: call inbox_read');
  }
  await readMail(lead);
  expect((await lead.call('worker_list')).hint).toBeUndefined();
});

test('a client whose hooks do not run is told of waiting mail too, and one whose hooks run is not', async () => {
  const world = testWorld();
  const lead = await createTeam(await codexLead(world, 'one'));
  await say(world, 'First');
  expect((await lead.call('worker_list')).hint).toContain('1 unread message');
  expect(textsIn(await lead.hook('PostToolUse'))).toEqual(['First']);
  await say(world, 'Second');
  expect((await lead.call('worker_list')).hint).toBeUndefined();
});

test("a team goes from one vendor's lead to another's, with its worker and its waiting mail", async () => {
  const world = testWorld();
  const claude = await createTeam(await world.claudeLead(), ['alice']);
  await claude.exit();
  await say(world, 'For whoever leads');

  const codex = await codexLead(world, 'one');
  const { hookSpecificOutput } = await codex.hook('SessionStart');
  expect(hookSpecificOutput.additionalContext).toContain('a team with no lead: "t"');
  expect(await codex.call('team_create', { name: 't' })).toMatchObject({
    resumed: true,
    hint: expect.stringContaining('alice'),
  });
  expect(textsIn(await codex.hook('PostToolUse'))).toEqual(['For whoever leads']);
  await codex.hook('Stop');
  await say(world, 'Not yet read');

  const gemini = await geminiLead(world);
  await expect(gemini.call('team_create', { name: 't' })).rejects.toThrow('take_over');
  await gemini.call('team_create', { name: 't', take_over: true });
  expect(textsIn(await gemini.hook('AfterTool'))).toEqual(['Not yet read']);
  expect(textsIn(await codex.hook('UserPromptSubmit'))).toEqual([
    expect.stringContaining('Another lead has taken over'),
  ]);
  await expect(codex.call('worker_list', { team: 't' })).rejects.toThrow('You do not lead');

  const plain = await world.mcpLead();
  await gemini.hook('AfterAgent');
  await plain.call('team_create', { name: 't', take_over: true });
  await plain.call('send_message', { text: '@alice Hello' });
  expect(await readMail(plain)).toMatchObject([{ from: 'alice' }]);
});

test("a Codex relay serves one thread, and a resumed thread's new relay gets its team back", async () => {
  const world = testWorld();
  const lead = await createTeam(await codexLead(world, 'one'));
  await say(world, 'Kept');
  await expect(lead.call('inbox_read', {}, 'two')).rejects.toThrow('another conversation');
  await lead.close();
  expect(await (await codexLead(world, 'two')).hook('UserPromptSubmit')).toEqual({});
  const resumed = await codexLead(world, 'one');
  expect((await resumed.hook('SessionStart')).hookSpecificOutput.additionalContext).toContain('You lead the team "t"');
  expect(textsIn(await resumed.hook('UserPromptSubmit'))).toEqual(['Kept']);
});

test('a wait of Gemini CLI, which hides a cancellation, takes no mail', async () => {
  const world = testWorld();
  const lead = await createTeam(await geminiLead(world));
  const abandoned = lead.call('inbox_read', { wait_seconds: 50, auto_ack: true });
  // Calls are served in order, so the wait has begun.
  await lead.call('team_list');
  await say(world, 'Not lost');
  expect(await abandoned).toMatchObject({ messages: [], hint: expect.stringContaining('Mail has arrived') });
  expect(await readMail(lead)).toMatchObject([{ text: 'Not lost' }]);
});

test("Gemini CLI's subagent gets none of the lead's mail", async () => {
  const world = testWorld();
  const lead = await createTeam(await geminiLead(world));
  await lead.hook('BeforeTool', { tool_name: 'invoke_agent' });
  await say(world, 'For the lead');
  expect(await lead.hook('AfterTool', { tool_name: 'read_file' })).toEqual({});
  await expect(lead.call('inbox_read')).rejects.toThrow('not for a subagent');
  expect(textsIn(await lead.hook('AfterTool', { tool_name: 'invoke_agent' }))).toEqual(['For the lead']);
});

test("the end of Gemini CLI's turn is put off only for mail, and only once if no prompt takes it", async () => {
  const world = testWorld();
  const lead = await createTeam(await geminiLead(world));
  expect(await lead.hook('AfterAgent')).toEqual({});
  await say(world, 'Late');
  expect(await lead.hook('AfterAgent')).toMatchObject({
    decision: 'deny',
    reason: expect.not.stringContaining('Late'),
  });
  expect(await lead.hook('AfterAgent')).toEqual({});
  expect(textsIn(await lead.hook('BeforeAgent'))).toEqual(['Late']);
});
