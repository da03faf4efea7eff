// A copy of teamd that has no SQLite for its Node. test/package compiles one for real.
import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { installWorld } from '../../support/install-world.ts';
import { compiledAddon, IS_OLD_NODE } from '../../support/sqlite.ts';
import { DIST, REPOSITORY } from '../../support/world.ts';

const WORKING = IS_OLD_NODE
  ? compiledAddon(join(REPOSITORY, 'node_modules/.teamd'))
  : join(DIST, `sqlite/prebuilds/${process.platform}-${process.arch}.node`);

function withoutSqlite(npm: string) {
  const world = installWorld({ config: {} });
  const program = world.copyPackage('copy', { withDependencies: false });
  world.dist = dirname(program);
  rmSync(join(world.dist, 'sqlite/prebuilds'), { recursive: true });
  world.allowPrograms('cp', 'mkdir');
  world.write(join(world.bin, 'npm'), `#!/bin/sh\n${npm}\n`, 0o755);
  return world;
}

test('install compiles SQLite, once', async () => {
  const world = withoutSqlite(`mkdir -p build/Release && cp '${WORKING}' build/Release/better_sqlite3.node`);
  expect(await world.teamd('install')).toMatchObject({ status: 0, stderr: expect.stringContaining('Compiling') });
  expect(await world.teamd('install')).toMatchObject({ status: 0, stderr: '' });
  expect(await world.teamd('start')).toMatchObject({ status: 0 });
});

test('a dry run compiles nothing', async () => {
  const world = withoutSqlite('exit 1');
  const { status, stderr } = await world.teamd('install', '--dry-run');
  expect([status, stderr]).toEqual([0, 'teamd: Would compile SQLite for this machine.\n']);
});

test('a Node that has no headers beside it asks for its own, and not for those of the Node on PATH', async () => {
  const world = withoutSqlite('echo "headers of $npm_config_target"; exit 1');
  const preload = join(world.root, 'moved.cjs');
  world.write(preload, `process.execPath = ${JSON.stringify(join(world.root, 'bare/bin/node'))};`);
  const { stderr } = await world.spawn(['build-sqlite'], { env: { NODE_OPTIONS: `--require "${preload}"` } }).ended;
  expect(stderr).toContain(`headers of ${process.versions.node}`);
});

test('a failed compile shows its output and what is needed, and nothing is installed', async () => {
  const world = withoutSqlite('echo "g++: not found" >&2; exit 1');
  const { status, stderr } = await world.teamd('install');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/g\+\+: not found\n.*Install npm, Python 3/)]);
  expect([world.servers, compiledAddon(world.paths.home)].filter(existsSync)).toEqual([]);
});
