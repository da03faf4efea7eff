// Clears a team's repository away, once all its work is where the person can find it.
import { codeOf, messageOf } from '@teamd/shared/errors';
import { keepWholeFolder } from '../../folders/keeping.ts';
import { leaveHost } from '../../folders/remote/kept.ts';
import { branchRef } from '../../git/git.ts';
import { remove } from '../../support/files.ts';
import { prefixOf } from '../../workers/branches.ts';
import type { TeamRepositories } from '../repositories.ts';
import type { TeamRepository } from '../team-repository.ts';
import { type Kept, keptEarlier } from '../workspaces/keeping.ts';
import { retireWorkspace } from '../workspaces/retiring.ts';
import { dropCopy, publishKept } from './copies.ts';
import { look } from './following.ts';
import { applyLine } from './line.ts';

async function unmergedBranches(home: TeamRepository): Promise<Kept[]> {
  const { repository, project, teamId } = home;
  const { newest } = await look(home);
  const { name, tip, target } = home.branch;
  const landings = home.services.store.landings.unmerged(teamId);
  const line = newest && landings.length > 0 ? await applyLine(repository, landings, newest) : undefined;
  const isMerged = line ? !line.stop && line.applied.length === 0 : landings.length === 0;
  const own = isMerged ? undefined : await publishKept(home, name, tip);
  if (isMerged) {
    for (const { id } of landings) home.services.store.landings.update(id, { isMerged: true });
    await dropCopy(home, name);
  }
  const kept: Kept[] = own ? [{ branch: own }] : [];
  for (const [ref, { commit }] of await project.refs(branchRef(prefixOf(name)))) {
    const branch = ref.slice(branchRef('').length);
    if (branch === own) continue;
    const isInTarget = await project.git.contains(target ? branchRef(target) : 'HEAD', commit);
    // It fails for a branch that the person has checked out, which is as it should be.
    if (isInTarget) await project.git.attempt(['branch', '--delete', '--force', branch]);
    else kept.push({ branch });
  }
  return kept;
}

/** A pod has gone with its worker or gate. On a host that is out of reach, the team's files stay. */
async function leaveHosts({ services, teamId, checkouts, settings }: TeamRepository): Promise<Kept[]> {
  const { store } = services;
  const { hosts, gate_host } = settings;
  const used = [...new Set([...store.workspaces.hostsOf(teamId), ...checkouts.hosts, ...gate_host])];
  const lasting = used.filter((host) => hosts[host] && !hosts[host].kubernetes);
  const leaving = lasting.map((host) => leaveHost(services, { host, teamId, name: 'ending' }).catch(() => []));
  return (await Promise.all(leaving)).flat();
}

async function clearAway(repositories: TeamRepositories, home: TeamRepository): Promise<Kept[]> {
  const { teamId } = home;
  const { store } = home.services;
  const unlessStore = (error: unknown) => {
    if (codeOf(error) === 'store') throw error;
    return messageOf(error);
  };
  await repositories.open(teamId).catch(unlessStore);
  const folders = (await Promise.all(store.workspaces.inTeam(teamId).map((one) => retireWorkspace(home, one)))).flat();
  return home.onBranch(async () => {
    await home.checkouts.close();
    folders.push(...(await leaveHosts(home)));
    const branches = await unmergedBranches(home).catch(async (error: unknown) => {
      const why = unlessStore(error);
      const { tip } = home.branch;
      if (!store.landings.latest(teamId) || !tip) return folders.filter(({ branch }) => branch);
      await home.repository.git.attempt(['update-ref', branchRef('all'), tip]);
      return keepWholeFolder(
        home.places.kept,
        home.repository.path,
        `The team's repository, with its work on the branch "all". ${why}`,
      );
    });
    await remove(home.places.folder);
    store.transaction(() => {
      store.workspaces.forgetTeam(teamId);
      store.landings.forgetTeam(teamId);
      store.teamBranches.remove(teamId);
    });
    repositories.forget(teamId);
    const kept = [...branches, ...folders.filter(({ path }) => path)];
    return [...kept, ...keptEarlier(home, kept)];
  });
}

/** For a team that has ended. Resolves with all that the person's branch does not have. */
export async function retireTeam(repositories: TeamRepositories, teamId: string): Promise<Kept[]> {
  const home = repositories.find(teamId);
  if (!home) return [];
  home.end();
  return home.inFolder(home.places.folder, async () =>
    repositories.find(teamId) ? clearAway(repositories, home) : [],
  );
}
