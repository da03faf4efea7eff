// Finds what ended teams have left, for `teamd prune`. It changes nothing until `remove` is called.
import { existsSync, readdirSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { Leftover } from '@teamd/shared/operations/aftermath';
import { projectOf } from '@teamd/shared/project';
import { counted } from '@teamd/shared/text';
import { branchRef } from '../git/git.ts';
import { Project } from '../git/project.ts';
import { judgeBranch } from '../landing/branch/afterlife.ts';
import { retireTeam } from '../landing/branch/ending.ts';
import { gitPlaceOf } from '../landing/team-repository.ts';
import type { Team } from '../store/teams.ts';
import { remove } from '../support/files.ts';
import type { Uses } from '../teams/services.ts';
import { prefixOf, teamBranchOf } from '../workers/branches.ts';
import { entriesIn, keptFolders, mergedUnnoticed, type Services as PlaceServices, projectOfTeam } from './places.ts';

type Services = PlaceServices & Uses<'repositories'>;

const TEAM_PREFIX = /^teamd\/[^/]+-[0-9a-f]{4}\/(?=[^/]+$)/;
const TEAM_ID = /^t[0-9a-f]{10}$/;

export interface Scope {
  /** Ended ones. */
  teams: Team[];
  /** The projects in which what erased teams left counts too. */
  projects: string[];
  /** Folders whose team is unknown count too. Nothing says of which project they are. */
  hasOwnerless: boolean;
}

export interface Found {
  leftover: Leftover;
  remove(): Promise<unknown>;
}

const prefixOfTeam = (team: Team) => prefixOf(teamBranchOf(team));

async function deleteBranch(services: Services, project: Project, name: string, team: Team | undefined) {
  const { store } = services;
  // Once git has dropped the commits, nothing else could tell a report that they were merged.
  for (const { id } of team && name === teamBranchOf(team) ? await mergedUnnoticed(services, team, project) : [])
    store.landings.update(id, { isMerged: true });
  // Unlike update-ref, this refuses a branch that is checked out, or is being rebased.
  await project.git.run(['branch', '--delete', '--force', name]);
}

async function branchesIn(services: Services, project: Project, { teams, projects }: Scope): Promise<Found[]> {
  const { store, paths } = services;
  const known = store.teams.inProject(null);
  const inUse = new Set([
    ...known.filter(({ status }) => status === 'active').map(prefixOfTeam),
    ...store.teamBranches.all().map(({ name }) => prefixOf(name)),
  ]);
  const found: Found[] = [];
  for (const [ref, tip] of await project.refs(branchRef('teamd/'))) {
    const name = ref.slice(branchRef('').length);
    const [prefix] = TEAM_PREFIX.exec(name) ?? [];
    if (!prefix || inUse.has(prefix)) continue;
    const isOwner = (team: Team) => prefixOfTeam(team) === prefix;
    const team = teams.find(isOwner);
    if (!team && (known.some(isOwner) || !projects.includes(projectOf(project.path, paths.home)))) continue;
    const { state, why } = await judgeBranch(project, name, tip);
    found.push({
      leftover: { kind: 'branch', name, repository: project.path, commit: tip.commit, team: team?.name, state, why },
      remove: () => deleteBranch(services, project, name, team),
    });
  }
  return found;
}

/** One checkout for each repository, since linked worktrees share their branches. */
function repositoriesOf(services: Services, { teams, projects }: Scope): Project[] {
  const own = projects.filter((path) => existsSync(join(path, '.git')));
  const all = [
    ...teams.flatMap((team) => projectOfTeam(services, team) ?? []),
    ...own.map((path) => new Project(path, gitPlaceOf(services, ''))),
  ];
  return [...new Map(all.map((project) => [projectOf(project.path, services.paths.home), project])).values()];
}

async function foldersOf(services: Services, teamId: string, team: Team | undefined): Promise<Found[]> {
  const { paths } = services;
  const folder = (name: string, state: Leftover['state'], why: string): Found => ({
    leftover: { kind: 'folder', name, team: team?.name, state, why },
    async remove() {
      await remove(name);
      // It fails while the team has other kept folders.
      if (dirname(name) === join(paths.kept, teamId)) await rmdir(dirname(name)).catch(() => {});
    },
  });
  const found = (await keptFolders(services, teamId)).map(({ name, why }) => folder(name, 'unmerged', why));
  for (const path of [paths.workspaces, paths.repositories].map((parent) => join(parent, teamId)).filter(existsSync)) {
    const isEmpty = readdirSync(path).length === 0;
    found.push(
      isEmpty
        ? folder(path, 'spare', 'it is empty')
        : folder(path, 'unmerged', 'teamd has no record of what it holds, which may be work'),
    );
  }
  const scratch = join(paths.scratch, teamId);
  return existsSync(scratch) ? [...found, folder(scratch, 'spare', 'temporary files and caches')] : found;
}

/** A team's end clears these away and keeps their work, so one that was cut off is run again. */
function endings({ store, paths, repositories }: Services, { teams, projects, hasOwnerless }: Scope): Found[] {
  return store.teamBranches.all().flatMap(({ teamId, checkout }) => {
    const team = teams.find(({ id }) => id === teamId);
    const isErased = !store.teams.get(teamId);
    if (!team && !(isErased && (hasOwnerless || projects.includes(projectOf(checkout, paths.home))))) return [];
    const why = "the team's repository and workspaces. Their unmerged work is kept";
    return {
      leftover: { kind: 'ending', name: join(paths.repositories, teamId), team: team?.name, state: 'spare', why },
      remove: () => retireTeam(repositories, teamId),
    };
  });
}

export async function findLeftovers(services: Services, scope: Scope): Promise<{ found: Found[]; notes: string[] }> {
  const { store, paths } = services;
  const found = endings(services, scope);
  const notes: string[] = [];
  for (const project of repositoriesOf(services, scope)) {
    try {
      found.push(...(await branchesIn(services, project, scope)));
    } catch (error) {
      if (codeOf(error) === 'store') throw error;
      notes.push(`The branches in ${project.path} could not be read, and stay. ${messageOf(error)}`);
    }
  }
  const parents = [paths.kept, paths.workspaces, paths.repositories, paths.scratch];
  const teamIds = new Set(parents.flatMap(entriesIn).map(({ name }) => name));
  let unlisted = 0;
  for (const teamId of teamIds) {
    const team = scope.teams.find(({ id }) => id === teamId);
    const isOwnerless = TEAM_ID.test(teamId) && !store.teams.get(teamId);
    if (store.teamBranches.get(teamId) || !(team || isOwnerless)) continue;
    const folders = await foldersOf(services, teamId, team);
    if (team || scope.hasOwnerless) found.push(...folders);
    else unlisted += folders.filter(({ leftover }) => leftover.state === 'unmerged').length;
  }
  if (unlisted > 0)
    notes.push(`Erased teams of this or other projects have left ${counted(unlisted, 'folder')}, which --all lists.`);
  return { found, notes };
}
