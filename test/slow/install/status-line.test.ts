import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installWorld, readJson, readText } from '../../support/install-world.ts';

const OFFER = 'add --status-line';

test('an install offers the status line once, and adds it only when told to', async () => {
  const world = installWorld();
  expect((await world.teamd('install', 'claude')).stdout).toContain(OFFER);
  expect(readJson(world.settings).statusLine).toBeUndefined();
  expect((await world.teamd('install', 'claude')).stdout).not.toContain(OFFER);
  await world.teamd('uninstall');
  expect((await world.teamd('install', 'claude', '--no-status-line')).stdout).not.toContain(OFFER);
  expect(await world.teamd('install', 'codex', '--status-line')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('teamd install claude --status-line'),
  });
});

test('it runs with no PATH and no variable, follows a move of teamd, and goes with the uninstall', async () => {
  const world = installWorld({ name: "é it's" });
  await world.call('team_create', { name: 'shop' });
  const program = world.copyPackage('my $teamd');
  await world.spawn(['install', 'claude', '--status-line'], { program }).ended;
  const { statusLine } = readJson(world.settings);
  expect(statusLine).toMatchObject({ type: 'command', refreshInterval: 5 });
  const env = { HOME: join(world.root, 'elsewhere') };
  const line = execFileSync('/bin/sh', ['-c', statusLine.command], { cwd: world.project, env, encoding: 'utf8' });
  expect(line).toBe('teamd shop: no workers\n');

  world.editJson(world.settings, (settings) => Object.assign(settings.statusLine, { padding: 2 }));
  expect((await world.teamd('install', 'claude')).stdout).toContain('~ statusLine');
  expect(readJson(world.settings).statusLine).toMatchObject({ padding: 2, command: expect.not.stringContaining('my') });
  await world.teamd('uninstall');
  expect(world.homeEntries()).not.toContain('.claude');
});

test.each(['~/bin/line.sh', 'teamd status --line', 'git branch; /usr/bin/node /opt/dist/teamd.cjs status --line'])(
  "the person's own status line stays: %s",
  async (command) => {
    const world = installWorld();
    world.writeJson(world.settings, { statusLine: { type: 'command', command } });
    const before = readText(world.settings);
    expect(await world.teamd('install', 'claude', '--status-line')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Call `teamd status --line` from its script'),
    });
    expect(readText(world.settings)).toBe(before);
    expect((await world.teamd('install', 'claude', '--project')).stdout).not.toContain(OFFER);
    expect((await world.teamd('install', 'claude')).stdout).not.toContain(OFFER);
    await world.teamd('uninstall');
    expect(readText(world.settings)).toBe(before);
  },
);
