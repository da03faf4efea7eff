export type ErrorCode =
  | 'invalid'
  | 'not_found'
  | 'conflict'
  | 'forbidden'
  | 'limit'
  | 'config'
  | 'store'
  | 'unavailable'
  | 'disconnected'
  | 'unresponsive'
  | 'cancelled'
  | 'internal';

/** An expected failure. Its message names the cause and the fix, and is shown as it is. */
export class TeamdError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const cancellation = () => new TeamdError('cancelled', 'The call was cancelled.');

/** The `code` of one of our errors, of Node's or of SQLite's. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
