// What of a team's work the person's branches lack. git is asked, since they may have merged by hand.
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { TeamReport } from '@teamd/shared/operations/aftermath';
import { branchRef } from '../../git/git.ts';
import type { Project } from '../../git/project.ts';
import { keptFolders, mergedUnnoticed, projectOfTeam, type Services } from '../../history/places.ts';
import { judgeBranch } from '../../landing/branch/afterlife.ts';
import type { Team } from '../../store/teams.ts';
import { prefixOf, teamBranchOf } from '../../workers/branches.ts';

interface Unmerged extends Omit<TeamReport['unmerged'], 'tasks'> {
  /** The ids of the landings that are merged, although their rows do not say so. */
  merged: Set<number>;
}

async function askGit(services: Services, team: Team, project: Project): Promise<Unmerged> {
  const { store } = services;
  const merged = new Set((await mergedUnnoticed(services, team, project)).map(({ id }) => id));
  const landings = store.landings.unmerged(team.id).filter(({ id }) => !merged.has(id));
  const name = teamBranchOf(team);
  const live = store.teamBranches.get(team.id);
  const inUse = store.workspaces.inTeam(team.id).map(({ branch }) => branch);
  const unmerged: Unmerged = { merged, branch: live?.name, kept: [] };
  for (const [ref, tip] of await project.refs(branchRef(prefixOf(name)))) {
    const branch = ref.slice(branchRef('').length);
    const last = landings.at(-1);
    if (inUse.includes(branch) || branch === live?.name) continue;
    // A team that ends while its branch is checked out leaves its work beside that.
    if (
      !unmerged.branch &&
      last &&
      branch.startsWith(name) &&
      (await project.git.contains(tip.commit, last.commitId))
    ) {
      unmerged.branch = branch;
      continue;
    }
    const { isMerged, why } = await judgeBranch(project, branch, tip);
    if (!isMerged) unmerged.kept.push({ kind: 'branch', name: branch, why });
  }
  return unmerged;
}

/** Adds to `notes` if git cannot tell. */
export async function unmergedOf(services: Services, team: Team, notes: string[]): Promise<Unmerged> {
  const { store } = services;
  const folders = (await keptFolders(services, team.id)).map((folder) => ({ kind: 'folder' as const, ...folder }));
  const project = projectOfTeam(services, team);
  const onRecord = (why: string | undefined): Unmerged => {
    if (why || store.landings.latest(team.id))
      notes.push(`What is unmerged is as teamd last saw it. ${why ?? `There is no git repository at ${team.cwd}.`}`);
    return { merged: new Set(), branch: teamBranchOf(team), kept: [] };
  };
  const found = project
    ? await askGit(services, team, project).catch((error: unknown) => {
        if (codeOf(error) === 'store') throw error;
        return onRecord(messageOf(error));
      })
    : onRecord(undefined);
  return { ...found, kept: [...found.kept, ...folders] };
}
