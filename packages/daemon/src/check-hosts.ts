// For `teamd hosts` and `teamd doctor`. The check passes for the daemon of a home that lasts only as long as it does,
// so it has a helper, a folder and pods of its own on each host, and a running daemon's are never touched.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HostReport } from '@teamd/shared/host-report';
import type { Environment } from '@teamd/shared/names';
import { type HomePaths, homePaths } from '@teamd/shared/paths';
import * as z from 'zod';
import { inheritable } from './config/environments.ts';
import { type HostSettings, variablesFor } from './config/hosts.ts';
import type { Settings } from './config/settings.ts';
import { pipesOn } from './hosts/local/pipes.ts';
import { type Agent, examine, linkFailure } from './hosts/remote/findings.ts';
import { kindOf, RemoteHosts } from './hosts/remote/hosts.ts';
import { systemRoutes } from './hosts/remote/routes.ts';
import { peekAtSlots } from './store/peek.ts';
import type { Clock } from './support/clock.ts';
import { untilAborted } from './support/deadline.ts';
import { Log } from './support/log.ts';
import { checkAdapters } from './workers/programs.ts';

const NOBODY = 'check';

function agentsOf(settings: Settings): Agent[] {
  return checkAdapters(settings, {})
    .toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault))
    .map(({ command, fix }) => ({ command, installHint: fix }))
    .filter(({ command }, index, all) => all.findIndex((other) => other.command === command) === index);
}

export async function checkHosts(
  { paths: real, clock, cancelled }: { paths: HomePaths; clock: Clock; cancelled: AbortSignal },
  settings: Settings,
  given: Environment,
): Promise<HostReport[]> {
  if (Object.keys(settings.hosts).length === 0) return [];
  const agents = agentsOf(settings);
  const paths = homePaths(await mkdtemp(join(tmpdir(), 'teamd-hosts-')));
  const env = inheritable(given);
  const log = new Log(paths, clock);
  const hosts = new RemoteHosts({
    paths,
    clock,
    env,
    log,
    routes: systemRoutes(paths, clock, pipesOn({ ...real, runs: paths.runs }, clock)),
    settingsOf: () => settings,
    environmentOf: () => env,
  });
  const usedOn = peekAtSlots(real);

  async function check([name, entry]: [string, HostSettings]): Promise<HostReport> {
    const seat = { host: name, teamId: NOBODY, name: NOBODY };
    const host = hosts.at(seat);
    const sandbox = entry.confined ? 'confined' : settings.sandbox.enabled === false ? 'off' : 'wanted';
    const look = async () => {
      await (await host.link()).call('leaveNothing', {}, z.null());
      return examine({ host, clock, sandbox, agents, cwd: paths.home, env: variablesFor(entry, env) });
    };
    const interruption = untilAborted(cancelled).then(() => [linkFailure('The check was interrupted.')]);
    const findings = await Promise.race([look().catch((error: unknown) => [linkFailure(error)]), interruption]);
    // Such as a pod that cannot be deleted.
    hosts.on('trouble', (troubled, text) => troubled.host === name && findings.push(linkFailure(text)));
    await hosts.release(seat);
    return { name, kind: kindOf(entry), slots: { used: usedOn(name), limit: entry.slots }, findings };
  }

  try {
    return await Promise.all(Object.entries(settings.hosts).map(check));
  } finally {
    await hosts.stop();
    await log.close();
    await rm(paths.home, { recursive: true, force: true });
  }
}
