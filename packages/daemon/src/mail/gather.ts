// Answers to dispatches that were sent with `gather` are held, and released together. Call within a transaction.
import type { Store } from '../store/store.ts';
import { postNotice } from './post-office.ts';
import { isQuiet } from './quiet.ts';

/** Those that were asked and are not done, with the peers that they drew in. */
function stillAtWork(store: Store, teamId: string, recipientId: number): number[] {
  const asked = store.gathers.inTeam(teamId).filter((gather) => gather.recipientId === recipientId);
  const drawn = (workerId: number) => store.reports.ofWorker(workerId).flatMap(({ id }) => store.reports.draws(id));
  return asked
    .map(({ workerId }) => workerId)
    .filter((id) => !isQuiet(store, [id, ...drawn(id).map(({ peerId }) => peerId)]));
}

function release(store: Store, teamId: string, recipientId: number): void {
  store.gathers.end(teamId, recipientId);
  store.deliveries.makeDue(recipientId);
}

/** Returns when the next gather will have been held for `patienceMs`, if one is being held. */
export function releaseGathers(
  store: Store,
  teamId: string,
  patienceMs = Number.POSITIVE_INFINITY,
): number | undefined {
  const deadlines: number[] = [];
  for (const recipientId of new Set(store.gathers.inTeam(teamId).map((gather) => gather.recipientId))) {
    const late = stillAtWork(store, teamId, recipientId);
    const deadline = (store.deliveries.heldSince(recipientId) ?? Number.POSITIVE_INFINITY) + patienceMs;
    if (late.length > 0 && deadline > store.clock.now()) {
      if (Number.isFinite(deadline)) deadlines.push(deadline);
      continue;
    }
    release(store, teamId, recipientId);
    if (late.length === 0) continue;
    const names = late.map((id) => store.members.nameOf(id)).join(', ');
    postNotice(store, teamId, `These are the answers so far. Still at work, and answering later: ${names}.`, {
      to: recipientId,
    });
  }
  return deadlines.length > 0 ? Math.min(...deadlines) : undefined;
}
