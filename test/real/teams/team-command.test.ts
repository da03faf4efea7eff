import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexWorld } from '../support/vendors/codex.ts';

test('Codex shows its model the team skill only when the person calls it', async () => {
  const world = await codexWorld();
  await world.teamd('setup', 'codex');
  const model = world.model.agent('lead');
  model.follow(() => ({ text: 'Done.' }));
  const shownFor = async (prompt) => {
    await world.run('codex', ['exec', prompt]);
    return JSON.stringify(model.requests.at(-1).body);
  };
  expect(await shownFor('$team coder pat')).toMatch(/\$team coder pat.*Call the teamd MCP tool `team_join`/);
  expect(await shownFor('Hello')).not.toContain('team/SKILL.md');
  rmSync(join(world.home, '.codex/skills/team/agents/openai.yaml'));
  expect(await shownFor('Hello')).toContain('team/SKILL.md');
});
