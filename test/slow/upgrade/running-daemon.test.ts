import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installWorld } from '../../support/install-world.ts';
import { builtRelease } from '../../support/release.ts';
import { createTeam, readMail, script, testWorld, untilEnded } from '../../support/test-world.ts';

const release = builtRelease();

test.each([
  ['a command', (world) => world.call('team_list')],
  ['a relay', async (world) => (await world.mcpLead()).call('team_list')],
])('%s replaces a released daemon, which cannot prove itself, and its team goes on', async (_, use) => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead({ dist: release.dist }), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ gate: 'go' }, { say: 'the reply' })}` });
  await world.untilAtGate('ann');
  const released = world.daemonPid();
  expect(await world.status()).toMatchObject({ pid: released });

  await use(world);
  await untilEnded(released);
  world.openGate('go');
  expect(await readMail(lead)).toMatchObject([{ text: 'the reply' }]);
  const old = await world.spawn(['status'], { program: join(release.dist, 'teamd.cjs') }).ended;
  expect(old.stdout).toContain(`pid ${world.daemonPid()}`);
});

test('a teamd that has no SQLite yet leaves the released daemon at work, and can still stop it', async () => {
  const world = installWorld();
  const lead = await createTeam(await world.mcpLead({ dist: release.dist }), ['ann']);
  const released = world.daemonPid();
  const program = world.copyPackage('upgraded', { withDependencies: false });
  rmSync(join(program, '../sqlite/prebuilds'), { recursive: true });
  const teamd = (...words) => world.spawn(words, { program }).ended;

  for (const words of [['call', 'team_list'], ['restart']])
    expect(await teamd(...words)).toMatchObject({ status: 1, stderr: expect.stringContaining('build-sqlite') });
  await lead.call('send_message', { text: `@ann ${script({ say: 'the reply' })}` });
  expect(await readMail(lead)).toMatchObject([{ text: 'the reply' }]);
  expect(world.daemonPid()).toBe(released);

  expect(await teamd('stop')).toMatchObject({ status: 0, stdout: expect.stringContaining('has stopped') });
  await untilEnded(released);
});
