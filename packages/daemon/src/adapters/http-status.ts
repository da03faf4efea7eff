import type { FailureCause } from './contract.ts';

const CAUSES = new Map<number, FailureCause>([
  [400, 'conversation_refused'],
  [401, 'login'],
  [402, 'usage_limit'],
  [404, 'model'],
  [408, 'overloaded'],
  [413, 'conversation_refused'],
  [422, 'conversation_refused'],
  // A usage limit has this status too, and each vendor marks that in a way of its own.
  [429, 'overloaded'],
]);

/** What an API's status means where nothing else says more. */
export function causeOfStatus(status: number): FailureCause {
  return CAUSES.get(status) ?? (status >= 500 ? 'overloaded' : 'api');
}
