import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { Uses } from '../teams/services.ts';

/** What a client is told of an error. One that teamd did not expect is logged too. */
export function failureOf(
  { log, paths }: Uses<'log' | 'paths'>,
  during: string,
  error: unknown,
): Pick<TeamdError, 'code' | 'message'> {
  if (error instanceof TeamdError) return { code: error.code, message: error.message };
  log.error(during, error);
  return { code: 'internal', message: `teamd failed: ${messageOf(error)}. See ${paths.log}.` };
}
