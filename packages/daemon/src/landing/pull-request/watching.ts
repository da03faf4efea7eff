// One look at an open pull request: has it ended, how do its checks stand, and what have reviewers said?
import { Remote } from '../../git/remote.ts';
import type { Api } from '../../github/api.ts';
import { checksOf } from '../../github/checks.ts';
import { readPull } from '../../github/pulls.ts';
import { mayWrite, reviewsOf } from '../../github/reviews.ts';
import { postNotice } from '../../mail/post-office.ts';
import type { PullRequest } from '../../store/pull-requests.ts';
import { taskName } from '../../store/tasks.ts';
import { endOf } from '../../support/clock.ts';
import type { TeamRepository } from '../team-repository.ts';
import { noteEnding } from './ending.ts';
import { addFix, checksKey, type Fix, fixForChecks, fixForReview, MOST_ROUNDS, namesOf, reviewKey } from './fixes.ts';
import { describeOutcome } from './outcome.ts';
import { newTip, nextLook } from './pace.ts';
import { ghPlaceOf } from './route.ts';
import { verdictOn } from './verdict.ts';

/** Time for a check that has passed to start another. */
const CONFIRMING_MS = 10_000;

/** It remembers the last answers, so that asking again costs nothing. */
const apis = new WeakMap<TeamRepository, Api>();

function apiOf(home: TeamRepository, url: string): Api {
  const known = apis.get(home);
  const api = known?.url === url ? known : home.services.github.api(ghPlaceOf(home.project), url);
  apis.set(home, api);
  return api;
}

/** Takes in what others have pushed. Resolves with false while GitHub's API lags behind its git. */
async function catchUp(home: TeamRepository, row: PullRequest, shown: string, cancelled: AbortSignal) {
  if (shown === row.tip) return true;
  const { store } = home.services;
  const remote = new Remote(home.project, row.remote, cancelled);
  if ((await remote.tips([row.head])).get(row.head) !== shown) return false;
  await remote.fetch(shown);
  await remote.track(row.head, shown);
  store.pullRequests.update(home.teamId, newTip(store.clock, shown));
  return true;
}

/** `passedOver`: the reviews of those who have no write access, or may have none. */
async function readReviews(home: TeamRepository, api: Api, row: PullRequest, cancelled: AbortSignal) {
  const reviews = await reviewsOf(api, row.number, (id) => !row.handled.includes(reviewKey(id)), cancelled);
  const owners = reviews.filter(({ author_association }) => author_association === 'OWNER');
  const writers = new Set(owners.flatMap(({ user }) => user?.login ?? []));
  const authors = reviews.flatMap(({ user, comments }) => [user, ...comments.map(({ repliesTo }) => repliesTo?.user)]);
  for (const login of new Set(authors.flatMap((user) => user?.login ?? [])))
    if (!writers.has(login) && (await mayWrite(api, login, cancelled))) writers.add(login);
  const isTaken = ({ user }: (typeof reviews)[number]) => writers.has(user?.login ?? '');
  const redact = home.services.store.redactorOf(home.teamId);
  return {
    fixes: reviews.filter(isTaken).map((review) => fixForReview(review, writers, redact)),
    passedOver: reviews.filter((review) => !isTaken(review)),
  };
}

/** Call within a transaction. */
function beginRound(home: TeamRepository, fixes: Fix[], failed: string[]): void {
  const { store } = home.services;
  const { teamId } = home;
  const { rounds, handled, mending, url } = store.pullRequests.require(teamId);
  const tasks = fixes.map((fix) => addFix(store, teamId, fix));
  store.pullRequests.update(teamId, {
    rounds: rounds + 1,
    handled: [...handled, ...fixes.map(({ key }) => key)],
    mending: [...new Set([...mending, ...failed])],
  });
  store.events.append('pull_request.changed', { teamId }, { url, what: 'round', tasks: tasks.map(taskName) });
  const made = tasks.map((task) => `${taskName(task)} ${JSON.stringify(task.title)}`).join(', ');
  postNotice(store, teamId, `Round ${rounds + 1} of ${MOST_ROUNDS} for ${url}: ${made}.`, { wake: 'never' });
}

