// Claude Code as an editor's extension runs it: over stream-json, until its stdin closes.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { bodiesIn, createTeam, installedWorld, untilWaiting } from '../support/team.ts';

async function editorLead() {
  const world = await installedWorld();
  const log = join(world.root, 'debug');
  const flags = ['--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json', '--debug-file', log];
  const env = { ...world.env, CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' };
  const cli = world.run('claude', flags, { stdin: 'pipe', env, reject: false });
  let output = '';
  cli.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const write = (message) => cli.stdin.write(`${JSON.stringify(message)}\n`);
  const printed = (text) => until(text, () => output.includes(text));
  const model = world.model.agent('lead');
  write({ type: 'user', message: { role: 'user', content: 'Start a team' } });
  await model.answer(createTeam());
  await model.answer({ text: 'Started.' });
  await printed('"type":"result"');
  await untilWaiting(world, cli);
  return { world, cli, model, write, printed, log };
}

test('when its stdin closes, the waiter ends by itself, so Claude Code need not wait for it and kill it', async () => {
  const { world, cli, log } = await editorLead();
  cli.stdin.end();
  expect((await cli).exitCode).toBe(0);
  expect(world.read(log)).not.toMatch(/Hook .* error/);
  expect((await world.status()).teams).toMatchObject([{ name: 'crew' }]);
});

test('after a reconnect of the server and one more turn, mail wakes it', async () => {
  const { world, model, write, printed } = await editorLead();
  write({ type: 'control_request', request_id: 'again', request: { subtype: 'mcp_reconnect', serverName: 'teamd' } });
  await printed('"request_id":"again"');
  write({ type: 'user', message: { role: 'user', content: 'Look' } });
  await model.answer({ team: 'team_list' });
  await model.answer({ text: 'Looked.' });
  await printed('"result":"Looked."');
  await world.teamd('send', 'user', 'lead', 'Still there?');
  expect(bodiesIn((await model.next()).fresh)).toEqual(['Still there?']);
});

test('with the server disabled, mail wakes it again after one more turn', async () => {
  const { world, cli, model, write, printed } = await editorLead();
  const request = { subtype: 'mcp_toggle', serverName: 'teamd', enabled: false };
  write({ type: 'control_request', request_id: 'off', request });
  await printed('"request_id":"off"');
  await until('the waiter to end', () => world.processes(/hook\.cjs/).length === 0);
  write({ type: 'user', message: { role: 'user', content: 'Look' } });
  await model.answer({ text: 'Looked.' });
  await printed('"result":"Looked."');
  await untilWaiting(world, cli);
  await world.teamd('send', 'user', 'lead', 'Still there?');
  expect(bodiesIn((await model.next()).fresh)).toEqual(['Still there?']);
});
