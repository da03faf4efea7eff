import { messageOf, TeamdError } from '@teamd/shared/errors';
import { SERVER_NAME } from '@teamd/shared/names';
import { homePaths } from '@teamd/shared/paths';
import { type Command, Option } from 'commander';
import { refuseInsideWorker } from '../daemon-client.ts';
import { print } from '../output.ts';
import { askYesOrNo } from '../question.ts';
import type { LeadClient, Scope, Target } from './client.ts';
import { findClient } from './client-version.ts';
import { chooseClients, clientNames, leadClients } from './clients.ts';
import { whileLocked } from './file-lock.ts';
import { type Ledger, readLedger } from './ledger.ts';
import { applyEdits, type Edit, planInstall, planUninstall } from './plan.ts';
import { preflight } from './preflight.ts';
import { relayCommand } from './relay.ts';
import { isUserFolder } from './scope.ts';

interface Options {
  project?: boolean;
  trust?: boolean;
  /** Undefined if the person has not said. */
  statusLine?: boolean;
  dryRun?: boolean;
  print?: boolean;
}

function scopeOf(client: LeadClient, { project }: Options): Scope {
  if (!project) return 'user';
  if (!isUserFolder(client)) return 'project';
  throw new TeamdError(
    'invalid',
    `This folder holds ${client.title}'s user settings, so it is no project. Go to the project, or leave out --project.`,
  );
}

async function apply(targets: Target[], plan: (target: Target, ledger: Ledger) => Edit, { dryRun }: Options) {
  const edits = await whileLocked(dryRun ? [] : targets, () => {
    const ledger = readLedger(homePaths());
    const planned = targets.map((target) => plan(target, ledger));
    if (!dryRun) applyEdits(planned, homePaths());
    return planned;
  });
  for (const { file, changes, backup } of edits.filter((edit) => edit.file.isChanged)) {
    print(`${dryRun ? 'Would change' : 'Changed'} ${file.path}`);
    for (const change of changes) print(`  ${change}`);
    if (backup) print(`  Backup: ${backup}`);
  }
  return edits;
}

const isChanged = (edits: Edit[]) => edits.some(({ file }) => file.isChanged);

function nextSteps({ title, afterInstall }: LeadClient, scope: Scope): string[] {
  return [
    ...(scope === 'project' ? ["These entries hold this machine's paths, so keep them out of version control."] : []),
    `Restart ${title}${scope === 'project' ? ' in this folder' : ''}, and ask it for a team.`,
    ...(afterInstall ? [afterInstall] : []),
  ];
}

export async function install(client: LeadClient, options: Options): Promise<void> {
  const scope = scopeOf(client, options);
  const { path, version, tooOld, untested } = await findClient(client);
  if (tooOld) throw new TeamdError('config', `${tooOld.detail} ${tooOld.fix}`);
  const write = (statusLine?: boolean) =>
    apply(client.targets(scope, { trust: options.trust, statusLine, version }), planInstall, options);
  const edits = await write(options.statusLine);

  // An install that changes nothing does not ask again.
  if (options.statusLine === undefined && isChanged(edits) && client.hasStatusLine?.() === false) {
    const offer = `${client.title}'s status line can show what your team does and costs, and who asks for you.`;
    if (options.dryRun || !process.stdin.isTTY || !process.stdout.isTTY) print(`${offer} For that, add --status-line.`);
    else if (await askYesOrNo(`${offer} Add that?`)) await write(true);
  }

  if (!path) print(`\`${client.command}\` is not on PATH. ${client.howToInstall}`);
  for (const { detail, fix } of [...(untested ? [untested] : []), ...client.obstacles([scope])])
    print(`Warning: ${detail} ${fix}`);
  if (!isChanged(edits)) print(`teamd is already installed for ${client.title}. Nothing changed.`);
  else if (options.dryRun) print('Dry run: nothing was written.');
  else print([`Installed teamd for ${client.title}.`, ...nextSteps(client, scope)].join('\n'));
}

/** Returns whether there was anything to remove. */
async function uninstall(client: LeadClient, options: Options): Promise<boolean> {
  const edits = await apply(client.targets(scopeOf(client, options), { trust: true }), planUninstall, options);
  if (isChanged(edits) && !options.dryRun) print(`Removed teamd from ${client.title}.`);
  return isChanged(edits);
}

/** One client's broken file does not hold up the others. */
export async function tryEach<Client>(clients: Client[], act: (client: Client) => unknown): Promise<void> {
  const failures: string[] = [];
  for (const client of clients) {
    try {
      await act(client);
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  if (failures.length > 0) throw new TeamdError('config', failures.join('\n'));
}

async function uninstallAll(names: string[], options: Options): Promise<void> {
  const clients = names.length > 0 ? chooseClients(names) : leadClients;
  let isRemoved = false;
  await tryEach(clients, async (client) => {
    if (await uninstall(client, options)) isRemoved = true;
  });
  if (!isRemoved) {
    const whom = names.length > 0 ? clients.map(({ title }) => title).join(' or ') : 'any client';
    const where = options.project
      ? 'project scope (leave out --project for the user)'
      : 'user scope (add --project in its folder for a project)';
    print(`teamd is not installed for ${whom} at ${where}. Nothing changed.`);
  } else if (options.dryRun) print('Dry run: nothing was written.');
  else print(`Teams stay in ${homePaths().home}; \`teamd stop\` ends their workers.`);
}

export function registerInstall(program: Command): void {
  const command = (name: string, description: string, otherwise: string) =>
    program
      .command(name)
      .description(description)
      .argument('[client...]', `agent CLIs, out of: ${clientNames} (default: ${otherwise})`)
      .option('--project', "use this folder's settings instead of the user's")
      .option('--dry-run', 'show the changes and write nothing')
      .hook('preAction', refuseInsideWorker);

  const printing = new Option('--print', 'print an entry for any other MCP client, and write nothing');
  command('install', "add teamd's tools and hooks to an agent CLI", 'those on PATH')
    .hook('preAction', (self) => preflight(self.opts<Options>()))
    .option('--trust', 'also pre-approve the tools that start workers and delete teams')
    .option('--status-line', "also show the team in Claude Code's status line")
    .option('--no-status-line', 'do not offer that')
    .addOption(printing.conflicts(['project', 'trust', 'statusLine']))
    .action(async (names: string[], options: Options, self: Command) => {
      if (options.statusLine && !chooseClients(names).some(({ hasStatusLine }) => hasStatusLine))
        self.error('error: --status-line is for Claude Code. Run `teamd install claude --status-line`.');
      if (!options.print) return tryEach(chooseClients(names), (client) => install(client, options));
      if (names.length > 0) self.error('error: --print takes no client. For what one would get, use --dry-run.');
      print(JSON.stringify({ mcpServers: { [SERVER_NAME]: relayCommand() } }, null, 2));
    });

  command('uninstall', 'remove what install added', 'all').action(uninstallAll);
}
