import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { codeOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { platform } from '@teamd/shared/platform/index';
import { readProcess } from '@teamd/shared/process-identity';
import type { TerminalLaunch } from '@teamd/shared/terminal-launch';
import type { Command } from 'commander';
import { askOnce, refuseInsideWorker, withDaemon } from '../daemon-client.ts';
import { print } from '../output.ts';

/** These describe the terminal, and the worker's are those of another, or of none. */
const OF_TERMINAL =
  /^(TERM(_.*|INFO.*)?|COLOR(TERM|FGBG)|(NO|FORCE)_COLOR|CI|COLUMNS|LINES|TMUX.*|STY|ZELLIJ.*|(KITTY|WEZTERM|ITERM|GHOSTTY|WT|VTE)_.*|LC_TERMINAL.*|SSH_TTY|GPG_TTY|(WAYLAND_)?DISPLAY)$/;

function inThisTerminal(env: Environment): Environment {
  const part = (from: Environment, isOfTerminal: boolean) =>
    Object.entries(from).filter(([name]) => OF_TERMINAL.test(name) === isOfTerminal);
  return Object.fromEntries([...part(env, false), ...part(process.env, true)]);
}

function takeLaunch(path: string): TerminalLaunch {
  const launch = JSON.parse(readFileSync(path, 'utf8')) as TerminalLaunch;
  rmSync(path);
  return launch;
}

/** Resolves with how it failed, if it did. */
async function runInTerminal({ command, args, cwd, env, record }: TerminalLaunch): Promise<string | undefined> {
  const { execa } = await import('execa');
  const cli = execa(command, args, {
    cwd,
    env: platform.launchEnvironment(command, args, inThisTerminal(env)),
    extendEnv: false,
    stdio: 'inherit',
    reject: false,
  });
  const { pid, startTime } = (cli.pid !== undefined && readProcess(cli.pid)) || {};
  if (pid) appendFileSync(record, `${JSON.stringify({ pid, startTime })}\n`, { mode: 0o600 });
  // Ctrl-C is for the CLI, which gets it too.
  const ignore = () => {};
  process.on('SIGINT', ignore);
  const { failed, signal, exitCode, originalMessage } = await cli;
  process.off('SIGINT', ignore);
  if (!failed) return undefined;
  return signal ? `signal ${signal}` : exitCode === undefined ? originalMessage : `status ${exitCode}`;
}

async function letGoOn(team: string, name: string): Promise<void> {
  try {
    const { is_new_conversation, waiting } = await askOnce('worker_detach', { team, name });
    const where = is_new_conversation ? 'the new conversation that you began' : 'its conversation';
    print(waiting ? `You have left ${name}, who still waits: ${waiting}.` : `${name} goes on in ${where}.`);
  } catch (error) {
    if (codeOf(error) !== 'not_found') throw error;
    print(`${name} is no longer in a team.`);
  }
}

async function attach(name: string, options: { team?: string; now?: boolean }): Promise<void> {
  refuseInsideWorker();
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new TeamdError(
      'invalid',
      `teamd attach needs a terminal. Without one, use \`teamd say\` and \`teamd logs\`.`,
    );
  const started = readProcess(process.pid)?.startTime;
  if (!started)
    throw new TeamdError('unavailable', "This system's processes cannot be read. `teamd doctor` says more.");
  const { team, adapter, launch } = await withDaemon((ask) =>
    ask('worker_attach', { ...options, name, started }, print),
  );
  print(`Opening ${name} in ${adapter}. It is paused, and has no team tools, until you quit.`);
  const failure = await runInTerminal(takeLaunch(launch));
  await letGoOn(team, name);
  if (failure) throw new TeamdError('unavailable', `${adapter} ended with ${failure}. What it printed is above.`);
}

export function registerAttach(program: Command): void {
  program
    .command('attach <worker>')
    .description('pause a worker, and open its conversation in its own CLI until you quit that')
    .option('--now', 'do not wait for its present step to end')
    .option('--team <name>', 'needed only with several teams in this project')
    .action(attach);
}