/** Writes what a look has found, and tells the lead when the outcome has changed. Call within a transaction. */
export function recordLook(home: TeamRepository, changes: Partial<PullRequest>): void {
  const { store } = home.services;
  const { teamId } = home;
  const before = describeOutcome(store.pullRequests.require(teamId));
  store.pullRequests.update(teamId, changes);
  const now = describeOutcome(store.pullRequests.require(teamId));
  if (!now || now === before) return;
  store.events.append('pull_request.changed', { teamId }, { what: 'outcome', text: now });
  postNotice(store, teamId, `${now} Tell the user.`);
}

/** Call in the pull request's turn. */
export async function watch(home: TeamRepository, cancelled: AbortSignal): Promise<void> {
  const { teamId } = home;
  const { store, clock } = home.services;
  const last = store.pullRequests.require(teamId);
  const api = apiOf(home, last.repository);
  const pull = await readPull(api, last.number, cancelled);
  if (pull.state === 'closed') return noteEnding(home, pull, cancelled);
  const isCurrent = await catchUp(home, last, pull.head.sha, cancelled);
  const row = store.pullRequests.require(teamId);
  const checks = await checksOf(api, row.tip, cancelled);
  const ageMs = clock.now() - endOf(clock, row.tipSince, 0);
  const { failed = [], ...verdict } = verdictOn(checks, row, ageMs);
  const reviews = await readReviews(home, api, row, cancelled);

  const isMending = store.pullRequests.hasOpenFix(teamId) || store.pullRequests.hasUnpushed(teamId, 'fixes');
  const isNewFailure = failed.length > 0 && !row.handled.includes(checksKey(row.tip));
  const isWanted = isNewFailure || reviews.fixes.length > 0;
  const isRound = isWanted && !isMending && row.rounds < MOST_ROUNDS;
  const redact = store.redactorOf(teamId);
  const forChecks =
    isRound && isNewFailure && (await fixForChecks(api, { commit: row.tip, failed, redact }, cancelled));
  const names = failed.map(({ name }) => name);
  const left = [
    names.length > 0 && `these checks fail: ${namesOf(names)}`,
    reviews.fixes.length > 0 && 'a review is open',
  ];
  const trouble = [
    isWanted && !isRound && `After ${MOST_ROUNDS} rounds of fixes, ${left.filter(Boolean).join(', and ')}.`,
    !isWanted && names.length > 0 && `These checks fail, and their task changed nothing: ${namesOf(names)}.`,
    isCurrent && pull.mergeable === false && `It conflicts with ${pull.base.ref}.`,
    verdict.trouble,
  ].find(Boolean);

  cancelled.throwIfAborted();
  store.transaction(() => {
    const passedOver = reviews.passedOver.map(({ id }) => reviewKey(id));
    for (const { html_url } of reviews.passedOver) {
      const notice = `The review ${html_url} became no task, since its author is not known to have write access.`;
      postNotice(store, teamId, notice, { wake: 'never' });
    }
    store.pullRequests.update(teamId, { handled: [...row.handled, ...passedOver] });
    if (isRound) beginRound(home, [...(forChecks ? [forChecks] : []), ...reviews.fixes], forChecks ? names : []);
    const isBusy = isRound || isMending;
    // What is said of the checks counts only once no fix is on its way.
    const state = isBusy && verdict.checks !== 'failed' ? 'pending' : verdict.checks;
    recordLook(home, {
      checks: state,
      trouble: (!isBusy && trouble && redact(trouble)) || null,
      ...(state === 'passed' && { mending: [] }),
      failingSince: null,
      ...nextLook(clock, state === 'settling' ? { pauseMs: CONFIRMING_MS / 2 } : row, clock.now() + api.limits.pollMs),
    });
  });
}
