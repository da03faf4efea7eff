// A helper's processes on its machine: it ends those of the helpers before it, and a guard ends its own.

import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { digest } from '@teamd/shared/digest';
import { bundlePath } from '@teamd/shared/installation';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { execa } from 'execa';
import type { Clock } from '../../support/clock.ts';
import { remove, textAt } from '../../support/files.ts';
import { homeMark } from '../remote/home-mark.ts';
import { endRecordedRuns, openRun } from './runs.ts';

/** Each life has a folder of runs, so that a late guard ends none of the next helper's. */
export const pathsOfLife = (paths: HomePaths, life: string): HomePaths => ({ ...paths, runs: join(paths.runs, life) });

export async function endRunsOfLife(paths: HomePaths, life: string, clock: Clock): Promise<void> {
  await endRecordedRuns(pathsOfLife(paths, life), clock);
  await remove(pathsOfLife(paths, life).runs);
}

export async function endEarlierLives(paths: HomePaths, clock: Clock): Promise<void> {
  await endRecordedRuns({ ...paths, runs: paths.helpers }, clock);
  const lives = existsSync(paths.runs) ? readdirSync(paths.runs) : [];
  await Promise.all(lives.map((life) => endRunsOfLife(paths, life, clock)));
}

/** The same only where a helper sees both the records and the processes of the one before it. */
export function placeOf(paths: HomePaths): string {
  const processes = existsSync('/proc/self/ns/pid') ? readlinkSync('/proc/self/ns/pid') : '';
  const facts = [homeMark(paths), hostname(), textAt('/proc/sys/kernel/random/boot_id'), processes];
  return digest(facts.join('\n'));
}

/** Records this process for the next helper, and starts its guard. Returns the way to show the guard a sign of life. */
export function beginLife(paths: HomePaths, life: string, clock: Clock, onGuardGone: () => void): () => void {
  const run = openRun({ ...paths, runs: paths.helpers }, life, clock);
  run.adopt({ pid: process.pid, exited: new Promise(() => {}) });
  const guard = execa(process.execPath, [bundlePath('helper-guard'), paths.home, life], {
    env: { [WORKER_MARK_VARIABLE]: life },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    cleanup: false,
    reject: false,
  });
  run.adopt({ pid: guard.pid, exited: guard.then(onGuardGone) });
  guard.stdin.on('error', () => {});
  return () => void guard.stdin.write('.');
}
