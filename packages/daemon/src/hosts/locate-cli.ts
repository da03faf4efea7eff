import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { Adapter, Program } from '../adapters/contract.ts';
import { findProgram } from '../support/find-program.ts';

/** An adapter's CLI on this machine, with its command resolved to a path. */
export function locateCli(adapter: Adapter, { command, args }: Program, env: Environment): Program {
  const path = findProgram(command, env);
  if (path) return { command: path, args };
  throw new TeamdError('not_found', `The ${adapter.name} CLI \`${command}\` is not on PATH. ${adapter.installHint}`);
}
