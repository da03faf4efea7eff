import { posix as path } from 'node:path';
import { WORKER_MARK_VARIABLE } from '../names.ts';
import type { Platform, ProcessEntry, SystemTools } from './contract.ts';
import { posix, UNTIL_INPUT_ENDS } from './posix.ts';

const PS = '/bin/ps';
const COLUMNS = 'pid=,ppid=,pgid=,state=,lstart=';
/** Every reader must spell a start time the same way. */
const PLAIN_DATES = { LC_ALL: 'C', TZ: 'UTC' };
const ROW = /^\s*(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d+)/;
const MARK = new RegExp(` ${WORKER_MARK_VARIABLE}=(\\S+)`);
const NOTIFY = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

function entriesIn(listing: string): ProcessEntry[] {
  return listing.split('\n').flatMap((line) => {
    const [, pid, parent, group, state, started] = ROW.exec(line) ?? [];
    if (!started || state?.startsWith('Z')) return [];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startTime: started.replace(/ +/g, ' '),
      mark: MARK.exec(line)?.[1],
      commandLine: async () => line,
    };
  });
}

export function macos(tools: SystemTools): Platform {
  return {
    ...posix,
    // A file is watched by opening it, and a socket cannot be opened.
    watchedFor: (socket) => path.dirname(socket),
    opener: 'open',
    notifier: {
      command: 'osascript',
      showing: (title, text) => ({ args: [...NOTIFY.flatMap((line) => ['-e', line]), '--', title, text] }),
    },
    tiesAccessToSession: true,
    sandbox: { programs: {}, hasOwnNetwork: false },
    keepAwake: [['/usr/bin/caffeinate', '-i', ...UNTIL_INPUT_ENDS]],
    foldPath: (spelled) => spelled.normalize().toLowerCase(),
    // ps fails when it finds no process, so it is also asked for this one.
    processReader: () => (pid) =>
      entriesIn(tools.runSync(PS, ['-o', COLUMNS, '-p', `${pid},${process.pid}`], PLAIN_DATES)).find(
        (entry) => entry.pid === pid,
      ),
    // -E adds the environment to the command.
    listProcesses: async () => entriesIn(await tools.run(PS, ['-AEww', '-o', `${COLUMNS},command=`], PLAIN_DATES)),
  };
}
