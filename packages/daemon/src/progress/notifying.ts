// How a notification gets to the person: by their own command, or else on their desktop.
import { messageOf } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { oneLine, printable } from '@teamd/shared/text';
import type { Settings } from '../config/settings.ts';
import { type ProgramCommand, runUntil } from '../hosts/contract.ts';
import { withDeadline } from '../support/deadline.ts';
import { hasDesktop } from '../support/desktop.ts';
import { findProgram } from '../support/find-program.ts';
import type { Uses } from '../teams/services.ts';
import type { State } from './reasons.ts';

const LIMIT_S = 30;
const MOST_OUTPUT_BYTES = 1_000_000;
const LOGGED_CHARS = 500;
/** Windows shows no more. */
const DESKTOP_CHARS = { title: 60, text: 250 };
const HEADLINES = { needs_person: 'needs you', stuck: 'is stuck', done: 'is done' };

export interface Notification {
  event: Exclude<State, 'working'>;
  project: string;
  team: string;
  text: string;
}

export interface Channel {
  name: string;
  commandFor(notification: Notification): Omit<ProgramCommand, 'cwd'>;
}

/** It is not run as a gate is, with the mark of a worker, since it may well call `teamd report`. */
const ownCommand = (script: string, env: Environment): Channel => ({
  name: 'the notify command',
  commandFor: (notification) => ({
    command: platform.shell((program) => findProgram(program, env)),
    args: ['-c', script],
    env,
    input: `${JSON.stringify({ ...notification, text: printable(notification.text) })}\n`,
  }),
});

const desktop = (env: Environment): Channel => ({
  name: platform.notifier.command,
  commandFor({ event, team, text }) {
    const title = oneLine(`teamd: ${team} ${HEADLINES[event]}`, DESKTOP_CHARS.title);
    const { args, variables } = platform.notifier.showing(title, oneLine(printable(text), DESKTOP_CHARS.text));
    return { command: platform.notifier.command, args, env: { ...env, ...variables } };
  },
});

export function channelFor({ notify, desktop_notifications }: Settings, env: Environment): Channel | undefined {
  if (notify) return ownCommand(notify, env);
  const canShow = desktop_notifications && hasDesktop(env) && findProgram(platform.notifier.command, env);
  return canShow ? desktop(env) : undefined;
}

/** Never rejects. A failure is logged, and not tried again. */
export async function deliver(
  { host, clock, log, paths }: Uses<'host' | 'clock' | 'log' | 'paths'>,
  channel: Channel,
  notification: Notification,
  stopping: AbortSignal,
): Promise<void> {
  const attempt = async (limit: AbortSignal) => {
    // Not in the project, whose files workers may have written.
    const command = { ...channel.commandFor(notification), cwd: paths.home, enoughBytes: MOST_OUTPUT_BYTES };
    const { status, stderr } = await runUntil(host, limit, (run) => host.runProgram(run, command));
    if (limit.aborted) return stopping.aborted ? 'it was ended with the daemon' : `it was ended after ${LIMIT_S} s`;
    return status === 0 ? undefined : `${status ? `status ${status}` : 'a signal ended it'}. ${stderr}`;
  };
  const problem = await withDeadline(clock, LIMIT_S * 1000, stopping, attempt).catch(messageOf);
  if (!problem) return;
  const why = oneLine(log.redact(problem), LOGGED_CHARS);
  log.write(`${channel.name} failed for "${notification.event}" of the team ${notification.team}: ${why}`);
}
