// A worker's CLI that `teamd attach` starts in the person's terminal. It outlasts a daemon, so its folder is not among
// the runs, which the next daemon would end.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import type { TerminalLaunch } from '@teamd/shared/terminal-launch';
import type { TerminalSpec, TerminalUse } from '../../adapters/contract.ts';
import { adapterNamed } from '../../adapters/registry.ts';
import { withoutGit } from '../../sandbox/gitless.ts';
import type { Clock } from '../../support/clock.ts';
import { remove } from '../../support/files.ts';
import type { Terminal } from '../contract.ts';
import { endTree } from './process-tree.ts';
import { recordedIn, recordOf } from './runs.ts';

export const folderOf = (paths: HomePaths, { teamId, run }: Terminal) => join(paths.scratch, teamId, `terminal-${run}`);

/** Returns the path of the file that says what to start. */
export async function writeLaunch(use: TerminalUse, spec: TerminalSpec): Promise<string> {
  const { runFolder, cwd, program } = spec;
  await remove(runFolder);
  mkdirSync(runFolder, { recursive: true, mode: 0o700 });
  const { args, env } = await use.prepare(spec);
  const gitless = spec.origin && spec.access !== 'full' && withoutGit(runFolder);
  const launch: TerminalLaunch = {
    command: program.command,
    args,
    cwd,
    env: { ...env, ...gitless },
    record: recordOf(runFolder),
  };
  const path = join(runFolder, 'launch.json');
  writeFileSync(path, JSON.stringify(launch), { mode: 0o600 });
  return path;
}

export async function closeTerminal(paths: HomePaths, terminal: Terminal, clock: Clock) {
  const folder = folderOf(paths, terminal);
  await endTree({ mark: terminal.run, roots: await recordedIn(folder), groups: [] }, clock);
  const newConversation = adapterNamed(terminal.adapter)?.terminal?.newConversation?.(folder);
  await remove(folder);
  return { newConversation };
}
