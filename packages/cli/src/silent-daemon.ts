import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { awake } from '@teamd/shared/awake-time';
import { codeOf, TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { isRunning, type ProcessIdentity, readProcess } from '@teamd/shared/process-identity';
import { parseObject } from '@teamd/shared/wire/lines';
import { print } from './output.ts';

const EXIT_DEADLINE_MS = 15_000;

/** The daemon is not our child, so its end is no event here. */
export async function untilEnded(daemon: ProcessIdentity, paths: HomePaths): Promise<void> {
  await awake.within(EXIT_DEADLINE_MS, async (late) => {
    while (isRunning(daemon) && !late.aborted) await delay(10);
  });
  if (isRunning(daemon)) {
    throw new TeamdError(
      'unavailable',
      `The daemon (pid ${daemon.pid}) did not end. See ${paths.log}, and end that process yourself.`,
    );
  }
}

/** Undefined unless the process in the daemon's record still runs, and is not another with the same pid. */
function recordedDaemon({ daemonRecord }: HomePaths): ProcessIdentity | undefined {
  try {
    const record = parseObject(readFileSync(daemonRecord, 'utf8'));
    const found = readProcess(Number(record?.pid));
    return found?.startTime === record?.startTime ? found : undefined;
  } catch {
    return undefined;
  }
}

/** Runs `work`. If the daemon does not answer, kills it and runs `work` again, as after any crash. */
export async function despiteSilentDaemon(paths: HomePaths, work: () => Promise<void>): Promise<void> {
  try {
    return await work();
  } catch (error) {
    if (codeOf(error) !== 'unresponsive') throw error;
  }
  const daemon = recordedDaemon(paths);
  if (!daemon) {
    throw new TeamdError(
      'unavailable',
      `The daemon does not answer, and ${paths.daemonRecord} does not prove which process it is, so none was ended. ` +
        `End the process that has ${paths.lock} open, and try again.`,
    );
  }
  // It may have stuck in the middle of a stop. Without the marker, the next daemon starts and ends its workers.
  rmSync(paths.stopped, { force: true });
  process.kill(daemon.pid, 'SIGKILL');
  await untilEnded(daemon, paths);
  print(`The daemon (pid ${daemon.pid}) did not answer, and was killed.`);
  await work();
}
