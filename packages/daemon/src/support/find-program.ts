import type { Environment } from '@teamd/shared/names';
import which from 'which';

/** Windows spells it `Path`. */
function lookUp(env: Environment, name: string): string | undefined {
  return env[name] ?? Object.entries(env).find(([spelled]) => spelled.toUpperCase() === name)?.[1];
}

/** Looks on the PATH of `env`, never on the daemon's own. */
export function findProgram(command: string, env: Environment): string | undefined {
  // `which` would take an empty path for the daemon's.
  const path = lookUp(env, 'PATH') || '/usr/bin:/bin';
  return which.sync(command, { path, pathExt: lookUp(env, 'PATHEXT'), nothrow: true }) ?? undefined;
}
