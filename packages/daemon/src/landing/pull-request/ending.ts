// What follows when a pull request has been merged or closed on GitHub.
import type { Remote } from '../../git/remote.ts';
import type { Pull } from '../../github/pulls.ts';
import type { Landing } from '../../store/landings.ts';
import type { PullRequest } from '../../store/pull-requests.ts';
import { landingsOn } from '../branch/following.ts';
import type { TeamRepository } from '../team-repository.ts';

export const DROPPED = "Somebody has taken commits of the team's off its branch, and a push would bring them back.";

/** The unmerged landings that a commit of the pull request's branch has. It may have been rebased there. */
export async function landingsPushed(home: TeamRepository, commit: string): Promise<Landing[]> {
  const { project, teamId } = home;
  const { store } = home.services;
  const { tip } = store.pullRequests.require(teamId);
  const found = await landingsOn(home, await project.setup(), commit);
  const hasAll = tip !== '' && (await project.git.contains(commit, tip));
  return store.landings
    .unmerged(teamId)
    .filter(({ id, isPushed }) => (hasAll && isPushed) || found.some((one) => one.id === id));
}

/** A merge also counts if teamd was not looking: the pull request was reopened, or was opened by hand. */
function isNewEnding({ state, number }: PullRequest, pull: Pull): boolean {
  if (pull.number !== number) return pull.number > number && pull.merged_at !== null;
  return pull.merged_at === null ? state === 'open' && pull.state === 'closed' : state !== 'merged';
}

/** `remote` has its branch. Call in the pull request's turn. */
export async function noteEnding(home: TeamRepository, pull: Pull, remote: Remote): Promise<void> {
  const { teamId } = home;
  const { store } = home.services;
  const row = store.pullRequests.require(teamId);
  if (!isNewEnding(row, pull)) return;
  const { number, html_url: url } = pull;
  const isMerged = pull.merged_at !== null;
  if (isMerged) await remote.fetch(pull.head.sha);
  await home.onBranch(async () => {
    const merged = isMerged ? await landingsPushed(home, pull.head.sha) : [];
    store.transaction(() => {
      for (const { id } of merged) store.landings.update(id, { isMerged: true });
      if (isMerged) store.landings.setPushed(teamId, []);
      store.pullRequests.update(teamId, {
        state: isMerged ? 'merged' : 'closed',
        mergeCommit: isMerged ? (pull.merge_commit_sha ?? pull.head.sha) : null,
        number,
        url,
        acceptedCommit: null,
        wasAccepted: row.acceptedCommit !== null || (row.wasAccepted && row.number === number),
        ...(isMerged && { lastLanding: store.pullRequests.newestLanding(teamId) }),
        due: null,
        refusal: null,
        trouble: null,
      });
      store.events.append('pull_request.changed', { teamId }, { url, what: isMerged ? 'merged' : 'closed' });
    });
  });
  home.notify(`The pull request ${url} was ${isMerged ? 'merged' : 'closed'}, so nothing more is pushed to it.`);
}
