// Claude Code offers the MCP protocol of 2026-07-28 first, in which no dialog could open in an idle lead.
import { join } from 'node:path';
import { parseObject } from '@teamd/shared/wire/lines';
import { expect, test } from 'vitest';
import { bodiesIn, installedWorld, ledTeam, readReadme, startThinking, tellLead } from '../support/team.ts';

/** Copies what the lead's relay writes to a file, and returns the way to read its messages. */
function recordRelay(world) {
  const [settingsPath, record] = [join(world.home, '.claude.json'), join(world.root, 'relay-output')];
  const settings = JSON.parse(world.read(settingsPath));
  const { command, args } = settings.mcpServers.teamd;
  // With `exec`, Claude Code stays the relay's parent.
  const script = 'exec "$@" > >(tee -a "$0")';
  Object.assign(settings.mcpServers.teamd, { command: 'bash', args: ['-c', script, record, command, ...args] });
  world.write(settingsPath, settings);
  return () => world.read(record).split('\n').map(parseObject);
}

test("Claude Code's newer MCP client falls back to the protocol of 2025, where hooks bring mail and its headline", async () => {
  const world = await installedWorld();
  Object.assign(world.env, { MCP_SDK_GENERATION: 'v2', MCP_PROTOCOL_NEGOTIATION: 'auto' });
  const written = recordRelay(world);
  const { lead, jobs } = await ledTeam(['alice'], world);
  expect(written().slice(0, 2)).toMatchObject([
    { error: { code: -32601 } },
    { result: { protocolVersion: '2025-11-25' } },
  ]);

  const request = await startThinking(world, lead);
  const { next } = await tellLead(world, 'alice', jobs.alice, 'Half done');
  const stepped = await lead.step(request, readReadme(world));
  expect(bodiesIn(stepped.fresh)).toEqual(['Half done']);
  await lead.endTurn(stepped);

  next.answer(readReadme(world));
  await world.model.agent('alice').answer({ text: 'The report' });
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
  expect(lead.terminal.screen()).toContain('alice: The report');
});
