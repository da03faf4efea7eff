import { awake } from '@teamd/shared/awake-time';
import type { Connection } from '@teamd/shared/client/connection';
import type { LeadSignal, Push } from '@teamd/shared/wire/protocol';
import type { Reply } from '../reply.ts';

/** The lead stands still while a hook runs. */
export const HOOK_PATIENCE_MS = 2_000;
export const NO_OUTPUT: Reply = { text: '{}' };

/** Undefined if the daemon does not answer in time. */
export async function tell(
  connection: Connection,
  method: 'signal' | 'brief' | 'headline',
  signal: LeadSignal,
  cancelled: AbortSignal,
): Promise<Push | undefined> {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const cancelTimer = awake.after(HOOK_PATIENCE_MS, giveUp);
  cancelled.addEventListener('abort', giveUp);
  const push = await connection.request(method, signal, patience.signal).catch(() => undefined);
  cancelTimer();
  return push;
}

export function passOn(connection: Connection, push: Push | undefined, write: (mail: string) => string): Reply {
  const { text, handover } = push ?? {};
  if (!text || !handover) return NO_OUTPUT;
  return { text: write(text), confirm: (delivered) => connection.notify('confirm', { handover, delivered }) };
}
