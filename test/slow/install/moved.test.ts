// teamd or its Node goes away under an install, or was never in a lasting place.
import { renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nodePath } from '@teamd/shared/installation';
import { expect, test } from 'vitest';
import { installWorld } from '../../support/install-world.ts';
import { createTeam, readMail, testWorld, untilEnded } from '../../support/test-world.ts';

test.each([
  [
    '.npm/_npx/0a1b',
    'git+ssh://git@example.com/teamd.git',
    '--install-links --allow-git=all git+ssh://git@example.com/teamd.git',
  ],
  ['.npm/_npx/0a1b', 'file:../../../my teamd.tgz', '"ROOT/my teamd.tgz"'],
  ['.cache/pnpm/dlx/0a1b/19c-2f', '1.2.3', 'teamd@1.2.3'],
  ['bunx-501-teamd@latest', undefined, 'TARBALL'],
])('install refuses to run from %s, and names the install of %s', async (cache, source, named) => {
  const world = installWorld();
  const program = world.copyPackage(`${cache}/node_modules/teamd`);
  if (source) world.writeJson(join(world.root, cache, 'package.json'), { dependencies: { teamd: source } });
  const { status, stderr } = await world.spawn(['install', 'claude'], { program }).ended;
  expect(stderr).toContain(`\`npm install --global ${named.replace('ROOT', world.root)}\``);
  expect([status, world.homeEntries()]).toEqual([1, []]);
});

test.each([
  ['homebrew/Cellar/node/24.1.0/bin/node', 'homebrew/opt/node/bin/node'],
  ['homebrew/Cellar/node@20/20.9.0_1/bin/node', 'homebrew/opt/node@20/bin/node'],
  ['snap/node/1042/bin/node', 'snap/node/current/bin/node'],
])('%s is named by the link that outlasts an upgrade, if there is one', (versioned, link) => {
  const world = testWorld();
  const node = join(world.root, versioned);
  expect(nodePath(node)).toBe(node);
  world.write(join(world.root, link), '');
  expect(nodePath(node)).toBe(join(world.root, link));
});

test('a daemon whose files have moved says so, and gives way to the moved copy with its team', async () => {
  const world = installWorld();
  const old = dirname(world.copyPackage('old'));
  const lead = await createTeam(await world.mcpLead({ dist: old }));
  const stranded = world.daemonPid();
  renameSync(dirname(old), join(world.root, 'new'));

  await expect(lead.call('worker_add', { name: 'ann' })).rejects.toThrow(/old.*no longer exists. Run `teamd install`/);
  await world.spawn(['start'], { program: join(world.root, 'new/dist/teamd.cjs') }).ended;
  await untilEnded(stranded);
  await lead.call('worker_add', { name: 'ann', task: 'hello', on_existing: 'overwrite' });
  expect(await readMail(lead)).toMatchObject([{ from: 'ann' }]);
});

test('a relay whose files are gone gives the fix when it has to start the daemon', async () => {
  const world = installWorld();
  const dist = dirname(world.copyPackage('old'));
  const lead = await world.mcpLead({ dist });
  rmSync(dist, { recursive: true });
  await expect(lead.call('team_list', {})).rejects.toThrow(/no longer exists. Run `teamd install`/);
});
