// Works out what a push would send, and sends nothing.
import { TeamdError } from '@teamd/shared/errors';
import { type Pull, pullFrom } from '../../github/pulls.ts';
import type { Landing } from '../../store/landings.ts';
import { FIX } from '../../store/pull-requests.ts';
import { prefixOf } from '../../workers/branches.ts';
import { look, pullFirst, type View } from '../branch/following.ts';
import { type Applied, applyLine, type Line } from '../branch/line.ts';
import { findMerged } from '../branch/merged.ts';
import { subjectOf } from '../branch/messages.ts';
import type { Plan } from '../merging/plan.ts';
import type { TeamRepository } from '../team-repository.ts';
import { landingsPushed, noteEnding } from './ending.ts';
import { findBase, findRoute, type OwnCommit, ownCommits, type Route } from './route.ts';

interface PushOptions {
  /** The base. */
  into?: string;
  onlyFixes?: boolean;
  /** For a push that nobody is asked about: no later commit of the person's goes with it. */
  acceptedCommit?: string | null;
}

export interface Draft {
  route: Route;
  head: string;
  /** Where that branch is on the remote, if it is there. */
  headTip?: string;
  base: string;
  /** The open pull request from it. */
  pull?: Pull;
  plan: Omit<Plan, 'line'> & { line: Line<Landing> };
  /** The person's commits that would go with it. */
  own: OwnCommit[];
  /** Of those, the ones that they made on the team's branch. */
  adopted: Applied<Landing>[];
  /** What the branch has without this push's own commits. */
  carried: Landing[];
  outgoing: Landing[];
  files: string[];
  /** For the row, unless only fixes go. */
  lastLanding?: number;
}

/** A branch whose pull request was merged is done with, since its commits would show up again in the next. */
async function findHead(home: TeamRepository, { api, owner, remote }: Route, cancelled: AbortSignal) {
  const { name } = home.branch;
  let head = home.services.store.pullRequests.require(home.teamId).head || name;
  for (;;) {
    const pull = await pullFrom(api, `${owner}:${head}`, cancelled);
    if (pull) await noteEnding(home, pull, remote);
    if (!pull?.merged_at) return { head, pull: pull?.state === 'open' ? pull : undefined };
    head = `${name}-after-${pull.number}`;
  }
}

/** Where a new branch begins. */
async function startOf(
  home: TeamRepository,
  view: View,
  baseTip: string,
  { acceptedCommit }: PushOptions,
): Promise<string> {
  const newest = view.newest ?? home.branch.base;
  return acceptedCommit ? home.project.git.run(['merge-base', newest, acceptedCommit, baseTip]) : newest;
}

/** The team's work that is in the person's own commits, since they merged it. */
async function mergedEarlier(home: TeamRepository, { setup }: View, baseTip: string, tip: string): Promise<Landing[]> {
  const merged = home.services.store.landings.merged(home.teamId);
  if (merged.length === 0) return [];
  await home.repository.import(setup, [baseTip, ...merged.map(({ commitId }) => commitId)], [home.branch.base]);
  return findMerged(home.repository, merged, { base: baseTip, tip });
}

/** What a push may have to bring, oldest first. The person's branch may have some of it that `start` lacks. */
async function workBeyond(home: TeamRepository, view: View, baseTip: string, start: string): Promise<Landing[]> {
  const merged = view.newest && view.newest !== start ? await mergedEarlier(home, view, baseTip, view.newest) : [];
  return [...merged, ...home.services.store.landings.unmerged(home.teamId)].sort((one, other) => one.id - other.id);
}

/** Call in the pull request's turn. */
export async function draftPush(home: TeamRepository, options: PushOptions, cancelled: AbortSignal): Promise<Draft> {
  const { project, repository, teamId } = home;
  const { store, github } = home.services;
  if (`${options.into}/`.startsWith(prefixOf(home.branch.name)))
    throw new TeamdError('invalid', `${options.into} is one of the team's own branches. Pass another \`into\`.`);
  const route = await findRoute(github, project, home.branch.target, cancelled);
  const { head, pull } = await findHead(home, route, cancelled);
  const named = options.into ?? pull?.base.ref;
  const { base, baseTip } = await findBase(route, named ? [named] : route.bases);
  if (base === head)
    throw new TeamdError('invalid', `${base} is the pull request's own branch. Pass another \`into\`.`);
  const headTip = (await route.remote.tips([head])).get(head);
  if (headTip) await route.remote.fetch(headTip);

  return home.onBranch(async () => {
    const view = await look(home);
    if (view.lacksMerge) throw new TeamdError('conflict', pullFirst(home));
    const start = headTip ?? (await startOf(home, view, baseTip, options));
    await repository.import(view.setup, [start], [home.branch.base]);
    const carried = await mergedEarlier(home, view, baseTip, start);
    if (headTip)
      carried.push(
        ...store.landings.pushed(teamId).filter(({ isMerged }) => isMerged),
        ...(await landingsPushed(home, headTip)),
      );
    const lastLanding = options.onlyFixes ? undefined : store.pullRequests.newestLanding(teamId);
    const outgoing = (await workBeyond(home, view, baseTip, start))
      .filter(({ id }) => !carried.some((one) => one.id === id))
      .filter(({ taskId, isPushed }) => !options.onlyFixes || isPushed || store.tasks.get(taskId)?.source === FIX);
    const line = await applyLine(repository, outgoing, start);
    const userId = store.members.fixed(teamId, 'user').id;
    const adopted = line.applied.filter(({ entry }) => store.tasks.get(entry.taskId)?.holderId === userId);
    const own = [
      ...(headTip ? [] : await ownCommits(project, start, baseTip)),
      ...adopted.map(({ commitId, commit }) => ({ commit: commitId, subject: subjectOf(commit.message) })),
    ];
    const plan = {
      view,
      destination: {
        branch: headTip ? `${route.remote.name}/${head}` : (home.branch.target ?? base),
        commit: start,
        isCheckedOut: false,
      },
      start,
      line,
    };
    const files = await repository.changedFiles(start, line.tip);
    return { route, head, headTip, base, pull, plan, own, adopted, carried, outgoing, files, lastLanding };
  });
}
