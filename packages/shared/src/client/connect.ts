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
import { PATIENCE_MS, unresponsive } from './silence.ts';

const START_DEADLINE_MS = 30_000;
const POLL_MS = 25;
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

/** Connects to a running daemon, whatever its version. Undefined if none runs. */
export async function connectIfRunning(client: Client) {
  const { paths, speaker, cwd, keepsEnvironment } = client;
  checkSocketPath(paths);
  const pipe = await dialDaemon(client);
  if (!pipe) return undefined;
  const connection = new Connection(pipe);
  try {
    const env = speaker.role === 'worker' || keepsEnvironment ? {} : process.env;
    return { connection, daemon: await connection.request('hello', { speaker, cwd, env, pid: process.pid }) };
  } catch (error) {
    connection.close();
    if (codeOf(error) === 'disconnected') return undefined;
    throw error;
  }
}

/** Connects to a daemon of at least our version, and has one replaced that is older or has lost its files. */
async function connectIfCurrent(client: Client): Promise<Connection | undefined> {
  const { connection, daemon } = (await connectIfRunning(client)) ?? {};
  if (!connection || !daemon || client.speaker.role === 'worker') return connection;
  const isOutdated = daemon.version === version() ? daemon.isStranded : isNewer(version(), daemon.version);
  if (!isOutdated || lostFileOf(ownProgram())) return connection;
  await replaceDaemon(connection);
  return undefined;
}

/** Has the daemon start ours as its successor, and waits until it has made way. */
export async function replaceDaemon(connection: Connection): Promise<void> {
  try {
    await connection.request('replace', ownProgram());
  } catch (error) {
    connection.close();
    if (codeOf(error) !== 'disconnected') throw error;
  }
  await connection.closed;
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
  while (!late.aborted) {
    const connection = await connectIfCurrent(client);
    if (connection) return connection;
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
