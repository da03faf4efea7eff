import assert from 'node:assert/strict';
import type { ChatMessage } from '@teamd/shared/operations/views';
import type { Actor } from './actor.ts';
import { isClosed, type View } from './view.ts';

export interface KnownTask {
  creator: string;
  needs: string[];
  file?: string;
}

/** The task that a text tells its reader to work on or to review. */
export const taskAskedIn = (text: string) => /^(?:Task|Review|\[SYSTEM\] Reminder:) (t\d+)\b/.exec(text)?.[1];

/** No task runs twice, early, or once it is closed, and each open one says what it waits for. */
export class TaskLedger {
  /** The simulation's own account of the graph. */
  readonly known = new Map<string, KnownTask>();
  readonly #closed = new Map<string, string>();
  mostAtOnce = 0;

  constructor(private readonly view: View) {}

  unmetNeeds(id: string): string[] {
    return (this.known.get(id)?.needs ?? []).filter((needed) => this.view.tasks.get(needed)?.status !== 'completed');
  }

  checkNotClosed(text: string, how: string): void {
    const id = taskAskedIn(text) ?? '';
    assert(!this.#closed.has(id), `${id} is ${this.#closed.get(id)}, and ${how}: ${text}`);
  }

  check(messages: ChatMessage[], actors: Actor[]): void {
    for (const { text } of messages) this.checkNotClosed(text, 'was sent again');
    for (const task of this.view.tasks.values()) {
      const { id, status } = task;
      assert.equal(status, this.#closed.get(id) ?? status, `${id} was closed, and has changed`);
      if (isClosed(task)) this.#closed.set(id, status);
      if (status !== 'pending' && status !== 'cancelled')
        assert.deepEqual(this.unmetNeeds(id), [], `${id} began early`);
      assert(isClosed(task) || task.waits_for, `${id} is ${status}, and does not say what it waits for`);
    }
    // A worker can act only on the mail that it has read.
    const upToDate = actors.filter(({ run, name }) => run?.isInTurn && this.view.member(name)?.unread === 0);
    const running = upToDate.flatMap(({ task }) => task ?? []);
    const files = running.flatMap((id) => this.known.get(id)?.file ?? []);
    assert.deepEqual(running, [...new Set(running)], 'A task runs twice at once');
    assert.deepEqual(files, [...new Set(files)], 'Two tasks on one file run at once');
    for (const id of running) assert(!this.#closed.has(id), `${id} runs though it is ${this.#closed.get(id)}`);
    this.mostAtOnce = Math.max(this.mostAtOnce, running.length);
  }
}
