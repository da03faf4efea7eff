// The daemon's side of links, with no core above it. The test file points `packageFolder` at the built programs.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { hostsSchema } from '../../../packages/daemon/src/config/hosts.ts';
import { newRunId } from '../../../packages/daemon/src/hosts/contract.ts';
import { pipesOn } from '../../../packages/daemon/src/hosts/local/pipes.ts';
import { RemoteHosts } from '../../../packages/daemon/src/hosts/remote/hosts.ts';
import { systemRoutes } from '../../../packages/daemon/src/hosts/remote/routes.ts';
import { systemClock as clock } from '../../../packages/daemon/src/support/clock.ts';

export function bareHosts(world, entries, env = {}) {
  const { paths } = world;
  mkdirSync(join(paths.home), { recursive: true });
  const start = pipesOn(paths, clock);
  const sent = { bytes: 0 };
  const counted = (program, variables) => {
    const pipes = start(program, variables);
    const write = pipes.input.write.bind(pipes.input);
    pipes.input.write = (chunk) => {
      sent.bytes += chunk.length;
      return write(chunk);
    };
    return pipes;
  };
  const hosts = new RemoteHosts({
    paths,
    clock,
    log: { write() {} },
    routes: systemRoutes(paths, clock, counted),
    env: { ...world.env, ...env },
    settingsOf: () => ({ hosts: hostsSchema.parse(entries), host_gone_s: 900 }),
    environmentOf: () => undefined,
  });
  onTestFinished(() => hosts.stop());
  const at = (host = 'big') => hosts.at({ host, teamId: 't', name: 'seat' });
  const shell = (script, { host = 'big', ...more } = {}) =>
    at(host).runShell(newRunId(), { script, cwd: paths.home, env: {}, input: '', ...more });
  return { hosts, at, shell, sent };
}
