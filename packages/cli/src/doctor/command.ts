import { counted } from '@teamd/shared/text';
import type { Command } from 'commander';
import { personClient } from '../daemon-client.ts';
import { columns, print, printJson } from '../output.ts';
import { buildSqlite } from './build-sqlite.ts';
import type { Check } from './check.ts';
import { checkDaemon } from './daemon.ts';
import { checkHosts } from './hosts.ts';
import { checkLeadClients } from './lead-client.ts';
import { checkLogins } from './logins.ts';
import { checkBundles, checkHome, checkNode } from './machine.ts';
import { checkSettings } from './settings.ts';
import { checkStore } from './store.ts';

async function runChecks(): Promise<Check[]> {
  const client = personClient();
  const home = checkHome(client.paths);
  const isHomeUsable = home.status !== 'failed';
  // Reading a large store blocks, and would use up the time that the others have to answer.
  const store = checkStore(client.paths, isHomeUsable);
  const others = await Promise.all([
    isHomeUsable ? checkDaemon(client) : [],
    checkSettings(),
    checkLogins(),
    checkLeadClients(),
    checkHosts(),
  ]);
  return [checkNode(), ...checkBundles(), home, ...store, ...others.flat()];
}

function describe(checks: Check[]): string[] {
  const rows = checks.flatMap(({ name, status, detail, fix }) => [
    [status === 'failed' ? 'FAILED' : status, name, detail],
    ...(fix ? [['', '', `Fix: ${fix}`]] : []),
  ]);
  const count = (status: Check['status']) => checks.filter((check) => check.status === status).length;
  const summary =
    count('ok') === checks.length
      ? 'All checks passed.'
      : `${counted(count('failed'), 'failure')}, ${counted(count('warning'), 'warning')}.`;
  return [...columns(rows), '', summary];
}

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check the set-up, and print the fix for each failure')
    .option('--json', 'print the checks as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const checks = await runChecks();
      const ok = checks.every(({ status }) => status !== 'failed');
      if (json) printJson({ ok, checks });
      else print(describe(checks).join('\n'));
      if (!ok) process.exitCode = 1;
    });
  program
    .command('build-sqlite')
    .description('compile SQLite, for a Node before 22.14 or a system that teamd has no binary for')
    .action(async () => print(`Compiled ${await buildSqlite()}.`));
}
