import { type Environment, WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import { type Host, type ProgramCommand, type ProgramResult, runUntil } from '../hosts/contract.ts';

/** They say where git and the user's settings are. Others, such as GIT_DIR, would turn it to another repository. */
const KEPT_GIT_VARIABLES = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL))$/i;

export interface GitOptions {
  host: Host;
  cwd: string;
  /** A lead's environment, on whose PATH git is looked up. */
  env: Environment;
  /** Set on top of it. */
  variables?: Environment;
  input?: string;
  files?: ProgramCommand['files'];
  signal?: AbortSignal;
  /** git is ended once it has printed this much, and that counts as success. */
  enoughBytes?: number;
}

/** Runs git with no shell and no terminal. A status other than 0 is the caller's to judge. */
export function git(args: string[], options: GitOptions): Promise<ProgramResult> {
  const { host, cwd, variables, input, files, signal, enoughBytes } = options;
  const inherited = Object.entries(options.env).filter(
    ([name]) => !/^GIT_/i.test(name) || KEPT_GIT_VARIABLES.test(name),
  );
  return runUntil(host, signal, (run) => {
    // The mark lets the next daemon find it, even if this one is killed before it has noted the pid.
    const env = {
      ...Object.fromEntries(inherited),
      GIT_TERMINAL_PROMPT: '0',
      [WORKER_MARK_VARIABLE]: run,
      ...variables,
    };
    return host.runProgram(run, { command: 'git', args, cwd, env, input, files, enoughBytes });
  });
}
