// What becomes of workers whose vendor takes no requests. The first to meet a cause tells of it. The others keep their
// jobs and wait, so that no job ends unannounced and nobody hears the same thing twice. Call within a transaction.

import type { EventData } from '@teamd/shared/events';
import type { Failure } from '../adapters/contract.ts';
import { peopleText, type Wording, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { type News, tellOnce } from './account-notices.ts';
import { recordDeath } from './lifecycle.ts';
import { recordDelay, recordFailure } from './outcomes.ts';
import { moveWorker, pauseWorker } from './transitions.ts';

/** The vendor's clock is not ours. */
const RESET_MARGIN_MS = 1_000;
const TRY_AGAIN_MINUTES = 10;
const OTHERS_WAIT = `Other workers that meet this keep their jobs, with no further notice. They try again when one of them gets through, when you write to them, and every ${TRY_AGAIN_MINUTES} minutes.`;

/** Nothing for a cause that may lie in one worker's job, or where the only worker is a one-off agent. */
function sharedCause(store: Store, worker: Worker, { cause }: Failure): News | undefined {
  if (store.teams.require(worker.teamId).isOneOff) return undefined;
  if (cause === 'model') return { topic: cause, detail: worker.model ?? '' };
  return cause === 'login' || cause === 'usage_limit' ? { topic: cause } : undefined;
}

/** Those who wait for its running turn, or else the lead. */
function concerned(store: Store, worker: Worker): number[] {
  const waiting = store.reports.ofWorker(worker.id).flatMap(({ inTurn, recipientId }) => (inTurn ? recipientId : []));
  return waiting.length > 0 ? [...new Set(waiting)] : [store.members.fixed(worker.teamId, 'lead').id];
}

function pauseUntil(
  store: Store,
  worker: Worker,
  why: 'usage_limit' | 'vendor',
  until: number,
  data?: EventData,
): void {
  pauseWorker(store, worker.id, why, { limitedUntil: until }, { until: new Date(until).toISOString(), ...data });
}

/** Returns whether it waits. */
function failOrWait(
  store: Store,
  worker: Worker,
  news: News | undefined,
  why: Wording,
  fail: (more: string) => void,
): boolean {
  if (!news) fail('');
  if (!news || tellOnce(store, worker, news, concerned(store, worker), () => fail(` ${OTHERS_WAIT}`))) return false;
  pauseUntil(store, worker, 'vendor', store.clock.now() + TRY_AGAIN_MINUTES * 60_000, {
    cause: news.topic,
    failure: peopleText(why),
  });
  return true;
}

export function recordFailedTurn(store: Store, worker: Worker, failure: Failure, why: Wording): void {
  const news = sharedCause(store, worker, failure);
  const { resetsAt = 0 } = failure;
  if (news?.topic === 'usage_limit' && resetsAt > store.clock.now()) {
    const endsAt = resetsAt + RESET_MARGIN_MS;
    const notice = words`${worker.name} is paused: ${why}\nIt goes on by itself then, and reports. So does any other worker that meets this limit.`;
    pauseUntil(store, worker, 'usage_limit', endsAt);
    tellOnce(store, worker, { ...news, endsAt }, concerned(store, worker), () => recordDelay(store, worker, notice));
  } else {
    const notice = words`${worker.name}'s turn failed: ${why}\nSend the job again once that is fixed.`;
    if (!failOrWait(store, worker, news, why, (more) => recordFailure(store, worker, words`${notice}${more}`))) return;
  }
  moveWorker(store, worker.id, 'keep_turn');
}

/** Its CLI would not start again, for a turn that is open or for mail that is due. */
export function recordRefusedWake(store: Store, worker: Worker, failure: Failure, why: Wording): void {
  failOrWait(store, worker, sharedCause(store, worker, failure), why, (more) =>
    recordDeath(store, worker, words`${why}${more}`),
  );
}

export function recordLongOverload(store: Store, worker: Worker, why: Wording): void {
  const notice = words`${worker.name} has been held up for over 5 minutes: ${why}\nIt keeps its job and goes on trying, less and less often, as does any other worker that meets this.`;
  tellOnce(store, worker, { topic: 'overloaded' }, concerned(store, worker), () => recordDelay(store, worker, notice));
}
