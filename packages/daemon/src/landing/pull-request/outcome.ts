import type { PullRequest } from '../../store/pull-requests.ts';

const AGAIN = '`teamd merge --pull-request`';

/** What has come of a pull request, for the person. Undefined while that is still open. */
export function describeOutcome({ url, checks, trouble, refusal, state }: PullRequest): string | undefined {
  if (refusal)
    return `The work could not be pushed${state === 'open' ? ` to ${url}` : ''}. ${refusal} ${AGAIN} tries again.`;
  if (state !== 'open') return undefined;
  if (trouble) return `The pull request ${url} needs a person. ${trouble} ${AGAIN} gives the team new rounds.`;
  if (checks === 'passed') return `The checks of the pull request ${url} have passed.`;
  return checks === 'none' ? `The pull request ${url} is open. No check has run on it.` : undefined;
}
