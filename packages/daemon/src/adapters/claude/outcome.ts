import type { Failure, FailureCause, TurnResult } from '../contract.ts';
import { causeOfStatus } from '../http-status.ts';
import type { Result } from './messages.ts';

export const LOGIN_REFUSED = 'authentication_failed';

/** What the CLI said during a turn about why it would fail. Its `result` alone does not tell. */
export interface FailureSigns {
  /** The CLI's names for the error that ended the turn: its kind, and sometimes a finer one. */
  error?: string;
  apiError?: string;
  /** Why teamd interrupted the turn, in which the CLI would have gone on retrying for long. */
  givenUp?: Failure;
  /** Only a plan's limit has one. A passing throttle is "rejected" too, with no time. */
  resetsAt?: number;
}

const LOGIN_ERRORS = [
  LOGIN_REFUSED,
  'oauth_org_not_allowed',
  'cloud_credential_error',
  'account_on_hold',
  'verification_required',
  // As it starts.
  'org_signin_ended',
  'org_config_refused',
  'org_pin_api_key_conflict',
  'org_pin_mismatch',
  'org_verify_failed',
  'gateway_signin_required',
  'gateway_access_denied',
  'consumer_terms_review_in_terminal',
  'consumer_terms_accept_on_web',
];
const CAUSES = new Map<string | undefined, FailureCause>([
  ...LOGIN_ERRORS.map((name) => [name, 'login'] as const),
  ['resume_target_not_found', 'conversation_gone'],
  ['prompt_too_long', 'context_full'],
  ['blocking_limit', 'context_full'],
  ['rapid_refill_breaker', 'context_full'],
  ['image_error', 'conversation_refused'],
  ['usage_limit_reached', 'usage_limit'],
  ['billing_error', 'usage_limit'],
  ['overloaded', 'overloaded'],
  ['server_error', 'overloaded'],
  ['model_not_found', 'model'],
]);
const PASSING_AT_START = [
  'resume_target_not_found',
  'org_verify_failed',
  'org_config_required_unavailable',
  'remote_settings_required_unavailable',
];
/** An API key's spending limit is a plain bad request, and a gateway's a plain 429. */
const LIMIT = /(?<!not your )(usage|spend(ing)?) limit|extra usage|usage credits/i;

function causeOf(result: Result, { error, apiError, resetsAt }: FailureSigns): FailureCause {
  const { api_error_status: status, terminal_reason: reason } = result;
  const named = [result.startup_failure_reason, reason, apiError, error].map((key) => CAUSES.get(key)).find(Boolean);
  if (named) return named;
  if ((status === 429 && resetsAt !== undefined) || (status && LIMIT.test(result.result ?? ''))) return 'usage_limit';
  if (status) return causeOfStatus(status);
  if (error === 'rate_limit') return 'overloaded';
  return reason === 'api_error' ? 'api' : 'other';
}

export function failureOf(result: Result, signs: FailureSigns = {}): Failure {
  const { resetsAt } = signs;
  const cause = causeOf(result, signs);
  return {
    cause,
    detail: result.result || result.errors?.join('\n') || result.terminal_reason || result.subtype || 'no reason',
    ...(cause === 'usage_limit' && resetsAt !== undefined && { resetsAt }),
    ...(PASSING_AT_START.includes(result.startup_failure_reason ?? '') && { isWorthRestart: true }),
  };
}

export function outcomeOf(result: Result, signs: FailureSigns): TurnResult {
  if (result.terminal_reason?.startsWith('aborted'))
    return signs.givenUp ? { outcome: 'failed', ...signs.givenUp } : { outcome: 'interrupted' };
  // A failed request also has the subtype "success".
  if (result.is_error || result.subtype !== 'success') return { outcome: 'failed', ...failureOf(result, signs) };
  return { outcome: 'completed', text: result.result ?? '' };
}
