import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { toolReference } from '@teamd/shared/operations/reference';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testWorld } from '../../support/test-world.ts';
import { REPOSITORY } from '../../support/world.ts';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');

// Version 12.0.1 holds a backdoor, and both ^12.0.0 and ~12.0.0 admit it.
test('node-ipc is exactly the 12.0.0 whose source was read', () => {
  const locked = Object.entries(parse(read('pnpm-lock.yaml')).packages).filter(([id]) => id.startsWith('node-ipc@'));
  const integrity = 'sha512-QHJ2gAJiqA3cM7cQiRjLsfCOBRB0TwQ6axYD4FSllQWipEbP6i7Se1dP8EzPKk5J1nCe27W69eqPmCoKyQ61Vg==';
  expect(locked).toMatchObject([['node-ipc@12.0.0', { resolution: { integrity } }]]);
  expect(JSON.parse(read('packages/shared/package.json')).dependencies['node-ipc']).toBe('12.0.0');
  expect(JSON.parse(read('packages/shared/node_modules/node-ipc/package.json')).version).toBe('12.0.0');
});

test('docs/tools.md is what `npm run docs` makes of the table of operations', () => {
  expect(read('docs/tools.md').replaceAll('\r\n', '\n')).toBe(toolReference());
});

const AGAINST_THE_FLOORS = [
  ['shared/src', '../../daemon/src/daemon.ts'],
  ['relay/src', '../../daemon/src/store/store.ts'],
  ['hooks/src', 'zod'],
  ['cli/src', '@modelcontextprotocol/sdk/client/index.js'],
  ['cli/src', '../../web/src/app.tsx'],
  ['web/src', '../../daemon/src/store/store.ts'],
  ['web/src', 'node:fs'],
  ['daemon/src/operations', '../servers/socket.ts'],
  ['daemon/src/supervisor', '../operations/dispatcher.ts'],
  ['daemon/src/supervisor', 'execa'],
  ['daemon/src/leads', '../supervisor/supervisor.ts'],
  ['daemon/src/mail', '../supervisor/supervisor.ts'],
  ['daemon/src/mail', 'better-sqlite3'],
  ['daemon/src/adapters/claude', '../../mail/frames.ts'],
  ['daemon/src/store', '../mail/frames.ts'],
  ['daemon/src/process', '../adapters/contract.ts'],
];
const WITH_THE_FLOORS = [
  ['relay/src', '@modelcontextprotocol/sdk/server/index.js'],
  ['daemon/src/supervisor', '../mail/frames.ts'],
  ['daemon/src/mail', '../store/store.ts'],
  ['daemon/src/store', 'better-sqlite3'],
];

test('Biome fails on each import against the floors, and on no other', () => {
  const world = testWorld();
  world.write(join(world.project, 'biome.json'), read('biome.json'));
  world.write(join(world.project, '.gitignore'), '');
  const imports = [...AGAINST_THE_FLOORS, ...WITH_THE_FLOORS];
  for (const [index, [folder, source]] of imports.entries()) {
    world.write(join(world.project, 'packages', folder, `import-${index}.ts`), `export * from '${source}';\n`);
  }

  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: world.project, encoding: 'utf8' });

  const refused = Array.from(stdout.matchAll(/noRestrictedImports,file=\S*?import-(\d+)/g), ([, index]) =>
    Number(index),
  );
  expect(imports.filter((_, index) => refused.includes(index))).toEqual(AGAINST_THE_FLOORS);
  expect(status).toBe(1);
});
