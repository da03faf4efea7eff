import { bundlePath, nodePath } from '@teamd/shared/installation';
import type { Environment } from '@teamd/shared/names';
import { execa } from 'execa';

const PATIENCE_MS = 60_000;

/** Runs `teamd`. Its exit status is the caller's to judge. */
export function runTeamd(args: string[], cwd: string, env: Environment, cancelSignal: AbortSignal) {
  return execa(nodePath(), [bundlePath('teamd'), ...args], {
    cwd,
    env,
    extendEnv: false,
    stdin: 'ignore',
    timeout: PATIENCE_MS,
    cancelSignal,
    reject: false,
    windowsHide: true,
  });
}
