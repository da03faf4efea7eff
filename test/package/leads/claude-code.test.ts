// The installed copies under the real Claude Code.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realWorld } from '../../real/support/real-world.ts';
import { bodiesIn, ledTeam, send } from '../../real/support/team.ts';
import { seedSqlite } from '../../support/sqlite.ts';
import { LASTING } from '../support/installs.ts';

test.each(LASTING)("installed from %s, a worker's message wakes the idle lead", async (_, { bin, folder }) => {
  const world = await realWorld();
  world.dist = join(folder, 'dist');
  seedSqlite(join(world.home, '.teamd'));
  await world.run(join(bin, 'teamd'), ['install', 'claude', '--trust']);
  const { lead, jobs } = await ledTeam(['alice'], world);

  jobs.alice.answer(send('@lead Done'));
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['@lead Done']);
  expect(JSON.parse(world.read(join(world.home, '.teamd/daemon.json'))).bundle).toBe(join(world.dist, 'daemon.cjs'));
  // It runs a command in the sandbox, whose helper programs must have come through the install.
  const { checks } = JSON.parse(await world.teamd('doctor', '--json'));
  expect(checks).toContainEqual({ name: 'sandbox', status: 'ok', detail: 'Commands and gates run in it' });
  // Whether other vendors' CLIs are there, and answer in time, says nothing about this install.
  const own = checks.filter(({ name }) => !/^worker (?!claude-code)/.test(name));
  expect(own.filter(({ status }) => status !== 'ok')).toEqual([]);
});

test.each(LASTING)('installed from %s, the folder is a plugin whose server connects', async (_, { folder }) => {
  const world = await realWorld();
  const claude = async (...words) => (await world.run('claude', words)).stdout;
  await claude('plugin', 'validate', '--strict', folder);
  await claude('plugin', 'install', 'teamd', '--marketplace', folder);
  expect(await claude('mcp', 'list')).toMatch(/plugin:teamd:teamd: .*Connected/);
});
