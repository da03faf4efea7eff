import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { createTeam, readMail, testWorld, untilEnded } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

const TOOLS = [
  'team_create',
  'team_list',
  'team_delete',
  'worker_add',
  'worker_list',
  'worker_remove',
  'send_message',
  'inbox_read',
];

test("`teamd relay` serves the SDK's client, and starts the daemon only at the first call", async () => {
  const world = testWorld();
  const client = new Client({ name: 'sdk', version: '1.0.0' });
  const args = [join(DIST, 'teamd.cjs'), 'relay'];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: world.project, env: world.env }),
  );
  onTestFinished(() => client.close());

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(expect.arrayContaining(TOOLS));
  for (const lesson of [/self-contained/, /end your turn/i, /never poll/i, /no acknowledgements/]) {
    expect(client.getInstructions()).toMatch(lesson);
  }
  expect(existsSync(world.paths.home)).toBe(false);

  expect(await client.callTool({ name: 'team_list' })).toEqual({ content: [{ type: 'text', text: '{"teams":[]}' }] });
  expect((await world.status()).running).toBe(true);
});

test('it writes only MCP to stdout, passes over junk, and exits when stdin ends', async () => {
  const world = testWorld();
  const request = (id, method) => JSON.stringify({ jsonrpc: '2.0', id, method });
  const input = ['junk', '{}', request(1, 'server/discover'), request(2, 'ping'), request(3, 'tools/call'), ''].join(
    '\n',
  );
  const { status, stdout } = await world.spawn(['relay'], { input }).ended;
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 1, error: { code: -32601 } },
    { id: 2, result: {} },
    { id: 3, error: { message: expect.stringContaining('params') } },
  ]);
});

test('it exits when stdin ends during a call', async () => {
  const lead = await createTeam(await testWorld().mcpLead());
  const waiting = lead.call('inbox_read', { wait_seconds: 50 }).catch((error) => error.message);
  await lead.call('team_list');
  expect(await lead.close()).toBe(0);
  expect(await waiting).toBe('The MCP server ended.');
});

test('a cancelled wait takes no mail', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  const cancel = new AbortController();
  const waiting = lead.call('inbox_read', { wait_seconds: 50, auto_ack: true }, cancel.signal);
  await lead.call('team_list');
  cancel.abort();
  await expect(waiting).rejects.toThrow('cancelled');
  await lead.call('team_list');

  await world.ask('send_message', { text: '@lead hello' });
  expect(await world.events('mail.handed')).toEqual([]);
  expect(await readMail(lead)).toMatchObject([{ from: 'user', text: '@lead hello' }]);
});

test('a call that is open when the daemon dies is answered by the next daemon', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead());
  const mail = readMail(lead);
  await lead.call('team_list');
  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);

  await world.untilEvent('daemon.started', {}, 2);
  await world.ask('send_message', { text: '@lead still there?' });
  expect(await mail).toMatchObject([{ text: '@lead still there?' }]);
});
