// Behind `teamd up --pull-request`: the person allows beforehand that the team's work is pushed once it is over.
import { TeamdError } from '@teamd/shared/errors';
import { Project } from '../git/project.ts';
import { lookAfresh } from '../landing/pull-request/pace.ts';
import { findBase, findRoute, ownCommits } from '../landing/pull-request/route.ts';
import type { Handler } from './call.ts';
import { checkNotUnderWorker, teamOf } from './scope.ts';

export const planPullRequest: Handler<'pull_request_plan', 'host' | 'clock' | 'github'> = async (_, call) => {
  const { host, clock, github, caller, cancelled } = call;
  const project = await Project.around(caller.cwd, { host, clock, env: () => caller.env });
  const route = await findRoute(github, project, (await project.currentBranch()) ?? null, cancelled);
  const { base, baseTip } = await findBase(route, route.bases);
  // Shows now, and not in the morning, that git cannot reach it.
  await route.remote.tips([base]);
  const commit = await project.git.run(['rev-parse', 'HEAD']);
  return { repository: route.api.name, base, commit, own_commits: await ownCommits(project, commit, baseTip) };
};

export const allowPullRequest: Handler<'pull_request_allow', 'supervisor'> = ({ team: name, commit }, call) => {
  const { store } = call;
  checkNotUnderWorker(call, 'push');
  const team = teamOf(call, name);
  if (!store.teamBranches.get(team.id)) {
    const fix = 'Use a template whose workers have one, such as `build`.';
    throw new TeamdError('invalid', `No worker of "${team.name}" has a workspace, so nothing can be pushed. ${fix}`);
  }
  return call.commit(() => {
    const known = store.pullRequests.get(team.id);
    store.pullRequests.update(team.id, { acceptedCommit: commit, ...(known && lookAfresh(store.clock, known)) });
    return { ok: true };
  });
};
