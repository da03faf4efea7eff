import { TeamdError } from '@teamd/shared/errors';
import type { ProcessEntry } from '@teamd/shared/platform/contract';
import { platform } from '@teamd/shared/platform/index';
import { type ProcessIdentity, readProcess } from '@teamd/shared/process-identity';
import pLimit from 'p-limit';
import { type Clock, sleep } from '../../support/clock.ts';
import { listProcesses } from './process-table.ts';

const GRACE_MS = 2_000;
/** Counted in rounds rather than time, so that a suspended machine does not use them up. */
const MAX_KILL_ROUNDS = 50;
const MAX_PAUSE_MS = 100;
/** Dozens of processes that exit in the same instant leave no core for the daemon. */
const BETWEEN_TREES_MS = 4;
const DAEMON_COMMAND = /[/\\]daemon\.cjs\b/;

/** A worker's process, with all that it started. */
export interface Tree {
  mark: string;
  roots: ProcessIdentity[];
  /** Process groups that are known to be the tree's although their leader has ended. */
  groups: number[];
}

const oneAtATime = pLimit(1);

/** Resolves at once, or a moment after the call before it. */
const takeTurn = (clock: Clock) =>
  new Promise<void>((resolve) =>
    oneAtATime(() => {
      resolve();
      return sleep(clock, BETWEEN_TREES_MS);
    }),
  );

const keyOf = ({ pid, startTime }: ProcessIdentity) => `${pid} ${startTime}`;

/** A worker's relay may have started a daemon, and gave it no mark. What runs under that daemon is not the tree's. */
async function isDaemon(entry: ProcessEntry): Promise<boolean> {
  return entry.pid === process.pid || (!entry.mark && DAEMON_COMMAND.test(await entry.commandLine()));
}

/** Each call gives the members that still run. One stays a member when its parent ends and the link is lost. */
function tracker(tree: Tree): () => Promise<ProcessEntry[]> {
  const known = new Set(tree.roots.map(keyOf));
  let groups = new Set<number | undefined>(tree.groups);
  return async () => {
    const table = await listProcesses();
    const candidates = new Set(
      table.filter((entry) => known.has(keyOf(entry)) || entry.mark === tree.mark || groups.has(entry.group)),
    );
    const members: ProcessEntry[] = [];
    for (const entry of candidates) {
      if (await isDaemon(entry)) continue;
      members.push(entry);
      known.add(keyOf(entry));
      if (entry.group === entry.pid) groups.add(entry.group);
      for (const other of table) if (other.parent === entry.pid || other.group === entry.pid) candidates.add(other);
    }
    // The number of an empty group is free for a stranger.
    groups = new Set(members.map(({ group }) => group).filter((group) => groups.has(group)));
    return members;
  };
}

function signal(member: ProcessIdentity, name: NodeJS.Signals): void {
  try {
    // Where a second look takes as long as the listing did, it would be no fresher.
    const isSame = platform.trustProcessMs > 0 || readProcess(member.pid)?.startTime === member.startTime;
    if (isSame) process.kill(member.pid, name);
  } catch {
    // It has ended, or is not ours to signal. The next listing tells which.
  }
}

/** Resolves when no member runs. Each is asked to end, and after a short grace is made to. */
export async function endTree(tree: Tree, clock: Clock): Promise<void> {
  const findMembers = tracker(tree);
  const asked = new Set<string>();
  let graceEnd = Number.POSITIVE_INFINITY;
  for (let pause = 5, killRounds = 0; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
    let members = await findMembers();
    // A listing misses the child of a process that forks and ends while it is made.
    if (members.length === 0) members = await findMembers();
    if (members.length === 0) return;

    if (asked.size === 0) {
      await takeTurn(clock);
      graceEnd = clock.uptime() + GRACE_MS;
    }
    if (asked.size === 0 || clock.uptime() < graceEnd) {
      for (const member of members) {
        if (!asked.has(keyOf(member))) signal(member, 'SIGTERM');
        asked.add(keyOf(member));
      }
    } else if (killRounds++ < MAX_KILL_ROUNDS) {
      for (const member of members) signal(member, 'SIGKILL');
    } else {
      throw new TeamdError(
        'unavailable',
        `A worker left processes that will not end (pid ${members.map(({ pid }) => pid).join(', ')}). ` +
          'They may run as another user, or wait on a disk. End them yourself.',
      );
    }
    await sleep(clock, pause);
  }
}
