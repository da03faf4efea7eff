import { join } from 'node:path';
import { expect, test } from 'vitest';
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
