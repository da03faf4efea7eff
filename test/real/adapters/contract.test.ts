import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { adapterContract } from '../support/contract-suite.ts';
import { realWorld } from '../support/real-world.ts';
import { localSite } from '../support/sites.ts';
import { vendors } from '../support/vendors/index.ts';

describe.each(vendors)('$adapter', (vendor) => adapterContract(vendor, () => localSite(vendor)));

test('a CLI that never answers its handshake is named, and ended', async () => {
  const world = await realWorld();
  const silent = { command: process.execPath, args: [world.write('../silent.cjs', 'setInterval(() => {}, 1000);')] };
  for (const vendor of vendors) await vendor.setUp(world);
  const adapters = Object.fromEntries(vendors.map(({ adapter }) => [adapter, silent]));
  world.write(join(world.home, '.teamd/config.yaml'), { adapters });
  await world.call('team_create', { name: 'crew' });
  const added = vendors.map(({ adapter }) => world.call('worker_add', { name: adapter, adapter }));
  await Promise.all(added.map((call) => expect(call).rejects.toThrow(/did not start.*answer.*within \d+ s/)));
  await until('the silent programs to end', () => world.processes(/silent\.cjs/).length === 0);
});
