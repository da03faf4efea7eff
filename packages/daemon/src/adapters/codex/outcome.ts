import type { Failure, FailureCause } from '../contract.ts';
import { causeOfStatus } from '../http-status.ts';
import type { TurnError } from './messages.ts';

const CAUSES = new Map<string | undefined, FailureCause>([
  ['unauthorized', 'login'],
  ['usageLimitExceeded', 'usage_limit'],
  ['apiKeySpendLimitExceeded', 'usage_limit'],
  ['projectSpendLimitExceeded', 'usage_limit'],
  ['organizationSpendLimitExceeded', 'usage_limit'],
  ['modelNotFound', 'model'],
  ['contextWindowExceeded', 'context_full'],
  ['rateLimitExceeded', 'overloaded'],
  ['internalServerError', 'overloaded'],
  ['serverOverloaded', 'overloaded'],
  ['flexUnavailable', 'overloaded'],
  ['policyCapacityUnavailable', 'overloaded'],
  ['badRequest', 'conversation_refused'],
]);

/** With a ChatGPT login, the API refuses an unknown model as a plain bad request. */
const UNKNOWN_MODEL = /model_not_found|model is not supported/;
/** Codex has no name for these two. Of a 400 it gives the body as it came. */
const BAD_REQUEST = /^\s*\{\s*"(error|detail|type)"/;
const BROKEN_STREAM = /^stream disconnected before completion: (?!Incomplete response)/;
/** Each process holds the login as it was when it started, and only one of them can renew it. */
const STALE_LOGIN = /access token could not be refreshed/;

/** With a ChatGPT login, Codex asks the vendor's servers where to send its requests, and does not start without that. */
const ROUTING_REFUSED = /routing discovery unauthorized/;
const ROUTING_UNANSWERED = /routing discovery (failed|timed out)/;

export function accountFailureIn(detail: string): Failure | undefined {
  if (STALE_LOGIN.test(detail) || ROUTING_REFUSED.test(detail)) return { cause: 'login', detail, isWorthRestart: true };
  return ROUTING_UNANSWERED.test(detail) ? { cause: 'overloaded', detail } : undefined;
}

export function causeOf({ codexErrorInfo: info, message }: TurnError): FailureCause {
  if (UNKNOWN_MODEL.test(message)) return 'model';
  if (typeof info === 'object') {
    const status = Object.values(info)[0]?.httpStatusCode;
    if (status) return causeOfStatus(status);
    return Object.keys(info).some((name) => /^(http|response)/.test(name)) ? 'overloaded' : 'api';
  }
  const unnamed = BAD_REQUEST.test(message) ? 'conversation_refused' : BROKEN_STREAM.test(message) && 'overloaded';
  return CAUSES.get(info) ?? (unnamed || 'other');
}

export function failureOf(error: TurnError, resetsAt: number | undefined): Failure {
  const detail = [error.message, error.additionalDetails].filter(Boolean).join('\n');
  const cause = causeOf(error);
  return (
    accountFailureIn(detail) ?? {
      cause,
      detail,
      ...(cause === 'usage_limit' && resetsAt !== undefined && { resetsAt }),
    }
  );
}
