import { type Environment, WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { execa } from 'execa';
import { findProgram } from '../../support/find-program.ts';
import { endingOf } from './agent-process.ts';
import { openRun } from './runs.ts';

const OUTPUT_TAIL_CHARS = 8_000;

export interface ShellJob {
  /** The person's own words, from a config file. Nothing is ever put into it. */
  command: string;
  cwd: string;
  env: Environment;
  input: string;
  signal: AbortSignal;
}

/** Runs a command until it exits or `signal` aborts, and then ends all that it started. */
export async function runShell(
  paths: HomePaths,
  job: ShellJob,
): Promise<{ ending: string; passed: boolean; output: string }> {
  const { command, cwd, input, signal } = job;
  signal.throwIfAborted();
  const shell = platform.shell((program) => findProgram(program, job.env));
  const run = openRun(paths);
  const env = { ...job.env, PWD: cwd, [WORKER_MARK_VARIABLE]: run.mark };
  const child = execa(shell, ['-c', command], {
    cwd,
    env,
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: platform.hasProcessGroups,
    windowsHide: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-OUTPUT_TAIL_CHARS);
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const exited = endingOf(child);
  run.adopt({ pid: child.pid, exited });
  const end = () => void run.end().catch(() => {});
  signal.addEventListener('abort', end);
  const ending = await exited;
  signal.removeEventListener('abort', end);
  await run.end();
  // Its pipes close now that nothing of it is left.
  await Promise.race([child, new Promise((resolve) => setTimeout(resolve, 1_000))]);
  return { ending, passed: ending === 'status 0' && !signal.aborted, output };
}
