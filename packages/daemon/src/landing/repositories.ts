import { existsSync, realpathSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import { checkoutOf } from '@teamd/shared/project';
import { branchRef, type Git } from '../git/git.ts';
import { Project } from '../git/project.ts';
import type { TeamBranch } from '../store/team-branches.ts';
import type { Team } from '../store/teams.ts';
import { isWithin } from '../support/files.ts';
import { teamBranchOf } from '../workers/branches.ts';
import { beginBranch } from './branch/beginning.ts';
import { Ports } from './ports.ts';
import { gitPlaceOf, type RepositoryServices, TeamRepository } from './team-repository.ts';

/** For a team with no worktree left, an upgrade knows only the team's folder, which may lie deeper. */
const topOf = ({ checkout, tip }: TeamBranch) => (!tip && existsSync(checkout) && checkoutOf(checkout)) || checkout;

/** Has the repository of each team that has had a workspace. */
export class TeamRepositories {
  readonly #services: RepositoryServices;
  readonly #byTeam = new Map<string, TeamRepository>();

  constructor(services: Omit<RepositoryServices, 'ports'>) {
    this.#services = { ...services, ports: new Ports(services) };
  }

  /** Resolves if a worker in `folder` can have a workspace, with the checkout that it would be a copy of. */
  async projectFor(team: Team, folder: string): Promise<Project> {
    const { store } = this.#services;
    const project = await Project.around(team.cwd, gitPlaceOf(this.#services, team.id));
    const checkout = store.teamBranches.get(team.id)?.checkout ?? project.path;
    if (!isWithin(checkout, realpathSync.native(folder))) {
      const fix = 'Pass a `cwd` inside it, or leave out `isolation`.';
      throw new TeamdError('invalid', `${folder} is outside the team's repository ${checkout}. ${fix}`);
    }
    if (await project.commitOf(branchRef('teamd'))) {
      const fix = 'The user can rename it: `git branch -m teamd NEW-NAME`.';
      throw new TeamdError('conflict', `git allows no branch under "teamd/" while there is one called "teamd". ${fix}`);
    }
    return project;
  }

  /** Makes the team's repository if it has none. */
  provide(team: Team, project: Project): Promise<TeamRepository> {
    const { teamBranches } = this.#services.store;
    if (!teamBranches.get(team.id))
      teamBranches.insert({ teamId: team.id, name: teamBranchOf(team), checkout: project.path });
    return this.open(team.id);
  }

  /** Resolves once it has been filled. */
  async open(teamId: string): Promise<TeamRepository> {
    const home = this.find(teamId);
    if (!home) throw new TeamdError('not_found', 'The team has no worker with a workspace.');
    if (!home.branch.tip) await home.onBranch(async () => home.branch.tip || beginBranch(home));
    return home;
  }

  find(teamId: string): TeamRepository | undefined {
    const branch = this.#services.store.teamBranches.get(teamId);
    if (!branch) return undefined;
    const home = this.#byTeam.get(teamId) ?? new TeamRepository(this.#services, teamId, topOf(branch));
    this.#byTeam.set(teamId, home);
    return home;
  }

  /** Where a team's commits are: after its end, only those that the person has. */
  gitOf(team: Team): Git {
    return this.find(team.id)?.repository.git ?? new Project(team.cwd, gitPlaceOf(this.#services, team.id)).git;
  }

  /** The tasks whose checks are running. */
  gatedTaskIds(teamId: string): number[] {
    return this.#byTeam.get(teamId)?.checkouts.running.flatMap(({ taskId }) => taskId ?? []) ?? [];
  }

  awaitedGateHosts(teamId: string): string[] {
    return this.#byTeam.get(teamId)?.checkouts.awaitedHosts ?? [];
  }

  forget(teamId: string): void {
    this.#byTeam.delete(teamId);
  }

  stop(): void {
    for (const home of this.#byTeam.values()) home.end();
  }
}
