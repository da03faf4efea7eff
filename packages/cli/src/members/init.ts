import { existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import { CONFIG_NAMES, homePaths } from '@teamd/shared/paths';
import { checkoutOf, lineage, projectOf } from '@teamd/shared/project';
import { readTextFile } from '@teamd/shared/text-file';
import type { Command } from 'commander';
import { askOnce, refuseInsideWorker } from '../daemon-client.ts';
import { print } from '../output.ts';
import { asSquadCommand } from './conventions.ts';
import { addBlock, type Block, checkCanAdd, encodingOf } from './marked-block.ts';

const SQUAD_ROLES = ['manager', 'worker', 'inspector'];

const INSTRUCTIONS: Block = {
  begin: '<!-- teamd:begin -->',
  end: '<!-- teamd:end -->',
  lines: [
    '## Teamwork',
    '',
    'Agents in this project can work as a team through teamd. If the user asks you to join it, call the tool `team_join`.',
    'Without that tool, run `teamd join <name> --role <role>`, which prints your role and the commands for mail and tasks.',
    'Do not join unasked, or if teamd has started you as a worker.',
  ],
};

// The first line undoes a rule such as `.*`, under which git would not look at the others.
const IGNORED: Block = {
  begin: '# teamd:begin',
  end: '# teamd:end',
  lines: [
    '!/.teamd/',
    '/.teamd/*',
    '!/.teamd/roles/',
    '!/.teamd/teams/',
    ...CONFIG_NAMES.map((name) => `!/.teamd/${name}`),
  ],
};

const BLOCKS = {
  'AGENTS.md': INSTRUCTIONS,
  'CLAUDE.md': INSTRUCTIONS,
  'GEMINI.md': INSTRUCTIONS,
  '.gitignore': IGNORED,
};

/** In a linked worktree that is the worktree, since these files are committed from where one works. */
function projectFolder(): string {
  const { home } = homePaths();
  const here = realpathSync.native(process.cwd());
  const folder = checkoutOf(here) ?? projectOf(here, home);
  if (![home, join(homedir(), '.teamd')].some((data) => destinationOf(data) === join(folder, '.teamd'))) return folder;
  throw new TeamdError('invalid', `${folder} holds teamd's own data, so it is no project. Run \`teamd init\` in one.`);
}

/** Where a write to `path` would land, through links whose target may not exist yet. */
function destinationOf(path: string, hops = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = dirname(path) === path ? path : destinationOf(dirname(path), hops);
  const inFolder = join(folder, path.slice(dirname(path).length));
  const isLink = hops < 40 && lstatSync(inFolder, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, readlinkSync(inFolder)), hops + 1) : inFolder;
}

async function refreshRoles(folder: string): Promise<void> {
  const { roles } = await askOnce('roles_built_in', {});
  for (const { name, description, prompt } of roles.filter((role) => SQUAD_ROLES.includes(role.name))) {
    const path = join(folder, `${name}.md`);
    const text = `---\ndescription: ${JSON.stringify(description)}\n---\n${prompt}\n`;
    if (existsSync(path) && readTextFile(path) === text) continue;
    const copy = lstatSync(path, { throwIfNoEntry: false }) && `${path}.${Date.now()}.old`;
    if (copy) renameSync(path, copy);
    writeFileSync(path, text);
    print(`Wrote ${path}${copy ? `. What it held is in ${copy}` : ''}`);
  }
}

async function init(options: { refreshRoles?: boolean }): Promise<void> {
  refuseInsideWorker();
  const project = projectFolder();
  // A repository's links must not get the person's other files changed.
  const isInside = (path: string) => lineage(destinationOf(path)).includes(project);
  const folders = ['roles', 'teams'].map((name) => join(project, '.teamd', name));
  const stray = folders.find((folder) => !isInside(folder));
  if (stray) throw new TeamdError('config', `${stray} leads out of the project. Replace the link, and try again.`);
  const files = Object.entries(BLOCKS).map(([name, block]) => ({ path: join(project, name), block }));
  const own = files.filter(({ path }) => isInside(path));
  for (const { path, block } of own) checkCanAdd(path, block);

  for (const folder of folders) mkdirSync(folder, { recursive: true });
  for (const file of files) {
    if (!own.includes(file)) print(`Warning: left ${file.path} as it is, since it is a link out of the project.`);
    else if (addBlock(file.path, file.block)) print(`Added teamd's block to ${file.path}`);
  }
  if (encodingOf(join(project, '.gitignore'))?.startsWith('utf-16'))
    print('Warning: git cannot read a .gitignore in UTF-16. Save it as UTF-8.');
  if (options.refreshRoles) await refreshRoles(join(project, '.teamd', 'roles'));
  print(`Initialized ${project} for teamd. Roles go in .teamd/roles, and templates in .teamd/teams.`);
}

export function registerInit(program: Command): void {
  asSquadCommand(program.command('init'))
    .description("make .teamd/, and tell this project's agents how to join the team")
    .option('--refresh-roles', `write the built-in ${SQUAD_ROLES.join(', ')} to .teamd/roles`)
    .action(init);
}
