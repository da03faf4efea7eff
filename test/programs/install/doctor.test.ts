import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectFindings, installed } from '../../support/doctor.ts';
import { installWorld } from '../../support/install-world.ts';

test('before an install it says to install, and makes nothing', async () => {
  const world = installWorld();
  const { status, stdout } = await world.teamd('doctor');
  expect(stdout).toMatch(/FAILED +lead claude +teamd is not installed.*\n +Fix: Run `teamd install claude`/);
  expect([status, world.homeEntries()]).toEqual([1, []]);
});

test.each([[[]], [['--project']], [['--trust']]])(
  'after install %j all passes, and no daemon starts',
  async (flags) => {
    const world = await installed(...flags);
    const { status, stdout } = await world.teamd('doctor');
    for (const name of ['node', 'home', 'sqlite', 'store', 'socket', 'settings', 'worker claude-code', 'lead claude']) {
      expect(stdout).toMatch(new RegExp(`^ok +${name} `, 'm'));
    }
    expect(stdout).toContain('All checks passed.');
    expect([status, existsSync(world.paths.store), (await world.status()).running]).toEqual([0, false, false]);
  },
);

test('names missing entries', async () => {
  const world = await installed('--project');
  world.editJson(world.projectSettings, ({ hooks }) => delete hooks.Stop);
  rmSync(world.projectServers);
  await expectFindings(world, [/^failed .*lacks mcpServers\.teamd/, /lacks hooks\.Stop: waiter\..*claude --project/]);
});
