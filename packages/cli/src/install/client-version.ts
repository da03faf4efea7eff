import { platform } from '@teamd/shared/platform/index';
import { runWithin } from '@teamd/shared/run-within';
import isOlder from 'semver/functions/lt.js';
import major from 'semver/functions/major.js';
import which from 'which';
import type { LeadClient, Problem } from './client.ts';

export const VERSION_PATIENCE_MS = 10_000;

interface Answer {
  version?: string;
  /** It was stopped, which on a busy machine says nothing about the program. */
  isLate: boolean;
}

const answers = new Map<string, Promise<Answer>>();

/** The version that a program reports, if it runs and reports one. Some take seconds, so each is asked once. */
export function versionOf(program: string): Promise<Answer> {
  if (!answers.has(program)) answers.set(program, askVersion(program));
  return answers.get(program) as Promise<Answer>;
}

async function askVersion(program: string): Promise<Answer> {
  // Loaded late, since the other commands have no use for it.
  const { execa } = await import('execa');
  const { stdout, failed, isCanceled } = await runWithin(VERSION_PATIENCE_MS, (cancelSignal) =>
    execa(program, ['--version'], { stdin: 'ignore', cancelSignal, reject: false }),
  );
  const version = failed ? undefined : /\b[1-9]\d*\.\d+\.\d+|\b0\.\d+\.\d+/.exec(stdout)?.[0];
  return { version, isLate: isCanceled };
}

export const pathOf = ({ command }: LeadClient) => which.sync(command, { nothrow: true }) ?? undefined;

interface Found {
  path?: string;
  version?: string;
  tooOld?: Problem;
  untested?: Problem;
}

export async function findClient(client: LeadClient): Promise<Found> {
  const { title } = client;
  const path = pathOf(client);
  const version = path && client.versions && (await versionOf(path)).version;
  if (!version || !client.versions) return { path };
  const { oldest, tested, howToUpdate } = client.versions;
  const loose = { loose: true };
  if (oldest) {
    const detail = `${title} ${version} is too old for teamd's hooks, which need ${oldest} or later.`;
    return { path, version, tooOld: isOlder(version, oldest, loose) ? { detail, fix: howToUpdate } : undefined };
  }
  const detail = `${title} ${version} may not push mail to a lead, which is tested with ${tested}.`;
  if (isOlder(version, tested, loose)) return { path, version, untested: { detail, fix: howToUpdate } };
  const fix = 'If no mail comes, have the lead wait with inbox_read.';
  return { path, version, untested: major(version, loose) > major(tested) ? { detail, fix } : undefined };
}

/**
 * Goes before a CLI's own updater, which calls npm if npm installed the CLI. npm 12 would skip the package's install
 * script, and so replace a working program with one that does not start.
 */
export const allowingScripts = (name: string) => platform.variablePrefix('npm_config_allow_scripts', name);
