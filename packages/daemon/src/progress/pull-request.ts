// What a pull request means for where its team stands, and when teamd pushes to it unasked.
import { describeOutcome } from '../landing/pull-request/outcome.ts';
import type { PullRequest } from '../store/pull-requests.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { needsPerson, type Reason, type Standing, stuck, working } from './reasons.ts';

/** Nothing more will land unless the person steps in, and they have not paused anyone themselves. */
export function isAtRest(store: Store, team: Team, { reasons }: Standing): boolean {
  if (team.isStopped || reasons.some(({ state, isUrgent }) => state === 'working' || isUrgent)) return false;
  return !store.workers.inTeam(team.id).some(({ pauses }) => pauses.includes('user'));
}

function mayPush({ teamBranches }: Store, { teamId, askerId, refusal, refusedTip }: PullRequest): boolean {
  return askerId === null && !(refusal && (refusedTip === null || refusedTip === teamBranches.get(teamId)?.tip));
}

/** The person has allowed a push, and there is work for it. */
export function awaitsRest(store: Store, row: PullRequest): boolean {
  return row.acceptedCommit !== null && mayPush(store, row) && store.pullRequests.hasUnpushed(row);
}

/** The fixes of one round go together. */
export function hasFixesDue(store: Store, row: PullRequest): boolean {
  const { pullRequests } = store;
  const { teamId, state } = row;
  return (
    state === 'open' && mayPush(store, row) && pullRequests.hasUnpushedFix(teamId) && !pullRequests.hasOpenFix(teamId)
  );
}

/** Whether teamd is pushing or waiting for checks. While a fix is a task, it is for the board to say. */
export function isUnderWay({ pullRequests }: Store, row: PullRequest): boolean {
  if (row.askerId !== null || row.due) return true;
  return row.state === 'open' && !describeOutcome(row) && !pullRequests.hasOpenFix(row.teamId);
}

/** `work` is where the team stands without it. */
export function reasonOfPullRequest(store: Store, team: Team, work: Standing): Reason | undefined {
  const row = store.pullRequests.get(team.id);
  if (!row) return undefined;
  const { state, url, acceptedCommit, refusal, trouble } = row;
  const outcome = describeOutcome(row);
  if (team.status === 'active') {
    const isDue = hasFixesDue(store, row) || (awaitsRest(store, row) && isAtRest(store, team, work));
    if (row.askerId !== null || row.due || isDue) return working('The work is being checked and pushed.');
    if (isUnderWay(store, row)) return working(`Waiting for the checks of ${url}.`);
    if (outcome && (refusal || trouble))
      return needsPerson(outcome, `pull request ${row.tip} ${row.refusedTip} ${outcome}`);
    if (work.state === 'done' && awaitsRest(store, row))
      return needsPerson('The work is not pushed while the team or a worker is paused. Resume it.');
  } else if (awaitsRest(store, row)) return stuck('The team was ended before all of its work was pushed.');
  else if (refusal || trouble || (state === 'open' && !outcome))
    return stuck(`The team was ended before ${url ? `the checks of ${url} had passed` : 'its work was pushed'}.`);
  if (state === 'closed' && work.state === 'done') return stuck(`The pull request ${url} was closed, and not merged.`);
  if (state === 'merged' && row.wasAccepted && work.state === 'done' && store.landings.latest(team.id)) {
    const text = `The pull request ${url} was merged without the team's latest work.`;
    return team.status === 'active'
      ? needsPerson(`${text} Pull, and run \`teamd merge --pull-request\`.`, `pull request ${url} merged`)
      : stuck(text);
  }
  if (state !== 'unopened' || !acceptedCommit || work.state !== 'done') return undefined;
  return stuck(
    `No pull request was opened: ${team.status === 'active' ? 'no task has landed a change' : 'the team was ended first'}.`,
  );
}

/** For a team that is not at work. */
export function aboutPullRequest({ pullRequests }: Store, { id }: Team): string | undefined {
  const row = pullRequests.get(id);
  const rest = row && pullRequests.hasUnpushed(row) ? ' Some work that has landed is not in it.' : '';
  if (row?.state === 'merged') return `The pull request ${row.url} was merged.${rest}`;
  if (row?.state !== 'open' || row.refusal || row.trouble) return undefined;
  return (describeOutcome(row) ?? `The pull request is ${row.url}.`) + rest;
}
