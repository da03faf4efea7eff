import { codeOf } from '../errors.ts';
import type { Methods } from '../wire/protocol.ts';
import type { Connection } from './connection.ts';

const MAX_TRIES = 5;

export interface Answer {
  value: Methods['call']['result']['value'];
  /** Says whether the value reached whoever asked. Mail in it counts as read only then. */
  confirm(delivered: boolean): void;
}

/** Calls an operation. If the daemon is lost meanwhile the call is repeated, and its id keeps it to one effect. */
export async function callOperation(
  open: () => Promise<Connection>,
  name: string,
  args: unknown,
  signal?: AbortSignal,
  onProgress?: (text: string) => void,
): Promise<Answer> {
  const params = { name, args, requestId: crypto.randomUUID() };
  for (let tries = 1; ; tries++) {
    const connection = await open();
    try {
      const { value, handover } = await connection.request('call', params, signal, onProgress);
      return { value, confirm: (delivered) => handover && connection.notify('confirm', { handover, delivered }) };
    } catch (error) {
      if (codeOf(error) !== 'disconnected' || tries === MAX_TRIES) throw error;
      await connection.closed;
    }
  }
}
