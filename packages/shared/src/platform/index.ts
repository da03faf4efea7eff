// The one place that asks which system this is.

import { execFile, execFileSync } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import { awake } from '../awake-time.ts';
import type { Environment } from '../names.ts';
import type { Platform, SystemTools } from './contract.ts';
import { linux } from './linux.ts';
import { macos } from './macos.ts';
import { windows } from './windows.ts';

/** A list of all processes with their environments outgrows the default of 1 MiB. */
const OPTIONS = { encoding: 'utf8', windowsHide: true, maxBuffer: 256 * 1024 * 1024 } as const;
const PATIENCE_MS = 30_000;

const systemTools: SystemTools = {
  runSync: (command, args, env) =>
    execFileSync(command, args, { ...OPTIONS, env, timeout: PATIENCE_MS, stdio: ['ignore', 'pipe', 'pipe'] }),
  run: (command, args, env) =>
    awake.within(PATIENCE_MS, async (signal) => {
      const running = promisify(execFile)(command, args, { ...OPTIONS, env, signal });
      // PowerShell may wait for the end of its input.
      running.child.stdin?.end();
      return (await running).stdout;
    }),
};

export function platformNamed(name: NodeJS.Platform, tools = systemTools): Platform {
  if (name === 'linux') return linux;
  return name === 'win32' ? windows(tools, process.env.SystemRoot) : macos(tools);
}

export const platform = platformNamed(process.platform);

/** The home folder as a program that runs in `env` finds it. Git Bash sets a HOME that Windows programs pass over. */
export function userHome(env: Environment, { homeVariable }: Platform = platform): string {
  return env[homeVariable] || homedir();
}
