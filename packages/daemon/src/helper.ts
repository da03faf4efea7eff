// What runs on a host. The loader has put it in `~/.teamd-hosts/programs/ID/HASH`, and its link is stdin and stdout.

import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '@teamd/shared/errors';
import { packageFolder, version } from '@teamd/shared/installation';
import { type HomePaths, homePaths, prepareHome } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { listen } from '@teamd/shared/wire/ipc';
import { inheritable, redactor } from './config/environments.ts';
import { folderHandlers } from './folders/helper/handlers.ts';
import { newRunId } from './hosts/contract.ts';
import { beginLife, endEarlierLives, pathsOfLife, placeOf } from './hosts/local/helper-life.ts';
import { LocalHost } from './hosts/local/host.ts';
import { holdOutput } from './hosts/local/paced-lines.ts';
import { Helper } from './hosts/remote/helper/serve.ts';
import { ENDING_MS } from './hosts/remote/timing.ts';
import { systemClock as clock } from './support/clock.ts';
import { untilSettled } from './support/deadline.ts';
import { remove } from './support/files.ts';

const versions = dirname(packageFolder());
const id = basename(versions);
const paths = homePaths(join(versions, '../../homes', id));
const life = newRunId();

/** The same home by a path that is short enough for a socket. */
function shortWayTo(own: HomePaths): HomePaths {
  if (Buffer.byteLength(own.socket) <= platform.maxSocketBytes) return own;
  const folder = mkdtempSync('/tmp/teamd-');
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  symlinkSync(own.home, join(folder, 'home'));
  return homePaths(join(folder, 'home'));
}

/** For a check, whose home is never used again. */
async function leaveNothing(): Promise<void> {
  process.on('exit', () => {
    for (const folder of [paths.home, versions]) rmSync(folder, { recursive: true, force: true });
  });
}

const forRelays = shortWayTo(paths);
let onBeat = () => {};

const helper: Helper = new Helper(
  { from: process.stdin, to: process.stdout },
  {
    paths,
    host: new LocalHost(pathsOfLife(paths, life), clock, forRelays.home),
    clock,
    env: inheritable(process.env),
    handlers: (parts) => ({ ...folderHandlers(parts), leaveNothing }),
    holdOutput,
    onBeat: () => onBeat(),
    async takeOver(accept) {
      mkdirSync(paths.helpers, { recursive: true, mode: 0o700 });
      prepareHome(forRelays);
      await endEarlierLives(paths, clock);
      const showLife = beginLife(paths, life, clock, () => helper.end());
      rmSync(paths.socket, { force: true });
      await listen(forRelays.socket, accept);
      chmodSync(paths.socket, 0o600);
      // With its files gone it could not serve, and the next link brings them again.
      onBeat = () => ([forRelays.socket, packageFolder()].every(existsSync) ? showLife() : helper.end());
      const others = readdirSync(versions).filter((name) => name !== basename(packageFolder()));
      await Promise.allSettled(others.map((name) => remove(join(versions, name))));
      return { place: placeOf(paths), version: version() };
    },
    // The guard has the other half of the time for what is left.
    onEnd: (runsEnded) => void untilSettled(clock, ENDING_MS / 2, runsEnded).then(() => process.exit(0)),
  },
);

process.title = `teamd-helper ${id}`;
process.stderr.on('error', () => {});
// The daemon logs the end of stderr. As there, one worker's stray rejection does not end the others.
const complain = (error: unknown) => console.error(redactor(process.env)(`teamd's helper failed: ${messageOf(error)}`));
process.on('unhandledRejection', complain).on('uncaughtException', (error) => {
  complain(error);
  process.exit(1);
});
for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(signal, () => helper.end());
