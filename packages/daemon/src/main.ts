// The daemon's process. It says on stdout, in one line, how its start went.

import { text } from 'node:stream/consumers';
import { setFlagsFromString } from 'node:v8';
import { wasStopped } from '@teamd/shared/client/connect';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import { homePaths, prepareHome } from '@teamd/shared/paths';
import { projectOf } from '@teamd/shared/project';
import type { StartReport } from '@teamd/shared/wire/protocol';
import { checkHosts } from './check-hosts.ts';
import { SettingsReader } from './config/settings.ts';
import { Daemon } from './daemon.ts';
import { LocalHost } from './hosts/local/host.ts';
import { checkLogins } from './logins.ts';
import { checkSettings } from './operations/inspection.ts';
import { takeLock } from './store/lock.ts';
import { systemClock as clock, sleep } from './support/clock.ts';
import { Log } from './support/log.ts';

const SUCCESSION = { patienceMs: 30_000, pollMs: 5 };

const paths = homePaths();
const log = new Log(paths, clock);

function print(value: object): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(`${JSON.stringify(value)}\n`, resolve));
}

const report = (start: StartReport) => print(start);

/** For `teamd doctor`, which must work while no daemon can run. */
async function printSettingsCheck(): Promise<unknown> {
  try {
    const project = projectOf(process.cwd(), paths.home);
    return print(
      await checkSettings(new SettingsReader(paths), new LocalHost(paths, clock), project, process.env, process.cwd()),
    );
  } catch (error) {
    return print({ error: messageOf(error) });
  }
}

async function printLogins(): Promise<never> {
  const { settings } = new SettingsReader(paths).read(projectOf(process.cwd(), paths.home), process.env);
  await print({ logins: await checkLogins({ paths, clock }, settings, process.cwd(), process.env) });
  process.exit(0);
}

async function printHosts(): Promise<never> {
  const interruption = new AbortController();
  // It has pods to delete first.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());
  try {
    const { settings } = new SettingsReader(paths).read(projectOf(process.cwd(), paths.home), process.env);
    await print({ hosts: await checkHosts({ paths, clock, cancelled: interruption.signal }, settings, process.env) });
  } catch (error) {
    await print({ error: messageOf(error), isOfSettings: error instanceof TeamdError && error.code === 'config' });
  }
  process.exit(0);
}

async function succeedToLock(): Promise<boolean> {
  if (takeLock(paths.lock)) return true;
  await report({ state: 'waiting' });
  for (
    const deadline = clock.uptime() + SUCCESSION.patienceMs;
    clock.uptime() < deadline;
    await sleep(clock, SUCCESSION.pollMs)
  ) {
    if (takeLock(paths.lock)) return true;
  }
  return false;
}

async function start(): Promise<void> {
  version();
  prepareHome(paths);
  const handoffState = process.argv.includes('--successor') ? await text(process.stdin) : undefined;
  const hasLock = handoffState === undefined ? takeLock(paths.lock) : await succeedToLock();
  // Whoever means to undo `teamd stop` removes the marker first, so this start was under way before the stop.
  if (!hasLock || wasStopped(paths)) {
    await report({ state: 'taken' });
    process.exit(0);
  }
  process.on('unhandledRejection', (error) => log.error('unexpected', error));
  await new Daemon(paths, log, handoffState).start();
  await report({ state: 'ready' });
}

async function fail(error: unknown): Promise<void> {
  const unexpected = `The teamd daemon cannot start: ${messageOf(error)}. Run \`teamd doctor\`.`;
  await report({ state: 'failed', message: error instanceof TeamdError ? error.message : unexpected });
  process.exit(1);
}

// By default V8 lets garbage grow to four times the live heap. A V8 without this flag passes it over.
setFlagsFromString('--heap-growing-percent=30');
// Mail is rare, so its path never runs often enough for V8 to compile it unasked.
setFlagsFromString('--always-sparkplug');
// Its starter closes the pipe after the first line.
process.stdout.on('error', () => {});
// A write past a file size limit must fail like one to a full disk. Libraries that hook signals would make it fatal.
process.on('SIGXFSZ', () => {});
if (process.argv.includes('--check-settings')) void printSettingsCheck();
else if (process.argv.includes('--check-logins')) printLogins().catch(fail);
else if (process.argv.includes('--check-hosts')) void printHosts();
else start().catch(fail);
