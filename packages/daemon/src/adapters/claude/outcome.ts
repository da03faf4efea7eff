import type { Failure, FailureCause, TurnResult } from '../contract.ts';
import type { Result } from './messages.ts';

export const LOGIN_REFUSED = 'authentication_failed';

/** What the CLI said during a turn about why it would fail. Its `result` alone does not tell. */
export interface FailureSigns {
  /** The CLI's name for the error that ended the turn. */
  error?: string;
  /** teamd interrupted the turn, since the CLI would have retried a refused login for minutes. */
  gaveUpOnLogin?: boolean;
  resetsAt?: number;
}

const CAUSES = new Map<string | number | undefined, FailureCause>([
  ['resume_target_not_found', 'conversation_gone'],
  ['prompt_too_long', 'context_full'],
  ['blocking_limit', 'context_full'],
  ['rapid_refill_breaker', 'context_full'],
  [LOGIN_REFUSED, 'login'],
  ['oauth_org_not_allowed', 'login'],
  ['rate_limit', 'usage_limit'],
  ['billing_error', 'usage_limit'],
  ['model_not_found', 'model'],
  [401, 'login'],
  [404, 'model'],
  [429, 'usage_limit'],
]);

export function failureOf(result: Result, { error, resetsAt }: FailureSigns = {}): Failure {
  const keys = [result.startup_failure_reason, result.terminal_reason, error, result.api_error_status];
  const isApiError = result.terminal_reason === 'api_error' || result.api_error_status !== undefined;
  const cause = keys.map((key) => CAUSES.get(key)).find(Boolean) ?? (isApiError ? 'api' : 'other');
  const detail = result.result || result.errors?.join('\n') || result.terminal_reason || result.subtype || 'no reason';
  return { cause, detail, ...(cause === 'usage_limit' && resetsAt !== undefined && { resetsAt }) };
}

export function outcomeOf(result: Result, signs: FailureSigns): TurnResult {
  if (result.terminal_reason?.startsWith('aborted')) {
    return signs.gaveUpOnLogin
      ? { outcome: 'failed', cause: 'login', detail: `The API refused the credentials (${LOGIN_REFUSED}).` }
      : { outcome: 'interrupted' };
  }
  // A failed request also has the subtype "success".
  if (result.is_error || result.subtype !== 'success') return { outcome: 'failed', ...failureOf(result, signs) };
  return { outcome: 'completed', text: result.result ?? '' };
}
