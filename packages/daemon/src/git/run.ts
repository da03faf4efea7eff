import { resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { execa } from 'execa';
import { findProgram } from '../support/find-program.ts';

/** They say where git and the user's settings are. Others, such as GIT_DIR, would turn it to another repository. */
const KEPT_GIT_VARIABLES = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL))$/i;

export interface GitOptions {
  cwd: string;
  /** A lead's environment, on whose PATH git is looked up. */
  env: Environment;
  /** Set on top of it. */
  variables?: Environment;
  signal?: AbortSignal;
  /** git is ended once it has printed this much, and that counts as success. */
  enoughBytes?: number;
}

export interface GitResult {
  /** Undefined if a signal ended it. */
  status: number | undefined;
  stdout: string;
  stderr: string;
}

/** Runs git with no shell and no terminal. A status other than 0 is the caller's to judge. */
export async function git(args: string[], options: GitOptions): Promise<GitResult> {
  const { cwd, env, variables, signal, enoughBytes } = options;
  const program = findProgram('git', env);
  if (!program) throw new TeamdError('not_found', 'git is not on PATH. Install it.');
  const inherited = Object.entries(env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_GIT_VARIABLES.test(name));
  const result = await execa(resolve(program), args, {
    cwd,
    env: { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: '0', ...variables },
    extendEnv: false,
    stdin: 'ignore',
    encoding: 'buffer',
    stripFinalNewline: false,
    ...(enoughBytes && { maxBuffer: { stdout: enoughBytes } }),
    cancelSignal: signal,
    reject: false,
    windowsHide: true,
  });
  const text = (bytes: Uint8Array | undefined) => Buffer.from(bytes ?? []).toString();
  return {
    status: result.stdout?.length === enoughBytes && result.isMaxBuffer ? 0 : result.exitCode,
    stdout: text(result.stdout),
    stderr: text(result.stderr).trim() || (result.originalMessage ?? ''),
  };
}
