import { rmSync, symlinkSync } from 'node:fs';
import which from 'which';
import { Machine } from './machine.ts';

/** The cheapest host: it has the fake `claude`, and hides nothing. `settings` is its entry under `hosts`. */
export function commandHost(world, { env = {} } = {}) {
  const host = new Machine(world, env);
  for (const [shared, own] of host.installFake(world)) {
    rmSync(own, { recursive: true });
    symlinkSync(shared, own);
  }
  const variables = Object.entries(host.env).map(([name, value]) => `${name}=${value}`);
  const command = [which.sync('env'), '-i', ...variables, '/bin/sh', '-c', 'cd && exec "$@"', 'sh'];
  return Object.assign(host, { settings: { command } });
}
