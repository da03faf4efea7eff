// The other machines of the user's config: `teamd hosts`, and the same checks for `teamd doctor`.
import { existsSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import type { HostFinding, HostReport } from '@teamd/shared/host-report';
import { bundlePath } from '@teamd/shared/installation';
import { homePaths } from '@teamd/shared/paths';
import { oneLine } from '@teamd/shared/text';
import { parseObject } from '@teamd/shared/wire/lines';
import type { Command } from 'commander';
import { columns, print, printJson } from '../output.ts';
import { type Check, failed, passed, problemOf, warned } from './check.ts';

const ITEMS: HostFinding['item'][] = ['link', 'node', 'git', 'agents', 'sandbox'];
const OTHERWISE = "Run the host's command by hand, with `node --version` at its end, and correct what fails.";
const UNCHECKED = 'Make sure that TMPDIR names a writable folder, or install teamd again.';

interface Answer {
  hosts?: HostReport[];
  error?: string;
  isOfSettings?: boolean;
}

/** It bounds each of its steps, and deletes its pods also when it is interrupted. */
async function askForReports(): Promise<HostReport[]> {
  const { execa } = await import('execa');
  const options = { stdin: 'ignore', reject: false } as const;
  const { stdout, stderr } = await execa(process.execPath, [bundlePath('daemon'), '--check-hosts'], options);
  const { hosts, error, isOfSettings } = (parseObject(stdout) ?? {}) as Answer;
  if (hosts) return hosts;
  if (!existsSync(bundlePath('daemon'))) throw new TeamdError('config', "teamd's files are missing. Install it again.");
  if (error) throw new TeamdError(isOfSettings ? 'config' : 'unavailable', error);
  throw new TeamdError('unavailable', `The check of the hosts ended early: ${oneLine(stderr, 300)}`);
}

function slotsOf({ slots: { used, limit } }: HostReport): string {
  return `${used ?? '?'} of ${limit ?? 'any number'}`;
}

function problemsOf({ name, findings }: HostReport): Check[] {
  return findings.flatMap(({ status, problem }) =>
    problem ? (status === 'failed' ? failed : warned)(`host ${name}`, problemOf(problem, OTHERWISE)) : [],
  );
}

/** Broken settings and a broken bundle are told by the check of the settings. */
export async function checkHosts(): Promise<Check[]> {
  // Only that file can name a host.
  if (!existsSync(homePaths().config)) return [];
  const reports = await askForReports().catch((error: TeamdError) => error);
  if (reports instanceof Error)
    return reports.code === 'config' ? [] : [failed('hosts', problemOf(reports, UNCHECKED))];
  return reports.flatMap((report) => {
    const good = report.findings.flatMap(({ item, status, summary }) => (status === 'ok' ? `${item}: ${summary}` : []));
    const detail = [...good, `slots in use: ${slotsOf(report)}`].join('; ');
    return [...(good.length > 0 ? [passed(`host ${report.name}`, detail)] : []), ...problemsOf(report)];
  });
}

function describe(reports: HostReport[]): string[] {
  if (reports.length === 0) {
    const example = ['', 'hosts:', '  big: { ssh: me@build-box, slots: 16 }', ''];
    return [
      `There are no hosts. To run workers on another machine, add it to ${homePaths().config}:`,
      ...example,
      'It needs Node, git and an agent CLI that is logged in. Then run `teamd hosts` again.',
    ];
  }
  const rows = reports.map((report) => [
    report.name,
    report.kind,
    ...ITEMS.map((wanted) => report.findings.find(({ item }) => item === wanted)?.summary ?? '-'),
    slotsOf(report),
  ]);
  const problems = reports
    .flatMap(problemsOf)
    .flatMap(({ name, status, detail, fix }) => [
      '',
      `${status === 'failed' ? 'FAILED' : status} ${name}: ${detail}`,
      `Fix: ${fix}`,
    ]);
  const head = ['host', 'kind', ...ITEMS, 'slots in use'].map((word) => word.toUpperCase());
  return [...columns([head, ...rows]), ...problems];
}

export function registerHosts(program: Command): void {
  program
    .command('hosts')
    .description('check each other machine of your config, and print the fix for each failure')
    .option('--json', 'print the findings as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const hosts = await askForReports();
      const ok = hosts.every(({ findings }) => findings.every(({ status }) => status !== 'failed'));
      if (json) printJson({ ok, hosts });
      else print(describe(hosts).join('\n'));
      if (!ok) process.exitCode = 1;
    });
}
