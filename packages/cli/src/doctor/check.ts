import { messageOf } from '@teamd/shared/errors';
import type { Problem } from '../install/client.ts';

export interface Check {
  name: string;
  /** A warning is worth knowing, but teamd works. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  fix?: string;
}

export const passed = (name: string, detail: string): Check => ({ name, status: 'ok', detail });
export const warned = (name: string, problem: Problem): Check => ({ name, status: 'warning', ...problem });
export const failed = (name: string, problem: Problem): Check => ({ name, status: 'failed', ...problem });

/** Last sentences that only tell more of the cause. */
const NO_FIX = /^(It ended|A new one|See .*\.log\.$)/;

/** teamd's own errors end in a sentence that gives the fix. Others get `otherwise`. */
export function problemOf(error: unknown, otherwise: string): Problem {
  const message = messageOf(error);
  const [, detail, fix] = /^(.*\.) ([A-Z`].*\.)$/s.exec(message) ?? [];
  return detail && fix && !NO_FIX.test(fix) ? { detail, fix } : { detail: message, fix: otherwise };
}
