// One look at an open pull request: has it ended, how do its checks stand, and what have reviewers said?

import { Remote } from '../../git/remote.ts';
import type { Api } from '../../github/api.ts';
import { checksOf } from '../../github/checks.ts';
import { readPull } from '../../github/pulls.ts';
import { mayWrite, reviewsOf } from '../../github/reviews.ts';
import { postNotice } from '../../mail/post-office.ts';
import { TELL_THE_USER, words } from '../../mail/wording.ts';
import type { PullRequest } from '../../store/pull-requests.ts';
import { taskName } from '../../store/tasks.ts';
import { endOf } from '../../support/clock.ts';
import type { TeamRepository } from '../team-repository.ts';
import { DROPPED, landingsPushed, noteEnding } from './ending.ts';
import { addFix, checksKey, type Fix, fixForChecks, fixForReview, MOST_ROUNDS, namesOf, reviewKey } from './fixes.ts';
import { describeOutcome } from './outcome.ts';
import { newTip, nextLook } from './pace.ts';
import { ghPlaceOf } from './route.ts';
import { verdictOn } from './verdict.ts';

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
  const there = await home.onBranch(() => landingsPushed(home, shown));
  store.transaction(() => {
    const before = store.landings.pushed(home.teamId);
    const kept = before.filter(({ id, isMerged }) => isMerged || there.some((one) => one.id === id));
    store.landings.setPushed(home.teamId, kept);
    const dropped = kept.length < before.length && { refusal: DROPPED, refusedTip: null };
    recordLook(home, { ...newTip(store.clock, shown), ...dropped });
  });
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
  postNotice(store, teamId, home.team.leadId === null ? now : words`${now}${TELL_THE_USER}`);
}

/** For checks and reviews that no new round takes up. */
function describeLeft(failed: string[], isNewFailure: boolean, hasReview: boolean): string | undefined {
  if (!isNewFailure && !hasReview)
    return failed.length > 0 ? `These checks fail, and their task changed nothing: ${namesOf(failed)}.` : undefined;
  const left = [failed.length > 0 && `these checks fail: ${namesOf(failed)}`, hasReview && 'a review is open'];
  return `After ${MOST_ROUNDS} rounds of fixes, ${left.filter(Boolean).join(', and ')}.`;
}

/** Call in the pull request's turn. */
export async function watch(home: TeamRepository, cancelled: AbortSignal): Promise<void> {
  const { teamId } = home;
  const { store, clock } = home.services;
  const { pullRequests } = store;
  const last = pullRequests.require(teamId);
  const api = apiOf(home, last.repository);
  const pull = await readPull(api, last.number, cancelled);
  if (pull.state === 'closed') return noteEnding(home, pull, new Remote(home.project, last.remote, cancelled));
  const isCurrent = await catchUp(home, last, pull.head.sha, cancelled);
  const row = pullRequests.require(teamId);
  const record = (checks: PullRequest['checks'], trouble: string | null = null) =>
    recordLook(home, {
      checks,
      trouble,
      ...(checks === 'passed' && { mending: [] }),
      failingSince: null,
      ...nextLook(clock, checks === 'settling' ? { pauseMs: 0 } : row, clock.now() + api.limits.pollMs),
    });
  // One round at a time. What has come meanwhile is read after it.
  if (pullRequests.hasOpenFix(teamId) || pullRequests.hasUnpushedFix(teamId))
    return store.transaction(() => record('pending'));

  const ageMs = clock.now() - endOf(clock, row.tipSince, 0);
  const { checks, failed = [], trouble } = verdictOn(await checksOf(api, row.tip, cancelled), row, ageMs, isCurrent);
  const { fixes, passedOver } = await readReviews(home, api, row, cancelled);
  const redact = store.redactorOf(teamId);
  const names = failed.map(({ name }) => name);
  const isNewFailure = failed.length > 0 && !row.handled.includes(checksKey(row.tip));
  const isRound = (isNewFailure || fixes.length > 0) && row.rounds < MOST_ROUNDS;
  if (isRound && isNewFailure) fixes.unshift(await fixForChecks(api, { commit: row.tip, failed, redact }, cancelled));

  cancelled.throwIfAborted();
  store.transaction(() => {
    for (const { html_url } of passedOver) {
      const notice = `The review ${html_url} became no task, since its author is not known to have write access.`;
      postNotice(store, teamId, notice, { wake: 'never' });
    }
    pullRequests.update(teamId, { handled: [...row.handled, ...passedOver.map(({ id }) => reviewKey(id))] });
    if (isRound) {
      beginRound(home, fixes, names);
      return record('pending');
    }
    const conflict = isCurrent && pull.mergeable === false ? `It conflicts with ${pull.base.ref}.` : undefined;
    const why = describeLeft(names, isNewFailure, fixes.length > 0) ?? conflict ?? trouble;
    record(checks, why && redact(why));
  });
}
