// Reads how a prompt ended. The protocol has one error code of use here, so the rest is read from statuses and words.

import { messageOf } from '@teamd/shared/errors';
import * as z from 'zod';
import type { Failure, FailureCause, TurnResult } from '../contract.ts';
import { count, maybe } from '../lenient.ts';
import type { Profile } from './profile.ts';

const AUTH_REQUIRED = -32000;
const CAUSES_BY_CODE = new Map<number | undefined, FailureCause>([
  [AUTH_REQUIRED, 'login'],
  [401, 'login'],
  [402, 'usage_limit'],
  [404, 'model'],
  [429, 'usage_limit'],
]);
const CAUSES_BY_WORDS: [RegExp, FailureCause][] = [
  [/ContextOverflow|context (length|window)|prompt is too long|input token count.{0,40}exceeds/i, 'context_full'],
  [/quota|(rate|usage|free|spending).?(limit|cap)|too many requests|exhausted|credit balance/i, 'usage_limit'],
  [/unauthori[sz]ed|unauthenticated|api.?key|credentials|not logged in/i, 'login'],
  [/model.{0,80}(not found|does not exist)|(unknown|invalid) model|requested entity was not found/i, 'model'],
];
const WAIT = /(?:resets?|retry|try again) (?:after|in) ((?:[\d.]+ ?(?:ms|[dhms])[a-z]* ?)+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const text = maybe(z.string());
const rpcError = z.object({
  code: z.number(),
  data: z.object({ details: text, message: text, errorName: text }).catch({}),
});
const promptAnswer = z
  .object({
    stopReason: z.string(),
    usage: z
      .object({
        inputTokens: count,
        outputTokens: count,
        thoughtTokens: count,
        cachedReadTokens: count,
        totalTokens: count,
      })
      .optional()
      .catch(undefined),
  })
  .catch({ stopReason: 'end_turn' });

export type PromptAnswer = z.infer<typeof promptAnswer>;

export const parseAnswer = (value: unknown): PromptAnswer => promptAnswer.parse(value);

/** Cache reads are left out, as for every vendor. Agents differ on whether the input holds them, but the total does. */
export function tokensOf({ usage }: PromptAnswer): number | undefined {
  if (!usage) return undefined;
  const { inputTokens, outputTokens, thoughtTokens, cachedReadTokens, totalTokens } = usage;
  const hasThoughts = totalTokens > inputTokens + outputTokens;
  return Math.max(0, (hasThoughts ? totalTokens : inputTokens + outputTokens + thoughtTokens) - cachedReadTokens);
}

export function causeIn(words: string): FailureCause | undefined {
  return CAUSES_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1];
}

/** From words such as "will reset after 2h5m3s". */
function resetIn(words: string, now: number): number | undefined {
  const parts = [...(WAIT.exec(words)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?(ms|[dhms])/g)];
  const wait = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  return wait > 0 && wait < 400 * 86_400_000 ? Math.round(now + wait) : undefined;
}

/** `status` is the API's, where it is known by another way than the error. */
export function failureOf(error: unknown, now: number, status?: number): Failure {
  const { code, data } = rpcError.safeParse(error).data ?? {};
  const detail = [messageOf(error), data?.details ?? data?.message].filter(Boolean).join(': ');
  const words = `${data?.errorName ?? ''} ${detail.slice(0, 2_000)}`;
  const isApiError = status !== undefined || (code ?? 0) >= 400 || data?.errorName === 'APIError';
  const cause = CAUSES_BY_CODE.get(status ?? code) ?? causeIn(words) ?? (isApiError ? 'api' : 'other');
  const resetsAt = cause === 'usage_limit' ? resetIn(words, now) : undefined;
  return { cause, detail, ...(resetsAt && { resetsAt }) };
}

export function outcomeOf({ stopReason }: PromptAnswer, finalText: string, profile: Profile): TurnResult {
  const failure = profile.stopReasons?.[stopReason];
  if (failure) return { outcome: 'failed', ...failure };
  if (stopReason === 'cancelled') return { outcome: 'interrupted' };
  if (stopReason === 'end_turn') return { outcome: 'completed', text: finalText };
  if (finalText) return { outcome: 'completed', text: `${finalText}\n[The agent stopped early: ${stopReason}]` };
  return { outcome: 'failed', cause: 'other', detail: `The agent stopped early: ${stopReason}` };
}
