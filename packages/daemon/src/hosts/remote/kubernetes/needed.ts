import type { Store } from '../../../store/store.ts';
import { isPresent } from '../../../store/workers.ts';
import { type Seat, seatOfWorker } from '../contract.ts';

/** A gate's seat never outlasts its daemon. A removed worker's does while its files are yet to be saved. */
export function isSeatNeeded(store: Store, { host, teamId, name }: Seat): boolean {
  const worker = store.workers.get(Number(/\d+$/.exec(name)?.[0] ?? 0));
  if (worker?.teamId !== teamId || seatOfWorker(host, worker).name !== name) return false;
  const holdsFiles = store.workspaces.allOf(worker.id).some((workspace) => workspace.host === host);
  return holdsFiles || (isPresent(worker) && worker.host === host);
}
