// A removal ends all of a worker's jobs in one transaction. A long queue of them is ended beforehand, in steps.
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { giveWay } from '../support/clock.ts';
import { withdrawJobs } from '../workers/outcomes.ts';

/** So many for each worker of a full team can still be ended at once. */
const SHORT_QUEUE = 30;
const JOBS_PER_STEP = 1_000;

const hasLongQueue = (store: Store, { id }: Worker) =>
  store.deliveries.unbegun(id, SHORT_QUEUE + 1).length > SHORT_QUEUE;

export const haveLongQueues = (store: Store, workers: Worker[]) =>
  workers.some((worker) => hasLongQueue(store, worker));

/** Anything may change between the steps, so the caller must begin again with its checks. */
export async function withdrawLongQueues(store: Store, workers: Worker[], removerId: number): Promise<void> {
  for (const worker of workers) {
    const shortfall = { notice: `${worker.name} is being removed.`, causedBy: removerId };
    while (hasLongQueue(store, worker)) {
      store.transaction(() =>
        withdrawJobs(store, worker, store.deliveries.unbegun(worker.id, JOBS_PER_STEP), shortfall),
      );
      await giveWay(store.clock);
    }
  }
}
