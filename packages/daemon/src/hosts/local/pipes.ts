// A program on this machine that reaches another, such as ssh. It is a run, so the next daemon ends it.
import { resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { TeamdError } from '@teamd/shared/errors';
import { WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { platform } from '@teamd/shared/platform/index';
import { execa } from 'execa';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { findProgram } from '../../support/find-program.ts';
import { newRunId } from '../contract.ts';
import type { StartProgram } from '../remote/contract.ts';
import { endingOf, tailOf } from './agent-process.ts';
import { openRun } from './runs.ts';

const STDERR_TAIL_CHARS = 4_000;
const DRAIN_MS = 200;

export const pipesOn =
  (paths: HomePaths, clock: Clock): StartProgram =>
  ({ command, args }, env) => {
    const program = findProgram(command, env);
    if (!program) throw new TeamdError('not_found', `${command} is not on this machine's PATH. Install it.`);
    const run = openRun(paths, newRunId(), clock);
    const child = execa(resolve(program), args, {
      cwd: paths.home,
      env: { ...env, [WORKER_MARK_VARIABLE]: run.mark },
      extendEnv: false,
      buffer: false,
      reject: false,
      // With no terminal, it cannot ask for anything.
      detached: platform.hasProcessGroups,
      windowsHide: true,
    });
    const stderrTail = tailOf(child.stderr, STDERR_TAIL_CHARS);
    child.stdin.on('error', () => {});
    // execa would throw away what is printed before anyone listens.
    const output = child.stdout.pipe(new PassThrough());
    const closed = new Promise((done) => child.once('close', done));
    const exited = endingOf(child);
    run.adopt({ pid: child.pid, exited });
    const ended = exited.then(async (how) => {
      await untilSettled(clock, DRAIN_MS, closed);
      return { how, stderr: stderrTail() };
    });
    const end = () =>
      run.end().finally(() => {
        for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
        output.end();
      });
    return { input: child.stdin, output, ended, end };
  };
