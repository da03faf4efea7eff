import { awake } from '@teamd/shared/awake-time';
import isOlder from 'semver/functions/lt.js';
import major from 'semver/functions/major.js';
import which from 'which';
import type { LeadClient, Problem } from './client.ts';

const PATIENCE_MS = 10_000;

const versions = new Map<string, Promise<string | undefined>>();

/** The version that a program reports, if it runs and reports one. Some take seconds, so each is asked once. */
export function versionOf(program: string): Promise<string | undefined> {
  if (!versions.has(program)) versions.set(program, askVersion(program));
  return versions.get(program) as Promise<string | undefined>;
}

async function askVersion(program: string): Promise<string | undefined> {
  // Loaded late, since the other commands have no use for it.
  const { execa } = await import('execa');
  const { stdout, failed } = await awake.within(PATIENCE_MS, (cancelSignal) =>
    execa(program, ['--version'], {
      stdin: 'ignore',
      cancelSignal,
      killSignal: 'SIGKILL',
      reject: false,
    }),
  );
  return failed ? undefined : /\b[1-9]\d*\.\d+\.\d+|\b0\.\d+\.\d+/.exec(stdout)?.[0];
}

export const pathOf = ({ command }: LeadClient) => which.sync(command, { nothrow: true }) ?? undefined;

interface Found {
  path?: string;
  version?: string;
  tooOld?: Problem;
  untested?: Problem;
}

export async function findClient(client: LeadClient): Promise<Found> {
  const { title, oldestVersion, testedVersion, howToUpdate } = client;
  const path = pathOf(client);
  const version = path && testedVersion && (await versionOf(path));
  if (!version || !testedVersion) return { path };
  const loose = { loose: true };
  if (oldestVersion) {
    const detail = `${title} ${version} is too old for teamd's hooks, which need ${oldestVersion} or later.`;
    return { path, version, tooOld: isOlder(version, oldestVersion, loose) ? { detail, fix: howToUpdate } : undefined };
  }
  const detail = `${title} ${version} may not push mail to a lead, which is tested with ${testedVersion}.`;
  if (isOlder(version, testedVersion, loose)) return { path, version, untested: { detail, fix: howToUpdate } };
  const fix = 'If no mail comes, have the lead wait with inbox_read.';
  return { path, version, untested: major(version, loose) > major(testedVersion) ? { detail, fix } : undefined };
}
