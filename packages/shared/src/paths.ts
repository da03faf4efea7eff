import { accessSync, chmodSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, TeamdError } from './errors.ts';
import { platform } from './platform/index.ts';

/** In a user's home folder on a host: `homes/` has a folder for each helper, and `programs/` its code. */
export const HOSTS_FOLDER = '.teamd-hosts';

export const CONFIG_NAMES = ['config.yaml', 'config.yml'] as const;

/** The config file that a folder has, or else the one to create. */
export const configFileIn = (folder: string) =>
  join(folder, CONFIG_NAMES.find((name) => existsSync(join(folder, name))) ?? CONFIG_NAMES[0]);

export type HomePaths = ReturnType<typeof homePaths>;

export function homePaths(chosen = process.env.TEAMD_HOME) {
  const home = chosen ? resolve(chosen) : join(homedir(), '.teamd');
  const inHome = (name: string) => join(home, name);
  return {
    home,
    socket: platform.socketOf(home),
    store: inHome('teamd.db'),
    lock: inHome('daemon.lock'),
    daemonRecord: inHome('daemon.json'),
    key: inHome('daemon.key'),
    homeId: inHome('home-id'),
    stopped: inHome('stopped'),
    log: inHome('daemon.log'),
    crashLog: inHome('crash.log'),
    get config() {
      return configFileIn(home);
    },
    leads: inHome('leads'),
    runs: inHome('runs'),
    links: inHome('links'),
    /** Only in the home of a helper. */
    helpers: inHome('helpers'),
    answers: inHome('answers'),
    workspaces: inHome('worktrees'),
    repositories: inHome('repositories'),
    /** The copies of teamd that its Claude Code plugin runs. */
    programs: inHome('programs'),
    kept: inHome('kept'),
    sqlite: inHome('sqlite'),
    scratch: inHome('tmp'),
    signInPage: inHome('sign-in.html'),
    readme: inHome('README.md'),
  };
}

export function checkSocketPath({ socket }: HomePaths): void {
  const bytes = Buffer.byteLength(socket);
  if (bytes <= platform.maxSocketBytes) return;
  throw new TeamdError(
    'config',
    `The socket path ${socket} is too long: ${bytes} bytes, and the limit is ${platform.maxSocketBytes}. ` +
      'Set TEAMD_HOME to a shorter path.',
  );
}

/** Makes the home folder, for this user alone. */
export function prepareHome(paths: HomePaths): void {
  checkSocketPath(paths);
  try {
    mkdirSync(paths.home, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(paths.home);
    if (process.getuid && uid !== process.getuid()) throw new Error('it belongs to another user');
    accessSync(paths.home, constants.W_OK);
    if (platform.hasFileModes && mode & 0o077) chmodSync(paths.home, 0o700);
  } catch (error) {
    throw new TeamdError(
      'config',
      `Cannot write to teamd's home folder ${paths.home} (${messageOf(error)}). ` +
        'Make it writable, or set TEAMD_HOME to a folder of your own.',
    );
  }
}
