// When GitHub is asked next.
import { codeOf } from '@teamd/shared/errors';
import type { PullRequest } from '../../store/pull-requests.ts';
import { type Clock, endOf } from '../../support/clock.ts';

const PAUSE_MS = { first: 5_000, longest: 60_000 };
/** An outage is waited out in silence for this long. */
const OUTAGE_MS = 15 * 60_000;

/** Nothing is known yet of this commit's checks. */
export const newTip = (clock: Clock, tip: string): Partial<PullRequest> => ({
  tip,
  tipSince: clock.now(),
  checks: 'pending',
  trouble: null,
  pauseMs: 0,
});

/** Each pause is twice the last. `notBefore` is what GitHub has asked for. */
export function nextLook(
  clock: Clock,
  row: Pick<PullRequest, 'pauseMs'>,
  notBefore = 0,
): Pick<PullRequest, 'nextAt' | 'pauseMs'> {
  const pauseMs = Math.min(Math.max(2 * row.pauseMs, PAUSE_MS.first), PAUSE_MS.longest);
  return { pauseMs, nextAt: Math.ceil(Math.max(clock.now() + pauseMs, notBefore)) };
}

export const lookSoon = (clock: Clock) => nextLook(clock, { pauseMs: 0 });

/** Whether it is too early to trouble the person with this error. A rate limit ends by itself. */
export function mayPass(clock: Clock, { failingSince }: PullRequest, error: unknown): boolean {
  const isLong = failingSince !== null && endOf(clock, failingSince, OUTAGE_MS) <= clock.now();
  return codeOf(error) === 'limit' || (codeOf(error) === 'unavailable' && !isLong);
}

/** Asking for the pull request again gives it new rounds, in which what is still failing is taken up again. */
export const lookAfresh = (clock: Clock, { handled }: PullRequest): Partial<PullRequest> => ({
  rounds: 0,
  handled: handled.filter((key) => !key.startsWith('checks ')),
  mending: [],
  checks: 'pending',
  trouble: null,
  refusal: null,
  failingSince: null,
  ...lookSoon(clock),
});
