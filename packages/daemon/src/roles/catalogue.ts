// Files are read at every call, so an edit needs no restart.
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { oneLine, shorten } from '@teamd/shared/text';
import { BUILT_IN_ROLES } from './built-in.ts';
import { checkStaysInProject, filesIn, type RoleFolder, roleFolders, unreadIn } from './folders.ts';
import { confined, withAccessOfTools } from './rights.ts';
import { type Role, roleName } from './role.ts';
import { claimedName, readRoleFile } from './role-file.ts';

export type { Role };

const LISTED_CHARS = 2_000;

/** A folder that cannot be read has no name. */
type Entry = { isFromRepository?: boolean } & (
  | { name: string; role: Role; problem?: undefined }
  | { name?: string; role?: undefined; problem: string }
);

/** Where files of one folder share a name, the first wins, and its notes name the others. */
function noteTwins(entries: Entry[], files: string[]): void {
  const first = new Map(entries.toReversed().map((entry) => [entry.name, entry]));
  for (const [index, entry] of entries.entries()) {
    const winner = first.get(entry.name);
    if (winner !== entry) winner?.role?.notes?.push(`${files[index]} has the same name, and is not used. Rename one.`);
  }
}

function entriesIn(folder: RoleFolder, project: string, paths: HomePaths): Entry[] {
  const entryOf = (path: string): Entry => {
    try {
      if (folder.isInRepository) checkStaysInProject(path, project, paths);
      const role = readRoleFile(path, folder);
      return { name: role.name, role };
    } catch (error) {
      return { name: claimedName(path, folder), problem: messageOf(error) };
    }
  };
  try {
    const files = filesIn(folder);
    const entries = files.map(entryOf);
    noteTwins(entries, files);
    return [...entries, ...(folder.isOwn ? unreadIn(folder.path, folder.extensions) : [])];
  } catch (error) {
    if (folder.isExpected) {
      return [{ problem: `Cannot read AGENTS_DIR (${messageOf(error)}). Set it to a folder of agent files.` }];
    }
    const isAbsent = codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
    return isAbsent ? [] : [{ problem: `Cannot read ${folder.path} (${messageOf(error)}). Make it readable.` }];
  }
}

function scan(project: string, env: Environment, paths: HomePaths): Entry[] {
  return [
    ...roleFolders(project, env, paths).flatMap((folder) =>
      entriesIn(folder, project, paths).map((entry) => ({ ...entry, isFromRepository: folder.isInRepository })),
    ),
    ...BUILT_IN_ROLES.map((role) => ({ name: role.name, role })),
  ];
}

/**
 * A broken file keeps its name: to run another role in its place would drop its limits. So a repository's role cannot
 * replace a broken one of the user's either.
 */
function winners(entries: Entry[]): Role[] {
  const first = new Map(entries.toReversed().map(({ name, role }) => [name, role]));
  const trusted = new Map(
    entries.toReversed().flatMap((entry) => (entry.isFromRepository ? [] : [[entry.name, entry] as const])),
  );
  return [...first.values()]
    .filter((role) => role !== undefined)
    .filter(({ name }) => !trusted.get(name)?.problem)
    .map((role) => (role.isFromRepository ? confined(role, trusted.get(role.name)?.role) : role))
    .map(withAccessOfTools)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function listRoles(project: string, env: Environment, paths: HomePaths): { roles: Role[]; problems: string[] } {
  const entries = scan(project, env, paths);
  return { roles: winners(entries), problems: [...new Set(entries.flatMap(({ problem }) => problem ?? []))] };
}

export function findRole(name: string, project: string, env: Environment, paths: HomePaths): Role {
  const entries = scan(project, env, paths);
  const roles = winners(entries);
  const wanted = roleName(name);
  const role = roles.find((candidate) => candidate.name === wanted);
  if (role) return role;
  const problem = entries.find((entry) => entry.name === wanted && entry.problem)?.problem;
  if (problem) throw new TeamdError('config', problem);
  const names = shorten(roles.map((other) => other.name).join(', '), LISTED_CHARS);
  const problems = shorten(entries.flatMap((entry) => entry.problem ?? []).join(' '), LISTED_CHARS);
  throw new TeamdError(
    'not_found',
    `There is no role "${oneLine(name, 100)}". The roles are: ${names}. ${problems}`.trim(),
  );
}
