// Reads how a prompt ended. The protocol has one error code of use here, so the rest is read from statuses and words.

import { messageOf } from '@teamd/shared/errors';
import * as z from 'zod';
import type { Failure, FailureCause, TurnResult } from '../contract.ts';
import { causeOfStatus } from '../http-status.ts';
import { count, maybe } from '../lenient.ts';
import type { Profile } from './profile.ts';

const AUTH_REQUIRED = -32000;
/** A limit per minute, or a throttle, names no longer wait than this. */
const LONGEST_THROTTLE_MS = 300_000;
const THROTTLE = /rate.?limit|too many requests|resource.{0,20}exhausted/i;
/** A limit per minute is also called a quota. */
const PASSING = /per.?minute|check quota\)|overloaded|no capacity|capacity.(exceeded|exhausted)/i;
const USED_UP =
  /quota|(usage|free|daily|weekly|monthly|spend(ing)?).?(limit|cap)|exhausted your|credit balance|insufficient (credit|balance)/i;
const NO_ALLOWANCE = /limit: 0(?![.\d])/;
const CAUSES_BY_WORDS: [RegExp, FailureCause][] = [
  [/ContextOverflow|context (length|window)|prompt is too long|input token count.{0,40}exceeds/i, 'context_full'],
  [/unauthori[sz]ed|unauthenticated|api.?key|credentials|not logged in/i, 'login'],
  [/model.{0,80}(not found|does not exist)|(unknown|invalid) model|requested entity was not found/i, 'model'],
  [/fetch failed|(cannot|unable to) connect|ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|ETIMEDOUT/i, 'overloaded'],
];
/** OpenCode calls itself over HTTP, and loses a request that goes out just as its server closes an idle connection. */
const MAY_BE_DROPPED = /OpenCode service failure/;
const WAIT = /(?:resets?|retry|try again) (?:after|in) ((?:[\d.]+ ?(?:ms|[dhms])[a-z]* ?)+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const text = maybe(z.string());
const rpcError = z.object({
  code: z.number(),
  data: z.object({ details: text, message: text, errorName: text }).catch({}),
});
const UNREADABLE = 'its answer gave no stop reason';
const promptAnswer = z
  .object({
    stopReason: z.string(),
    usage: maybe(
      z.object({
        inputTokens: count,
        outputTokens: count,
        thoughtTokens: count,
        cachedReadTokens: count,
        totalTokens: count,
      }),
    ),
  })
  .catch({ stopReason: UNREADABLE });

export type PromptAnswer = z.infer<typeof promptAnswer>;

export const parseAnswer = (value: unknown): PromptAnswer => promptAnswer.parse(value);

/** Cache reads are left out, as for every vendor. Agents differ on whether the input holds them, but the total does. */
export function tokensOf({ usage }: PromptAnswer): number | undefined {
  if (!usage) return undefined;
  const { inputTokens, outputTokens, thoughtTokens, cachedReadTokens, totalTokens } = usage;
  const hasThoughts = totalTokens > inputTokens + outputTokens;
  return Math.max(0, (hasThoughts ? totalTokens : inputTokens + outputTokens + thoughtTokens) - cachedReadTokens);
}

/** Tells a usage limit from a throttle. `waitMs` is how long the API said to wait. */
function limitIn(words: string, status: number | undefined, waitMs: number | undefined): FailureCause | undefined {
  if (status !== undefined && status >= 500) return 'overloaded';
  if (NO_ALLOWANCE.test(words)) return 'usage_limit';
  const isUsedUp = USED_UP.test(words);
  const isRationed = status === 429 || isUsedUp || THROTTLE.test(words);
  if (isRationed && waitMs !== undefined) return waitMs > LONGEST_THROTTLE_MS ? 'usage_limit' : 'overloaded';
  if (PASSING.test(words)) return 'overloaded';
  if (isUsedUp) return 'usage_limit';
  return isRationed ? 'overloaded' : undefined;
}

/** From words such as "will reset after 2h5m3s". */
function waitIn(words: string): number | undefined {
  const parts = [...(WAIT.exec(words)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?(ms|[dhms])/g)];
  const wait = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  return wait > 0 && wait < 400 * 86_400_000 ? Math.round(wait) : undefined;
}

/** `known` is the API's status, where that is known by another way than the error. */
export function failureOf(error: unknown, now: number, known?: number): Failure {
  const { code = 0, data } = rpcError.safeParse(error).data ?? {};
  const detail = [messageOf(error), data?.details ?? data?.message].filter(Boolean).join(': ');
  const words = `${data?.errorName ?? ''} ${detail.slice(0, 2_000)}`;
  // Gemini CLI gives 500 to every error that has no status. The API's own 500 comes with its body.
  const isStatus = code >= 400 && (code !== 500 || /"code": ?500/.test(words));
  const status = known ?? (isStatus ? code : undefined);
  const byStatus = code === AUTH_REQUIRED ? 'login' : status && causeOfStatus(status);
  if (byStatus === 'login' || byStatus === 'model') return { cause: byStatus, detail };
  const waitMs = waitIn(words);
  const limit = byStatus === 'usage_limit' ? byStatus : limitIn(words, status, waitMs);
  if (limit) return { cause: limit, detail, ...(waitMs && { resetsAt: now + waitMs }) };
  const told = CAUSES_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1];
  const cause = told ?? (byStatus || (data?.errorName === 'APIError' ? 'api' : 'other'));
  return { cause, detail, ...(cause === 'other' && MAY_BE_DROPPED.test(words) && { isWorthRestart: true }) };
}

/** For a request that the agent would go on repeating. `waitMs` is the API's word, and not the agent's own guess. */
export function failureOfRetries(detail: string, now: number, waitMs = waitIn(detail)): Failure {
  const cause = limitIn(detail, /"code":429/.test(detail) ? 429 : undefined, waitMs);
  return { cause: cause ?? 'overloaded', detail, ...(waitMs && { resetsAt: now + waitMs }) };
}

export function outcomeOf({ stopReason }: PromptAnswer, finalText: string, profile: Profile): TurnResult {
  const failure = profile.stopReasons?.[stopReason];
  if (failure) return { outcome: 'failed', ...failure };
  if (stopReason === 'cancelled') return { outcome: 'interrupted' };
  if (stopReason === 'end_turn') return { outcome: 'completed', text: finalText };
  if (finalText) return { outcome: 'completed', text: `${finalText}\n[The agent stopped early: ${stopReason}]` };
  return { outcome: 'failed', cause: 'other', detail: `The agent stopped early: ${stopReason}` };
}
