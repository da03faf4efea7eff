import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { extname, join, parse, resolve } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { userHome } from '@teamd/shared/platform/index';
import { lineage, projectOf, realPath } from '@teamd/shared/project';
import { projectAgentsFolder, userAgentsFolder } from './claude-agents.ts';
import { roleName } from './role.ts';

export interface RoleFolder {
  path: string;
  /** The first wins where two files have one name. */
  extensions: string[];
  isInRepository: boolean;
  /** Claude Code's own files: named by their front matter, and also in subfolders. */
  hasAgentFiles: boolean;
  /** Whether only teamd reads it, so that any file in it was meant for teamd. */
  isOwn?: boolean;
  /** Whether the user named it, so that it should be there. */
  isExpected: boolean;
}

function isInProject(path: string, project: string, paths: HomePaths): boolean {
  // The second test is for linked worktrees, which lie elsewhere.
  return lineage(realPath(path)).includes(realPath(project)) || projectOf(path, paths.home) === project;
}

/** Otherwise a repository could have any file of the user's sent to a model. */
export function checkStaysInProject(path: string, project: string, paths: HomePaths): void {
  if (!existsSync(path) || isInProject(realpathSync.native(path), project, paths)) return;
  throw new TeamdError(
    'config',
    `${path} is a link that leads out of the project. Copy the file, or link it in ${paths.home}.`,
  );
}

/** In the order in which they win a name. */
export function roleFolders(project: string, env: Environment, paths: HomePaths): RoleFolder[] {
  const folder = (path: string, isInRepository: boolean, more?: Partial<RoleFolder>): RoleFolder => ({
    path,
    extensions: ['.md'],
    isInRepository,
    hasAgentFiles: false,
    isExpected: false,
    ...more,
  });
  const home = userHome(env);
  const named = env.AGENTS_DIR ? [resolve(project, env.AGENTS_DIR)] : [];
  const [usersRoles, usersAgents] = [join(paths.home, 'roles'), userAgentsFolder(env, home)];
  // In the home folder, the project's folders are the user's own.
  const ofProject = (path: string, more?: Partial<RoleFolder>) =>
    path === usersRoles || path === usersAgents ? [] : [folder(path, true, more)];
  return [
    ...named.map((path) =>
      folder(path, lineage(path).includes(project) || isInProject(path, project, paths), {
        extensions: ['.md', '.txt'],
        isExpected: true,
      }),
    ),
    ...ofProject(join(project, '.teamd', 'roles'), { isOwn: true }),
    folder(usersRoles, false, { isOwn: true }),
    ...ofProject(projectAgentsFolder(project), { hasAgentFiles: true }),
    folder(usersAgents, false, { hasAgentFiles: true }),
    ...ofProject(join(project, '.squad', 'roles')),
  ];
}

// Editors and macOS keep their own files under names that start with a dot.
const entriesOf = (folder: string) =>
  readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));

const hasExtension = (path: string, extensions: string[]) => extensions.includes(extname(path).toLowerCase());

/** Links to folders are not followed, so the walk ends. */
function filesUnder(folder: string, isDeep: boolean): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return path;
    return isDeep ? filesUnder(path, isDeep) : [];
  });
}

/** In the order in which they win a name. */
export function filesIn({
  path,
  extensions,
  hasAgentFiles,
}: Pick<RoleFolder, 'path' | 'extensions' | 'hasAgentFiles'>): string[] {
  const files = filesUnder(path, hasAgentFiles).sort();
  // Claude Code takes the file whose path sorts last.
  if (hasAgentFiles) files.reverse();
  return extensions.flatMap((extension) => files.filter((file) => hasExtension(file, [extension])));
}

/** What looks like a role or a template in one of teamd's own folders, and is not read. A subfolder has no name. */
export function unreadIn(folder: string, extensions: string[]): { name?: string; problem: string }[] {
  const lookalikes = ['.txt', '.markdown', '.mdx', '.yaml', '.yml', '.json', '.toml'];
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return [{ problem: `${path} is not read, since it is a subfolder. Move its files up.` }];
    if (hasExtension(path, extensions) || !hasExtension(path, lookalikes)) return [];
    // Windows hides the .txt that Notepad adds.
    const name = parse(path).name.replace(/\.(md|ya?ml)$/i, '');
    return [{ name: roleName(name), problem: `${path} is not read. Save it as ${name}${extensions[0]}.` }];
  });
}
