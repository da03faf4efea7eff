import { existsSync, rmSync, watch } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import isNewer from 'semver/functions/gt.js';
import { awake } from '../awake-time.ts';
import { codeOf, messageOf, TeamdError } from '../errors.ts';
import { version } from '../installation.ts';
import { checkSocketPath, type HomePaths } from '../paths.ts';
import type { Dial, Pipe } from '../wire/pipe.ts';
import type { Speaker } from '../wire/protocol.ts';
import { Connection } from './connection.ts';
import { lostFileOf, newestProgram, ownProgram, spawnDaemon } from './daemon-program.ts';
import { notOurs, provesItself } from './proof.ts';
import { PATIENCE_MS, unresponsive } from './silence.ts';

const START_DEADLINE_MS = 30_000;
const POLL_MS = 25;
const MAKING_WAY_MS = 2_000;
/** An older relay may start an older daemon again, but not time after time. */
const MOST_UNPROVED = 3;
const NOBODY_LISTENS = ['ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'ENOTDIR', 'ENOTSOCK'];

export interface Client {
  paths: HomePaths;
  dial: Dial;
  speaker: Speaker;
  cwd: string;
  /** Sends no environment, so that a team that waits for one does not start under it. */
  keepsEnvironment?: boolean;
}

/** Undefined if nobody listens. */
async function dialDaemon({ paths, dial }: Client): Promise<Pipe | undefined> {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    try {
      return await dial(paths.socket);
    } catch (error) {
      if (NOBODY_LISTENS.includes(codeOf(error) ?? '')) return undefined;
      // The system's queue of connections is full, as it comes to be when the daemon accepts none.
      if (codeOf(error) === 'EAGAIN') await delay(POLL_MS);
      else
        throw new TeamdError(
          'unavailable',
          `Cannot reach the socket in ${paths.home} (${messageOf(error)}). Make that folder yours, or set TEAMD_HOME to another.`,
        );
    }
  }
  throw unresponsive();
}

/**
 * Connects to whatever listens. Undefined if nothing does. One that is not `isProved` is an older teamd or poses as
 * one: it is not told who speaks, and is good only for asking how it is and for ending it.
 */
export async function connectToAny(client: Client) {
  const { paths, speaker, cwd, keepsEnvironment } = client;
  checkSocketPath(paths);
  const pipe = await dialDaemon(client);
  if (!pipe) return undefined;
  const connection = new Connection(pipe);
  try {
    const isProved = await provesItself(connection, paths);
    const env = speaker.role === 'worker' || keepsEnvironment ? {} : process.env;
    const hello = isProved ? { speaker, cwd, env } : { speaker: { role: 'user' } as const, cwd: paths.home, env: {} };
    return { connection, isProved, daemon: await connection.request('hello', { ...hello, pid: process.pid }) };
  } catch (error) {
    connection.close();
    if (codeOf(error) === 'disconnected') return undefined;
    throw error;
  }
}

/** Connects to the user's own daemon, whatever its version. Undefined if none runs. */
export async function connectIfRunning(client: Client) {
  const running = await connectToAny(client);
  if (running?.isProved !== false) return running;
  running.connection.close();
  throw notOurs(client.paths);
}

type Running = NonNullable<Awaited<ReturnType<typeof connectToAny>>>;

/** It is older than we are, or has lost its files. A worker leaves that to the lead, unless it cannot work at all. */
function isOutdated({ speaker }: Client, { daemon, isProved }: Running): boolean {
  if (!isProved) return true;
  if (speaker.role === 'worker' || lostFileOf(ownProgram())) return false;
  return daemon.version === version() ? daemon.isStranded === true : isNewer(version(), daemon.version);
}

/** Has the daemon start ours as its successor, and waits until it has made way. */
export async function replaceDaemon(connection: Connection): Promise<void> {
  try {
    await connection.request('replace', ownProgram());
  } catch (error) {
    connection.close();
    if (codeOf(error) !== 'disconnected') throw error;
  }
  // A daemon ends as soon as it has answered, but what only poses as one may stay.
  const cancelTimer = awake.after(MAKING_WAY_MS, () => connection.close());
  await connection.closed;
  cancelTimer();
}

export function wasStopped(paths: HomePaths): boolean {
  return existsSync(paths.stopped);
}

/** Connects, and starts the daemon if need be. Undefined once `isWanted` says that it should not run. */
function connectOrStart(client: Client, isWanted: () => boolean): Promise<Connection | undefined> {
  return awake.within(START_DEADLINE_MS, (late) => keepTrying(client, isWanted, late));
}

async function keepTrying(client: Client, isWanted: () => boolean, late: AbortSignal): Promise<Connection | undefined> {
  let nextStart = 0;
  let unproved = 0;
  while (!late.aborted) {
    const running = await connectToAny(client);
    if (running && !isOutdated(client, running)) return running.connection;
    // The home of a helper on a host, where no daemon may start.
    if (existsSync(client.paths.helpers))
      throw new TeamdError('unavailable', "This host's link to teamd has dropped. Your turn goes on when it is back.");
    if (running && !running.isProved && ++unproved > MOST_UNPROVED) {
      running.connection.close();
      throw notOurs(client.paths);
    }
    if (running) await replaceDaemon(running.connection);
    if (!isWanted()) return undefined;
    if (awake.uptime() < nextStart) {
      await delay(POLL_MS);
      continue;
    }
    const { state } = await spawnDaemon(client.paths, newestProgram(client.paths));
    // The holder of the lock is either about to listen or about to end.
    if (state === 'taken') nextStart = awake.uptime() + 1000;
  }
  throw new TeamdError(
    'unresponsive',
    `A teamd daemon holds ${client.paths.lock} but does not answer. It may still be upgrading or repairing its store. If this lasts, run \`teamd restart\`.`,
  );
}

/** For a tool call or a command, which starts the daemon even after `teamd stop`. */
export async function connect(client: Client): Promise<Connection> {
  const isWanted = () => {
    if (wasStopped(client.paths)) rmSync(client.paths.stopped, { force: true });
    return true;
  };
  return (await connectOrStart(client, isWanted)) as Connection;
}

/** For a hook or a relay that nobody asked, which does not undo `teamd stop`. */
export function connectUnlessStopped(client: Client): Promise<Connection | undefined> {
  return connectOrStart(client, () => !wasStopped(client.paths));
}

/** Resolves when somebody has undone `teamd stop`. */
export function untilStartedAgain(paths: HomePaths): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = () => {
      if (wasStopped(paths)) return;
      watcher.close();
      resolve();
    };
    const watcher = watch(paths.home, check).on('error', reject);
    check();
  });
}
