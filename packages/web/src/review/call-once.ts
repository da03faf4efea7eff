import { codeOf } from '@teamd/shared/errors';
import type { ArgumentsOf } from '@teamd/shared/operations/table';
import type { PageOperation } from '@teamd/shared/web';
import { call } from '../data/api.ts';

const unanswered = new Map<string, string>();

/** A call whose answer was lost may have worked. Trying the same again then does not do it twice. */
export async function callOnce<Name extends PageOperation>(name: Name, args: ArgumentsOf<Name>) {
  const key = JSON.stringify([name, args]);
  const requestId = unanswered.get(key) ?? crypto.randomUUID();
  unanswered.delete(key);
  return call(name, args, requestId).catch((error: unknown) => {
    if (codeOf(error) === 'disconnected') unanswered.set(key, requestId);
    throw error;
  });
}
