import { postNotice } from '../mail/post-office.ts';
import { modelText, type Wording } from '../mail/wording.ts';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';

/** How a check or a merge ended, in words for whoever asked for it. */
export interface Verdict {
  passed: boolean;
  text: string;
}

/** Within the 60 s after which most MCP clients give up on a call. */
export const CALL_PATIENCE_MS = 40_000;

/** A verdict goes into the result of the call that asked for it, or comes as mail if that call has ended. */
export class Verdicts {
  readonly #listeners = new Map<number, { end(verdict?: Verdict): void; waiter?: Member }>();

  constructor(private readonly store: Store) {}

  wait(taskId: number, cancelled: AbortSignal, waiter?: Member): Promise<Verdict | undefined> {
    // The call may have ended while git worked. A verdict that went into its result would reach nobody.
    if (cancelled.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const giveUp = () => end();
      const end = (verdict?: Verdict) => {
        timer();
        cancelled.removeEventListener('abort', giveUp);
        if (this.#listeners.get(taskId)?.end === end) this.#listeners.delete(taskId);
        resolve(verdict);
      };
      const timer = this.store.clock.after(CALL_PATIENCE_MS, giveUp);
      cancelled.addEventListener('abort', giveUp);
      this.#listeners.set(taskId, { end, waiter });
    });
  }

  isAwaited(taskId: number): boolean {
    return this.#listeners.has(taskId);
  }

  waiterFor(taskId: number): Member | undefined {
    return this.#listeners.get(taskId)?.waiter;
  }

  /** Call within a transaction. Returns false if no call is waiting. */
  answer(taskId: number, verdict?: Verdict): boolean {
    const listener = this.#listeners.get(taskId);
    if (listener) this.store.afterCommit(() => listener.end(verdict));
    return listener !== undefined;
  }

  /** Call within a transaction. */
  refuse(task: { id: number; teamId: string }, to: number, text: Wording): void {
    if (this.answer(task.id, { passed: false, text: modelText(text) })) return;
    postNotice(this.store, task.teamId, text, { to, taskId: task.id });
  }
}
