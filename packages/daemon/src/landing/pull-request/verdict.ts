// What the checks of a pull request's newest commit come to. In doubt they have not passed.
import type { Check } from '../../github/checks.ts';
import type { PullRequest } from '../../store/pull-requests.ts';
import { namesOf } from './fixes.ts';

/** Counted from when the commit was first seen. */
const WAIT_MS = {
  /** A quick check may be over before a slow one has shown up. */
  forAll: 30_000,
  forAny: 120_000,
  /** No check starts before GitHub has taken in the push. */
  forPush: 10 * 60_000,
  /** One task serves all that fail, unless the rest take longer than this. */
  afterFailure: 30 * 60_000,
  /** GitHub's own limit for a job. */
  longest: 6 * 3_600_000,
};

export interface Verdict {
  checks: PullRequest['checks'];
  failed?: Check[];
  trouble?: string;
}

/** `isShown`: GitHub has this commit as the pull request's newest. */
export function verdictOn(all: Check[], row: PullRequest, ageMs: number, isShown: boolean): Verdict {
  const { checks: before, mending } = row;
  const those = (state: Check['state']) => all.filter((check) => check.state === state);
  const names = (checks: Check[]) => namesOf(checks.map(({ name }) => name));
  const [pending, failed, halted, passed] = [those('pending'), those('failed'), those('halted'), those('passed')];
  if (failed.length > 0 && (pending.length === 0 || ageMs >= WAIT_MS.afterFailure)) return { checks: 'failed', failed };
  if (pending.length > 0) {
    const trouble =
      ageMs >= WAIT_MS.longest ? `These checks have not ended in six hours: ${names(pending)}.` : undefined;
    return { checks: 'pending', trouble };
  }
  if (all.length === 0 && !isShown && before === 'pending') {
    const trouble = ageMs >= WAIT_MS.forPush ? 'GitHub shows another commit there than was pushed.' : undefined;
    return { checks: 'pending', trouble };
  }
  const missing = mending.filter((name) => !passed.some((check) => check.name === name));
  const isWanting = halted.length > 0 || missing.length > 0 || passed.length === 0;
  if (ageMs < (isWanting ? WAIT_MS.forAny : WAIT_MS.forAll)) return { checks: 'pending' };
  if (halted.length > 0)
    return { checks: 'pending', trouble: `These checks were cancelled, or wait to be approved: ${names(halted)}.` };
  if (missing.length > 0)
    return {
      checks: 'pending',
      trouble: `These checks failed, and did not run again after the fix: ${namesOf(missing)}.`,
    };
  if (passed.length === 0) return { checks: 'none' };
  return { checks: before === 'settling' || before === 'passed' ? 'passed' : 'settling' };
}
