import { type ErrorCode, TeamdError } from '@teamd/shared/errors';

/** The value as the other end of a wire would have it. */
export function overWire<Value>(value: Value): Value {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

/** An error keeps only its code and its message. */
export function errorOverWire(error: unknown): TeamdError {
  const code: ErrorCode = error instanceof TeamdError ? error.code : 'internal';
  return new TeamdError(code, error instanceof Error ? error.message : String(error));
}

export const never = new Promise<never>(() => {});
