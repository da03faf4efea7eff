// An agent CLI as a lead: its version, the installed entries, and what keeps them from working.
import { existsSync } from 'node:fs';
import { homePaths } from '@teamd/shared/paths';
import type { LeadClient, Plugin, Scope } from '../install/client.ts';
import { findClient, pathOf } from '../install/client-version.ts';
import { chooseClients, leadClients } from '../install/clients.ts';
import { readLedger } from '../install/ledger.ts';
import { openTarget } from '../install/plan.ts';
import { isUserFolder } from '../install/scope.ts';
import { type Check, failed, passed, problemOf, warned } from './check.ts';

const installCommand = ({ name }: LeadClient, scope: Scope) =>
  `\`teamd install ${name}${scope === 'project' ? ' --project' : ''}\``;

/** Nothing if teamd is not installed at this scope. */
function checkEntries(name: string, client: LeadClient, scope: Scope, version: string | undefined): Check[] {
  const targets = client.targets(scope, { version }).map((target) => ({ ...target, ...openTarget(target) }));
  if (!targets.some(({ wasInstalled }) => wasInstalled)) return [];
  const fix = `Run ${installCommand(client, scope)}, and restart ${client.title}.`;
  return targets.map(({ path, entries, file: { document } }) => {
    const found = entries.map((entry) => entry.inspect(document));
    const lost = new Set(found.flatMap(({ programs }) => programs).filter((program) => !existsSync(program)));
    if (lost.size > 0)
      return failed(name, { detail: `${path} runs what no longer exists: ${[...lost].join(', ')}.`, fix });
    const missing = found.flatMap((entry) => entry.missing);
    if (missing.length > 0) return failed(name, { detail: `${path} lacks ${missing.join(', ')}.`, fix });
    // Only the copy in memory is edited.
    if (entries.flatMap((entry) => entry.add(document)).length === 0) return passed(name, `Installed in ${path}`);
    const causes = 'They were edited, or installed with another Node, version, copy of teamd or TEAMD_HOME.';
    return warned(name, {
      detail: `The entries in ${path} differ from what an install would write now. ${causes}`,
      fix,
    });
  });
}

function checkPlugin(name: string, { detail, problems }: Plugin, hasEntries: boolean): Check[] {
  if (problems.length > 0) return problems.map((problem) => (hasEntries ? warned : failed)(name, problem));
  return [passed(name, hasEntries ? `${detail}. It stays idle while the entries above work` : detail)];
}

interface Report {
  client: LeadClient;
  isInstalled: boolean;
  checks: Check[];
}

async function examine(client: LeadClient): Promise<Report> {
  const name = `lead ${client.name}`;
  const { path, version, tooOld, untested } = await findClient(client);
  const checks: Check[] = [];
  if (tooOld) checks.push(failed(name, tooOld));
  if (untested) checks.push(warned(name, untested));
  // An editor's extension brings its own copy, and reads the same settings.
  if (!path) checks.push(warned(name, { detail: `\`${client.command}\` is not on PATH.`, fix: client.howToInstall }));

  const installed: Scope[] = [];
  let isUnreadable = false;
  for (const scope of isUserFolder(client) ? (['user'] as const) : (['user', 'project'] as const)) {
    try {
      const found = checkEntries(name, client, scope, version);
      if (found.length > 0) installed.push(scope);
      checks.push(...found);
    } catch (error) {
      isUnreadable = true;
      // A project's broken file does not undo an install for the user.
      checks.push((installed.length > 0 ? warned : failed)(name, problemOf(error, 'Correct that file.')));
    }
  }
  const plugin = client.plugin?.();
  if (plugin) checks.push(...checkPlugin(name, plugin, installed.length > 0));
  if (installed.length === 0 && !plugin && !isUnreadable) {
    const detail = `teamd is not installed for ${client.title}, neither for the user nor in this folder.`;
    checks.push(failed(name, { detail, fix: `Run ${installCommand(client, 'user')}.` }));
  }
  checks.push(...client.obstacles(installed).map((problem) => failed(name, problem)));
  checks.push(...(client.consents?.(installed) ?? []).map((problem) => warned(name, problem)));
  // The record speaks for a file that has become unreadable since.
  const ledger = readLedger(homePaths());
  const wasInstalled = isUnreadable && client.targets('user', {}).some((target) => target.path in ledger);
  return { client, isInstalled: installed.length > 0 || plugin !== undefined || wasInstalled, checks };
}

/** One lead is enough, so a CLI without teamd is a failure only while none has it. */
export async function checkLeadClients(): Promise<Check[]> {
  const reports = await Promise.all(leadClients.map(examine));
  const hasLead = reports.some(({ isInstalled }) => isInstalled);
  const candidates = chooseClients([]);
  return reports.flatMap(({ client, isInstalled, checks }) => {
    if (isInstalled || (!hasLead && candidates.includes(client))) return checks;
    const offer = `Not installed. To lead from ${client.title}, run ${installCommand(client, 'user')}.`;
    return pathOf(client) ? [passed(`lead ${client.name}`, offer)] : [];
  });
}
