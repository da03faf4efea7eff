// Answers to dispatches that were sent with `gather` are deferred, and released together. Call within a transaction.

import { postNotice } from '../mail/post-office.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { endOf } from '../support/clock.ts';
import type { Uses } from '../workers/services.ts';
import { isBusy } from '../workers/wait.ts';

/** Whether it is at work, or a peer that it drew in. */
function isAtWork(store: Store, workerId: number): boolean {
  const isOn = (id: number) => isBusy(store, store.workers.require(id));
  return isOn(workerId) || store.reports.ofWorker(workerId).some(({ id }) => store.reports.peerIds(id).some(isOn));
}

/** Returns the times at which those that go on will have been deferred for too long. */
export function releaseGathers({ store, settings }: Uses<'store' | 'settings'>, team: Team): number[] {
  const gathers = store.gathers.inTeam(team.id);
  return [...new Set(gathers.map(({ recipientId }) => recipientId))].flatMap((to) => {
    const asked = gathers.filter(({ recipientId }) => recipientId === to).map(({ workerId }) => workerId);
    const since = store.deliveries.deferredSince(to);
    const deadline =
      since === undefined
        ? Number.POSITIVE_INFINITY
        : endOf(store.clock, since, settings.of(team).stall_notice_s * 1000);
    if (deadline > store.clock.now() && asked.some((id) => isAtWork(store, id))) return deadline;
    const late = asked.filter((id) => isAtWork(store, id)).map((id) => store.members.nameOf(id));
    store.gathers.end(team.id, to);
    store.deliveries.makeDue({ id: to, teamId: team.id });
    if (late.length > 0) {
      postNotice(
        store,
        team.id,
        `These are the answers so far. Still at work, and answering later: ${late.join(', ')}.`,
        { to },
      );
    }
    return [];
  });
}
