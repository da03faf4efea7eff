// Sends the reports that nothing more is about to be added to. Call within a transaction.
import { forModel, words } from '../mail/wording.ts';
import type { Report } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { conclude, notify, sendTexts } from '../workers/outcomes.ts';
import { awaitedJoined, isBusy } from '../workers/wait.ts';

/** It has work for the day that it is resumed. */
function hasPausedWork({ deliveries }: Store, worker: Worker): boolean {
  if (!isPresent(worker) || worker.pauses.length === 0) return false;
  const hasMail = deliveries.hasDue(worker.id) || deliveries.hasHanded(worker.id);
  return worker.inTurn || worker.pauses.includes('peer_messages') || hasMail;
}

/** It may yet answer a teammate: when its command ends, or when it is revived and reads its mail. */
function mayAnswerLater({ deliveries }: Store, peer: Worker): boolean {
  return peer.hasBackgroundCommand || (peer.state === 'dead' && deliveries.hasDue(peer.id));
}

/** The workers that must be quiet first. What worker_idle sends back is reported once it is done. */
function awaitedBy(store: Store, report: Report, worker: Worker): number[] {
  const peerIds = store.reports.peerIds(report.id);
  const isUnfinished = report.inTurn || worker.openGate === 'worker_idle' || worker.idleFailures > 0;
  return isUnfinished || peerIds.length > 0 ? [worker.id, ...peerIds] : [];
}

export function flushReports(store: Store, teamId: string): void {
  const known = new Map<number, { worker: Worker; isBusy: boolean }>();
  const stateOf = (id: number) => {
    const worker = known.get(id)?.worker ?? store.workers.require(id);
    const state = known.get(id) ?? { worker, isBusy: isBusy(store, worker) };
    known.set(id, state);
    return state;
  };
  for (const report of store.reports.waitingIn(teamId)) {
    const { worker } = stateOf(report.workerId);
    const awaited = awaitedBy(store, report, worker);
    if (awaited.some((id) => stateOf(id).isBusy)) continue;

    if (store.reports.hasOwnText(report)) sendTexts(store, worker, report);
    // A pause may last for days. What has been said goes now, and the report stays open for the rest.
    if (report.inTurn || awaited.some((id) => hasPausedWork(store, stateOf(id).worker))) continue;
    sendTexts(store, worker, report);
    if (store.deliveries.owedBy(report).length > 0) {
      const notice = words`${worker.name} ended its turn with no report.${forModel(' worker_list with its name shows its last steps.')}`;
      conclude(store, report, 'unanswered', notify(store, worker, report, { notice }));
    }
    // These may never answer, so nothing is held for them. If one does, the conclusion is forwarded too.
    const hasLatePeer = awaited.some((id) => id !== worker.id && mayAnswerLater(store, stateOf(id).worker));
    if (!hasLatePeer && !awaitedJoined(store, worker)) store.reports.close(report.id);
  }
}
