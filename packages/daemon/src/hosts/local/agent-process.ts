import { EventEmitter } from 'node:events';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { parseObject } from '@teamd/shared/wire/lines';
import { execa, type ResultPromise } from 'execa';
import type { AgentProcess } from '../../adapters/contract.ts';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import { PacedLines } from './paced-lines.ts';

const STDERR_TAIL_CHARS = 2_000;
/** A command of the agent may hold its pipes open long after it has ended. */
const DRAIN_MS = 200;

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Environment;
  /** The processes of one team share the pace at which their output is read. */
  teamId?: string;
}

/** Resolves with how a child ended: "status 1", "signal SIGKILL" or why it never ran. */
export function endingOf(child: ResultPromise): Promise<string> {
  return new Promise((resolve) => {
    child.once('exit', (status, signal) => resolve(signal ? `signal ${signal}` : `status ${status}`));
    if (child.pid === undefined) void child.then((result) => resolve(result.originalMessage ?? 'no process'));
  });
}

/** Returns a function that gives the last characters of the stream so far, as plain text. */
export function tailOf(stream: Readable, chars: number): () => string {
  let tail = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-chars);
  });
  return () => stripVTControlCharacters(tail).trim();
}

export function spawnAgent({ command, args, cwd, env, teamId = '' }: Launch, clock: Clock): AgentProcess {
  const child = execa(command, args, {
    cwd,
    env: platform.launchEnvironment(command, args, env),
    extendEnv: false,
    buffer: false,
    reject: false,
    // Its own process group, so that it can be ended with all that it starts.
    detached: platform.hasProcessGroups,
    windowsHide: true,
  });
  const output = new EventEmitter<{ message: [Record<string, unknown>] }>();
  const lines = new PacedLines(child.stdout, teamId, (text) => {
    const message = parseObject(text);
    if (message) output.emit('message', message);
  });
  const stderrTail = tailOf(child.stderr, STDERR_TAIL_CHARS);
  child.stdin.on('error', () => {});

  const closed = new Promise((resolve) => child.once('close', resolve));
  const exited = endingOf(child).then(async (ending) => {
    await untilSettled(clock, DRAIN_MS, closed);
    await lines.caughtUp();
    output.removeAllListeners();
    return ending;
  });

  return {
    pid: child.pid,
    exited,
    write: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
    writeTogether(work) {
      child.stdin.cork();
      try {
        work();
      } finally {
        child.stdin.uncork();
      }
    },
    onMessage: (listener) => void output.on('message', listener),
    onOutput(listener) {
      child.stdout.on('data', listener);
      return () => void child.stdout.off('data', listener);
    },
    caughtUp: () => lines.caughtUp(),
    stderrTail,
  };
}
