import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolReference } from '@teamd/shared/operations/reference';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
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
