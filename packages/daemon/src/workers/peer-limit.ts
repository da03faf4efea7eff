// Ends exchanges between workers that would go on for ever. Call within a transaction.

import { counted, oneLine } from '@teamd/shared/text';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { moveWorker, pauseWorker, resumeWorker } from './transitions.ts';
import { isBusy } from './wait.ts';

/** Returns whether this message paused its sender. */
export function countPeerMessage(store: Store, worker: Worker, messageId: number, limit: number): boolean {
  const peerMessages = worker.peerMessages + 1;
  moveWorker(store, worker.id, 'count_peer_messages', { peerMessages, lastPeerMessage: messageId });
  if (peerMessages < limit) return false;
  pauseWorker(store, worker.id, 'peer_messages', { isPauseUntold: true }, { peer_messages: peerMessages });
  return true;
}

/** Once one has been paused, all count anew. */
export function liftPeerPauses(store: Store, teamId: string): void {
  if (!store.crew.hasPaused(teamId, 'peer_messages')) return;
  for (const { id, pauses, peerMessages } of store.workers.inTeam(teamId)) {
    if (pauses.includes('peer_messages')) resumeWorker(store, id, 'peer_messages');
    else if (peerMessages > 0) moveWorker(store, id, 'count_peer_messages', { peerMessages: 0 });
  }
}

/** One notice, once the paused workers and those that they last wrote to are all quiet. Their jobs stay open. */
export function tellOfPeerPauses(store: Store, teamId: string, paused: Worker[]): void {
  if (paused.length === 0) return;
  const partnerIds = paused.flatMap(({ lastPeerMessage }) =>
    store.deliveries.ofMessage(lastPeerMessage).map(({ memberId }) => memberId),
  );
  const ids = [...new Set([...paused.map(({ id }) => id), ...partnerIds])].sort((a, b) => a - b);
  const involved = ids.flatMap((id) => store.workers.get(id) ?? []);
  if (involved.some((worker) => isBusy(store, worker))) return;

  const lastWords = involved.flatMap(({ name, lastPeerMessage }) => {
    const text = store.messages.get(lastPeerMessage)?.text;
    return text ? [`${name} last said: ${JSON.stringify(oneLine(text, 400))}`] : [];
  });
  const who = paused.map(({ name, peerMessages }) => `${name} (${counted(peerMessages, 'message')})`).join(', ');
  const notice = joinWords(
    [
      words`Paused at max_peer_messages, the limit on writing to teammates: ${who}. ${forModel('Your next message lets them go on, so tell them how to conclude.', 'The next message from you or the lead lets them go on.')}`,
      ...lastWords,
    ],
    '\n',
  );
  const reports = paused.flatMap(({ id }) => [...store.reports.ofWorker(id), ...store.reports.dependingOn(id)]);
  const waiting = reports.filter(({ inTurn }) => !inTurn).map(({ recipientId }) => recipientId);
  for (const to of new Set([store.members.fixed(teamId, 'lead').id, ...waiting]))
    postNotice(store, teamId, notice, { to });
  for (const { id } of paused) moveWorker(store, id, 'tell_of_pause');
}
