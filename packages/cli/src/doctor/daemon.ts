// The socket, and what a daemon that is already running knows.

import { once } from 'node:events';
import { existsSync, lstatSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { type Client, connectToAny, wasStopped } from '@teamd/shared/client/connect';
import { messageOf } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { counted, shellWord } from '@teamd/shared/text';
import isOlder from 'semver/functions/lt.js';
import { ask } from '../daemon-client.ts';
import { type Check, failed, passed, problemOf, warned } from './check.ts';

type Status = OutputOf<'status'>;

async function statusIfRunning(client: Client): Promise<Status | undefined> {
  const { connection } = (await connectToAny(client)) ?? {};
  return connection && ask(connection, 'status', {}).finally(() => connection.close());
}

/** Some file systems, such as network drives, hold no sockets. */
async function checkFreeSocket(paths: HomePaths): Promise<Check> {
  if (platform.isSocketAFile && existsSync(paths.home)) {
    if (lstatSync(paths.socket, { throwIfNoEntry: false })?.isDirectory()) {
      return failed('socket', {
        detail: `${paths.socket} is a folder, where the socket must go.`,
        fix: `Run \`mv ${shellWord(paths.socket)} ${shellWord(`${paths.socket}.old`)}\`.`,
      });
    }
    try {
      const server = createServer().listen(join(paths.home, `${process.pid}.sock`));
      await once(server, 'listening');
      await once(server.close(), 'close');
    } catch (error) {
      const detail = `Cannot make a socket in ${paths.home} (${messageOf(error)}).`;
      return failed('socket', { detail, fix: 'Set TEAMD_HOME to a folder on a local disk.' });
    }
  }
  const reason = wasStopped(paths) ? 'The daemon was stopped' : 'No daemon is running';
  return passed('socket', `${reason}; the next tool call starts one`);
}

function checkRunning(status: Status): Check {
  const detail = `Daemon ${status.version} (pid ${status.pid}) answers on ${status.socket}`;
  if (!isOlder(status.version, version())) return passed('socket', detail);
  return warned('socket', { detail: `${detail}, but this is teamd ${version()}.`, fix: 'Run `teamd restart`.' });
}

function checkTeam({ name, project, lead, waiting }: Status['teams'][number]): Check[] {
  const team = `Team "${name}" in ${project}`;
  if (lead?.unwakeable) {
    const mail = counted(lead.unread, 'unread message');
    return [
      failed('lead', {
        detail: `${team}: its lead (${lead.client}, pid ${lead.pid}) has ${mail} and no waiter to wake it.`,
        fix: 'Type any prompt in the lead. If this recurs, run `teamd install` and restart the lead.',
      }),
    ];
  }
  return waiting ? [warned('team', problemOf(`${team}: ${waiting}.`, 'If this lasts, tell the lead.'))] : [];
}

export async function checkDaemon(client: Client): Promise<Check[]> {
  const { paths } = client;
  try {
    const status = await statusIfRunning(client);
    if (!status) return [await checkFreeSocket(paths)];
    return [checkRunning(status), ...status.teams.flatMap(checkTeam)];
  } catch (error) {
    return [failed('socket', problemOf(error, `See ${paths.log}, and run \`teamd restart\`.`))];
  }
}
