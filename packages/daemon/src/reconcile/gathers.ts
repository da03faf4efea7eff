// Answers to dispatches that were sent with `gather` are deferred, and released together. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { endOf } from '../support/clock.ts';
import { listed } from '../workers/lookup.ts';
import type { Uses } from '../workers/services.ts';
import { isBusy } from '../workers/wait.ts';

/** Whether it is at work, or a peer that it drew in. */
function isAtWork(store: Store, workerId: number): boolean {
  const isOn = (id: number) => isBusy(store, store.workers.require(id));
  return isOn(workerId) || store.reports.ofWorker(workerId).some(({ id }) => store.reports.peerIds(id).some(isOn));
}

/** Returns the times at which those that go on will have been deferred for too long. */
export function releaseGathers({ store, settings }: Uses<'store' | 'settings'>, team: Team): number[] {
  return store.gathers.recipientIds(team.id).flatMap((to) => {
    const since = store.deliveries.deferredSince(to);
    const deadline =
      since === undefined
        ? Number.POSITIVE_INFINITY
        : endOf(store.clock, since, settings.of(team).stall_notice_s * 1000);
    const isAwaited = (worker: Worker) =>
      store.gathers.has({ teamId: team.id, recipientId: to, workerId: worker.id }) && isBusy(store, worker);
    // The usual case, told without a look at those that have answered.
    if (deadline > store.clock.now() && store.crew.someStirring(team.id, isAwaited)) return deadline;
    const asked = store.gathers.workerIds(team.id, to);
    if (deadline > store.clock.now() && asked.some((id) => isAtWork(store, id))) return deadline;
    const late = asked.filter((id) => isAtWork(store, id)).map((id) => store.members.require(id));
    store.gathers.end(team.id, to);
    store.deliveries.makeDue({ id: to, teamId: team.id });
    if (late.length > 0) {
      postNotice(store, team.id, `These are the answers so far. Still at work, and answering later: ${listed(late)}.`, {
        to,
      });
    }
    return [];
  });
}
