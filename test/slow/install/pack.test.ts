// What `npm pack` does to the clone. test/package installs the tarball.
import { cpSync, existsSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { installWorld, readJson, readText } from '../../support/install-world.ts';
import { DIST, REPOSITORY } from '../../support/world.ts';

test('a pack keeps the programs in place, and one that was cut short leaves a clone that builds and packs', async () => {
  const world = installWorld();
  const at = (path) => join(world.root, 'clone', path);
  for (const name of ['package.json', 'tsconfig.json', 'scripts'])
    cpSync(join(REPOSITORY, name), at(name), { recursive: true });
  for (const name of ['packages', 'node_modules']) symlinkSync(join(REPOSITORY, name), at(name));
  world.write(at('dist/left-over.cjs'), '');
  const { ino, birthtimeMs } = statSync(at('dist'));
  const run = (event) =>
    execa(process.execPath, ['scripts/pack.mjs'], { cwd: at('.'), env: { npm_lifecycle_event: event } });

  await run('prepack');
  const { prepare: _, ...others } = readJson(join(REPOSITORY, 'package.json')).scripts;
  expect(readJson(at('package.json')).scripts).toEqual(others);
  expect(statSync(at('dist'))).toMatchObject({ ino, birthtimeMs });
  expect(['dist/left-over.cjs', 'dist/hook.cjs'].filter((path) => existsSync(at(path)))).toEqual(['dist/hook.cjs']);

  await run('prepack');
  await run('postpack');
  expect(readText(at('package.json'))).toBe(readText(join(REPOSITORY, 'package.json')));
});

test('the licences of the bundled libraries ship with them', () => {
  const notices = readText(join(DIST, 'THIRD-PARTY-LICENSES.txt')).split(/^== /m);
  for (const name of ['zod', 'better-sqlite3', '@modelcontextprotocol/server', 'commander'])
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/copyright/i);
});
