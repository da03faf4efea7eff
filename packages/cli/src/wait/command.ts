import { constants } from 'node:os';
import { awake } from '@teamd/shared/awake-time';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { personClient } from '../daemon-client.ts';
import type { TeamOption } from '../members/conventions.ts';
import { printError, printInert } from '../output.ts';
import { type Follower, follow } from './follow.ts';
import { goesOn, lastLines, printTimed, progressLine, waitingLines } from './lines.ts';

const EXIT_CODES = { done: 0, stuck: 1, needs_person: 4, working: 124 };
/** Some CIs end a job that prints nothing for ten minutes. */
const LONGEST_SILENCE_MS = 300_000;

interface Options extends TeamOption {
  timeout?: number;
  json?: boolean;
}

function seconds(text: string): number {
  if (/^\d{1,9}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, such as 3600.');
}

export const timeoutOption = () =>
  new Option('--timeout <seconds>', 'stop waiting after this long, and exit 124. The team goes on').argParser(seconds);

/** A reader that leaves early must not make the work pass for done. */
export function failIfOutputCloses(): void {
  process.stdout.prependListener('error', () => process.exit(process.exitCode ?? 1));
}

function printer(): Follower {
  const told = new Set<string>();
  let latest: string | undefined;
  const repeat = setInterval(() => latest && printTimed(latest), LONGEST_SILENCE_MS).unref();
  return {
    saw(standing) {
      const line = progressLine(standing);
      if (line !== latest) {
        printTimed(line);
        repeat.refresh();
      }
      latest = line;
      for (const waiting of waitingLines(standing)) {
        if (!told.has(waiting)) printTimed(waiting);
        told.add(waiting);
      }
    },
    lostDaemon: () => printTimed('The daemon has gone. Connecting again.'),
  };
}

/** Sets the exit code. */
export async function waitForTeam({ team, timeout, json }: Options): Promise<void> {
  const client = personClient();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      printError(`Stopped waiting. ${goesOn({ team })}`);
      process.exit(128 + constants.signals[signal]);
    });
  }
  const follower = json ? { saw() {}, lostDaemon() {} } : printer();
  const following = (late: AbortSignal) => follow(client, team, late, follower);
  const standing = await (timeout === undefined
    ? following(new AbortController().signal)
    : awake.within(timeout * 1000, following));
  const { mark: _, ...result } = standing;
  process.exitCode = EXIT_CODES[standing.state];
  if (json) printInert(JSON.stringify({ ...result, exit_code: process.exitCode }));
  else printTimed(lastLines(standing, { team }));
}

export function registerWait(program: Command): void {
  program
    .command('wait')
    .description('wait for a team: exits 0 when it is done, 1 when it is stuck, and 4 when it needs you')
    .addOption(timeoutOption())
    .option('--team <name>', 'needed only with several teams in this project')
    .option('--json', 'print only the outcome, as JSON')
    .action((options: Options) => {
      failIfOutputCloses();
      return waitForTeam(options);
    });
}
