import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { readTextFile } from '@teamd/shared/text-file';
import type { Command } from 'commander';
import which from 'which';
import writeFileAtomic from 'write-file-atomic';
import { refuseInsideWorker } from '../daemon-client.ts';
import { chooseClients } from '../install/clients.ts';
import { install, tryEach } from '../install/command.ts';
import { preflight } from '../install/preflight.ts';
import { print } from '../output.ts';
import { asSquadCommand } from './conventions.ts';
import { MARK, type TeamCommand, teamCommands } from './team-command.ts';

const names = teamCommands.map(({ name }) => name).join(', ');

const isFound = ({ name }: TeamCommand) => which.sync(name, { nothrow: true }) !== null;
const isOurs = (path: string) => existsSync(path) && readTextFile(path).includes(MARK);

async function setUp({ name, typed, text, companions = {}, path: pathOf }: TeamCommand): Promise<void> {
  const path = pathOf();
  if (existsSync(path) && !isOurs(path)) {
    throw new TeamdError('conflict', `${path} is a command of your own. Rename it, and run \`teamd setup\` again.`);
  }
  // The command calls a tool of the relay, and the hooks wake the member.
  for (const client of chooseClients([name])) await install(client, { statusLine: false });
  for (const [name, content] of Object.entries({ [basename(path)]: text, ...companions })) {
    const file = join(dirname(path), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content);
  }
  print(`Installed ${typed} for ${name} → ${path}`);
}

async function setup(platform: string | undefined, { list }: { list?: boolean }): Promise<void> {
  refuseInsideWorker();
  if (list) {
    print('Supported platforms:');
    for (const command of teamCommands) {
      const state = `${isFound(command) ? 'installed' : 'not found'}${isOurs(command.path()) ? ', set up' : ''}`;
      print(`  ${command.name} (${command.name}: ${state})`);
    }
    return;
  }
  const chosen = teamCommands.filter((command) => (platform ? command.name === platform : isFound(command)));
  if (platform && chosen.length === 0)
    throw new TeamdError('invalid', `Unknown platform "${platform}". Choose from: ${names}.`);
  if (chosen.length === 0) print(`None of these is on PATH: ${names}. Name one to set it up all the same.`);
  else await preflight();
  await tryEach(chosen, setUp);
}

function remove({ path: pathOf, companions = {} }: TeamCommand): void {
  const path = pathOf();
  const beside = Object.keys(companions).map((name) => join(dirname(path), name));
  for (const file of [...beside, path]) rmSync(file, { force: true });
  // A command of several files has folders of its own.
  for (const folder of beside.flatMap((file) => [dirname(file), dirname(path)])) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  print(`Removed ${path}`);
}

function cleanup(): void {
  refuseInsideWorker();
  const installed = teamCommands.filter((command) => isOurs(command.path()));
  if (installed.length === 0) print('No /team command is installed.');
  for (const command of installed) remove(command);
}

export function registerSetup(program: Command): void {
  asSquadCommand(program.command('setup'))
    .description('install teamd and the /team command, by which a conversation joins the team')
    .argument('[platform]', `one of: ${names} (default: those on PATH)`)
    .option('--list', 'show the platforms, and change nothing')
    .action(setup);

  asSquadCommand(program.command('cleanup'))
    .description('remove the /team commands that setup installed')
    .action(cleanup);
}
