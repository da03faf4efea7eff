import fs from 'node:fs';
import { codeOf } from '../errors.ts';
import { WORKER_MARK_VARIABLE } from '../names.ts';
import type { Platform, ProcessEntry, ProcessFacts } from './contract.ts';
import { posix, UNTIL_INPUT_ENDS } from './posix.ts';

/** So many are read at once, and the event loop turns in between. */
const BATCH = 32;
/** It has ended, or /proc hides it as another user's. */
const OUT_OF_SIGHT = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM'];
const LITERAL: Record<string, string> = { '\\': '\\\\', '&': '&amp;', '<': '&lt;', '>': '&gt;' };

let bootId: string | undefined;

function readStat(pid: number): string | undefined {
  try {
    return fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch (error) {
    if (OUT_OF_SIGHT.includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

function readProcess(pid: number): ProcessFacts | undefined {
  const stat = readStat(pid);
  // The command name may hold spaces and brackets, so fields are counted from its end.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!fields || fields[0] === 'Z' || fields[0] === 'X') return undefined;
  bootId ??= fs.readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').trim();
  return { pid, parent: Number(fields[1]), group: Number(fields[2]), startTime: `${bootId}:${fields[19]}` };
}

/** Empty for another user's process, and for one that has just ended. */
const procFile = (pid: number, name: string) => fs.promises.readFile(`/proc/${pid}/${name}`, 'latin1').catch(() => '');

async function readEntry(pid: number): Promise<ProcessEntry[]> {
  const facts = readProcess(pid);
  if (!facts) return [];
  const prefix = `${WORKER_MARK_VARIABLE}=`;
  const variable = (await procFile(pid, 'environ')).split('\0').find((entry) => entry.startsWith(prefix));
  return [{ ...facts, mark: variable?.slice(prefix.length), commandLine: () => procFile(pid, 'cmdline') }];
}

export const linux: Platform = {
  ...posix,
  watchedFor: (socket) => socket,
  foldPath: (path) => path,
  sandbox: { programs: { bwrap: 'bubblewrap', socat: 'socat', rg: 'ripgrep' }, hasOwnNetwork: true },
  // GNOME suspends despite an `idle` lock, and a login over ssh is refused a `sleep` lock.
  keepAwake: ['idle:sleep', 'idle'].map((what) => [
    'systemd-inhibit',
    `--what=${what}`,
    '--who=teamd',
    '--why=Agents are at work',
    ...UNTIL_INPUT_ENDS,
  ]),
  notifier: {
    command: 'notify-send',
    // It expands backslashes in the text, and the desktop reads that as markup.
    showing: (title, text) => ({
      args: ['--app-name=teamd', '--', title, text.replace(/[\\&<>]/g, (sign) => LITERAL[sign] ?? sign)],
    }),
  },
  processReader: () => readProcess,

  async listProcesses() {
    const pids = (await fs.promises.readdir('/proc')).map(Number).filter(Number.isInteger);
    const entries: ProcessEntry[] = [];
    for (let start = 0; start < pids.length; start += BATCH) {
      entries.push(...(await Promise.all(pids.slice(start, start + BATCH).map(readEntry))).flat());
    }
    return entries;
  },
};
