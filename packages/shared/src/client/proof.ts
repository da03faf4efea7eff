// On Windows any user can take the name of teamd's pipe. So a daemon proves that it can read a key in the user's home
// folder before it is told anything.
import { createHmac, randomUUID } from 'node:crypto';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { codeOf, TeamdError } from '../errors.ts';
import type { HomePaths } from '../paths.ts';
import { platform } from '../platform/index.ts';
import type { Connection } from './connection.ts';

/** Undefined if there is none, or if another user may know it. */
function readKey({ key }: HomePaths): string | undefined {
  try {
    const { uid, mode } = statSync(key);
    const isPrivate = !platform.hasFileModes || (uid === process.getuid?.() && !(mode & 0o077));
    return (isPrivate && readFileSync(key, 'utf8')) || undefined;
  } catch {
    return undefined;
  }
}

/** A pipe's name is signed too, so that a proof cannot be passed on from another pipe. A file has many paths. */
function sign(key: string, { socket }: HomePaths, challenge: string): string {
  return createHmac('sha256', key)
    .update(`${platform.isSocketAFile ? '' : socket}\n${challenge}`)
    .digest('hex');
}

/** For the daemon. The key is kept, so that a full disk locks nobody out, and made anew when it is lost. */
export function prove(paths: HomePaths, challenge: string): string {
  const kept = readKey(paths);
  const key = kept ?? randomUUID();
  if (!kept) {
    rmSync(paths.key, { force: true });
    writeFileSync(paths.key, key, { mode: 0o600, flag: 'wx' });
  }
  return sign(key, paths, challenge);
}

export const notOurs = ({ socket }: HomePaths) =>
  new TeamdError(
    'unavailable',
    `What listens on ${platform.addressOf(socket)} cannot prove that it is your teamd daemon, so it was not sent your environment. ` +
      'End that program, or set TEAMD_HOME to another folder.',
  );

/** False for one that does not know the question, as teamd 0.1 does not. Throws at a wrong answer. */
export async function provesItself(connection: Connection, paths: HomePaths): Promise<boolean> {
  const challenge = randomUUID();
  try {
    const answer = await connection.request('prove', { challenge });
    const key = readKey(paths);
    if (key && answer?.proof === sign(key, paths, challenge)) return true;
  } catch (error) {
    if (codeOf(error) === 'invalid') return false;
    throw error;
  }
  throw notOurs(paths);
}
