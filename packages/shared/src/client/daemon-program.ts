import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import isNewer from 'semver/functions/gt.js';
import { TeamdError } from '../errors.ts';
import { bundlePath, nodePath, versionBeside } from '../installation.ts';
import { limits } from '../limits.ts';
import { type HomePaths, prepareHome } from '../paths.ts';
import { platform } from '../platform/index.ts';
import { lineSplitter, parseObject } from '../wire/lines.ts';
import type { DaemonProgram, StartReport } from '../wire/protocol.ts';

/** The daemon serves every project, so it gets none of the secrets or settings of whoever starts it. */
const DAEMON_VARIABLES =
  /^(PATH|HOME|USER|LANG|TMPDIR|TZ|SYSTEMROOT|USERPROFILE|(LOCAL)?APPDATA|TE?MP|PATHEXT|COMSPEC)$/i;

/** Under load, V8 would take 48 MB or more for short-lived objects alone. */
const SMALL_NURSERY = '--max-semi-space-size=2';
const KILLED_IN_SHELL = 137;

export function ownProgram(): DaemonProgram {
  return { node: nodePath(), bundle: bundlePath('daemon') };
}

/** A process outlives its files, as when its Node is uninstalled or teamd is moved. */
export function lostFileOf({ node, bundle }: DaemonProgram): string | undefined {
  return [node, bundle].find((path) => !existsSync(path));
}

export function checkStillInstalled(program: DaemonProgram): void {
  const lost = lostFileOf(program);
  if (!lost) return;
  throw new TeamdError(
    'config',
    `teamd runs from ${lost}, which no longer exists. Run \`teamd install\` in a terminal, and start the lead anew.`,
  );
}

/** The daemon that ran last if it is newer than ours, since ours may be too old for its store. */
export function newestProgram(paths: HomePaths): DaemonProgram {
  const own = ownProgram();
  try {
    const { node, bundle } = JSON.parse(readFileSync(paths.daemonRecord, 'utf8')) as DaemonProgram;
    const isUsable = !lostFileOf({ node, bundle });
    return isUsable && isNewer(versionBeside(bundle), versionBeside(own.bundle)) ? { node, bundle } : own;
  } catch {
    return own;
  }
}

const START_AND_WAIT = `
  const [command, ...args] = process.argv.slice(1);
  require('node:child_process')
    .spawn(command, args, { detached: true, windowsHide: true, stdio: 'inherit' })
    .on('exit', (status, signal) => process.exit(status ?? (signal === 'SIGKILL' ? ${KILLED_IN_SHELL} : 1)));`;

/**
 * OpenCode ends all that descends from its relay, and so does Codex on Windows. So this program stands in between, and
 * is killed once the daemon has reported.
 */
export function goBetween(node: string, shell: string | undefined): [string, ...string[]] {
  return shell ? [shell, '-c', '"$@"; exit', 'sh'] : [node, '-e', START_AND_WAIT, '--'];
}

/**
 * Starts a detached daemon and resolves with its first report. With `handoffState` it is a successor: it gets that
 * text on stdin and waits for the running daemon to end.
 */
export function spawnDaemon(paths: HomePaths, program: DaemonProgram, handoffState?: string): Promise<StartReport> {
  checkStillInstalled(program);
  prepareHome(paths);
  const inherited = Object.entries(process.env).filter(([name]) => DAEMON_VARIABLES.test(name));
  const crashLog = openSync(paths.crashLog, 'a', 0o600);
  const words = [SMALL_NURSERY, program.bundle, ...(handoffState === undefined ? [] : ['--successor'])];
  const hasGoBetween = handoffState === undefined;
  const [command, ...args] = hasGoBetween
    ? [...goBetween(program.node, platform.systemShell), program.node, ...words]
    : [program.node, ...words];
  const child = spawn(command, args, {
    cwd: paths.home,
    env: { ...Object.fromEntries(inherited), TEAMD_HOME: paths.home },
    detached: true,
    windowsHide: true,
    stdio: [handoffState === undefined ? 'ignore' : 'pipe', 'pipe', crashLog],
  });
  closeSync(crashLog);
  child.stdin?.on('error', () => {}).end(handoffState);

  return new Promise<StartReport>((resolve, reject) => {
    const fail = (message: string) => reject(new TeamdError('unavailable', message));
    const line = (text: string) => {
      const report = parseObject(text) as StartReport | undefined;
      if (report?.state === 'failed') fail(report.message);
      else if (report) resolve(report);
    };
    child.stdout?.on('data', lineSplitter(limits.frameBytes, { line, overflow() {} }));
    child.on('error', (error) => fail(`Cannot start the teamd daemon: ${error.message}. Run \`teamd doctor\`.`));
    child.on('close', (status, signal) => {
      // Killed from outside, which says nothing about the next try.
      if (signal === 'SIGKILL' || status === KILLED_IN_SHELL) resolve({ state: 'taken' });
      else
        fail(
          `The teamd daemon ended as it started (${signal ?? `status ${status}`}). See ${paths.crashLog}, and run \`teamd doctor\`.`,
        );
    });
  }).finally(() => {
    if (hasGoBetween) child.kill('SIGKILL');
    child.stdout?.destroy();
    child.unref();
  });
}
