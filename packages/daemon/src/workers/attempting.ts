// Whoever picks among attempts is woken once, so an attempter's troubles wait for that.
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';

/** For a notice that it has failed or paused. If nothing else can then run, the board says so. */
export const wakeForTrouble = (store: Store, worker: Worker) => (store.attempts.heldBy(worker) ? 'never' : 'now');

/** For a notice that its turn is silent. Only a deadline would end that, and there is none until an attempt has passed. */
export function wakeForSilence(store: Store, worker: Worker): 'now' | 'never' {
  const task = store.tasks.get(store.attempts.heldBy(worker)?.attemptOf ?? null);
  return task?.contest?.passedAt === undefined ? 'now' : 'never';
}
