// What Codex's rate limits say of a ChatGPT plan.
import { limits } from '@teamd/shared/limits';
import type { PlanNews } from '../contract.ts';
import type { RateLimits } from './messages.ts';

const windowsOver = ({ primary, secondary }: RateLimits, percent: number) =>
  [primary, secondary].flatMap((window) => (window && window.usedPercent >= percent ? window : []));

/** When all that is used up has been reset. */
export const resetOf = (rateLimits: RateLimits) =>
  Math.max(0, ...windowsOver(rateLimits, 100).map(({ resetsAt }) => resetsAt * 1000)) || undefined;

/** For the limits that came with a request that succeeded. */
export function planNews(rateLimits: RateLimits): PlanNews[] {
  const { hasCredits, unlimited } = rateLimits.credits ?? {};
  return windowsOver(rateLimits, limits.budgetWarningShare * 100).map(
    ({ usedPercent, resetsAt, windowDurationMins }) => ({
      state: usedPercent >= 100 && hasCredits && !unlimited ? 'paid_extra' : 'near_limit',
      limit: windowDurationMins ? `${Math.round(windowDurationMins / 60)} hour` : undefined,
      usedPercent,
      resetsAt: resetsAt * 1000 || undefined,
    }),
  );
}
