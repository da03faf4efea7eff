// A run is one life of a worker's process, or one command.
// Its folder outlives a daemon that is killed, and tells the next what to end.

import { appendFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { type ProcessIdentity, readProcess } from '@teamd/shared/process-identity';
import { parseObject } from '@teamd/shared/wire/lines';
import type { AgentProcess } from '../../adapters/contract.ts';
import type { Clock } from '../../support/clock.ts';
import { remove } from '../../support/files.ts';
import { type Launch, spawnAgent } from './agent-process.ts';
import { endTree, type Tree } from './process-tree.ts';

const RECORD = 'processes.jsonl';
/** For this long after a process has ended, a group with its number is taken to be the one that it led. */
const GROUP_TRUST_MS = 2_000;

export interface Run {
  /** Belongs in the environment of what is spawned, as `WORKER_MARK_VARIABLE`. */
  mark: string;
  /** Private, and removed at the end. */
  folder: string;
  /** It has been told to end. */
  readonly isOver: boolean;
  spawn(launch: Launch): AgentProcess;
  /** Makes a process that was started in its own group part of the run. */
  adopt(process: { pid: number | undefined; exited: Promise<unknown> }): void;
  /** Resolves when the process and all that it started have ended. Rejects with the pids that will not. */
  end(): Promise<void>;
  /** For a program that has exited and leaves nothing behind. It saves a look at every process of the machine. */
  forget(): Promise<void>;
}

export const recordOf = (folder: string) => join(folder, RECORD);

async function endRun(folder: string, tree: Tree, clock: Clock): Promise<void> {
  await endTree(tree, clock);
  await remove(folder);
}

function record(folder: string, { pid, startTime }: ProcessIdentity): void {
  try {
    appendFileSync(recordOf(folder), `${JSON.stringify({ pid, startTime })}\n`, { mode: 0o600 });
  } catch {
    // On a full disk the folder's name is the record: the process carries it as its mark.
  }
}

export async function recordedIn(folder: string): Promise<ProcessIdentity[]> {
  const text = await readFile(recordOf(folder), 'utf8').catch(() => '');
  return text.split('\n').flatMap((line) => {
    const { pid, startTime } = parseObject(line) ?? {};
    return typeof pid === 'number' && typeof startTime === 'string' ? { pid, startTime } : [];
  });
}

export function openRun(paths: HomePaths, mark: string, clock: Clock): Run {
  const folder = join(paths.runs, mark);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new TeamdError(
      'store',
      `Cannot write to ${paths.runs} (${messageOf(error)}). Free some disk space or make it writable, and try again.`,
    );
  }
  const roots: ProcessIdentity[] = [];
  const exits: Promise<unknown>[] = [];
  const endedAt = new Map<number, number>();
  let isOver = false;
  let ending: Promise<void> | undefined;

  const adopt: Run['adopt'] = ({ pid, exited }) => {
    if (pid === undefined) return;
    endedAt.set(pid, Number.POSITIVE_INFINITY);
    exits.push(exited.then(() => endedAt.set(pid, clock.uptime())));
    const root = readProcess(pid);
    if (root) {
      roots.push(root);
      record(folder, root);
    }
  };

  return {
    mark,
    folder,
    adopt,
    get isOver() {
      return isOver;
    },
    forget: () => ending ?? remove(folder),
    spawn(launch) {
      if (isOver) throw new TeamdError('cancelled', 'The worker was stopped as it started.');
      const agent = spawnAgent(launch, clock);
      adopt(agent);
      return agent;
    },
    end() {
      isOver = true;
      const groups = [...endedAt].filter(([, at]) => clock.uptime() - at < GROUP_TRUST_MS).map(([pid]) => pid);
      ending ??= endRun(folder, { mark, roots, groups }, clock).then(
        async () => void (await Promise.all(exits)),
        (error: unknown) => {
          ending = undefined;
          throw error;
        },
      );
      return ending;
    },
  };
}

/** Ends what earlier daemons left. Runs that are opened after this call are not touched. */
export async function endRecordedRuns(paths: HomePaths, clock: Clock): Promise<void> {
  const marks = existsSync(paths.runs) ? readdirSync(paths.runs) : [];
  const results = await Promise.allSettled(
    marks.map(async (mark) => {
      const folder = join(paths.runs, mark);
      await endRun(folder, { mark, roots: await recordedIn(folder), groups: [] }, clock);
    }),
  );
  const failures = results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []));
  if (failures.length > 0) throw new TeamdError('unavailable', failures.join(' '));
}
