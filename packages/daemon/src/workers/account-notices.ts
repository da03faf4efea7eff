// One cause gives one notice, however many workers it hits. The team's row remembers who has been told of what.
// Call within a transaction.
import { isUnread } from '../store/deliveries.ts';
import type { Store } from '../store/store.ts';
import type { AccountNotice } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { accountOf, cliOf } from './back-off.ts';
import { resumeFromVendor } from './transitions.ts';

/** A cause that no worker has met for this long is taken to be over. Waiting workers try more often. */
const REMEMBERED_MS = 1_800_000;
/** Some APIs give a wait and not a time, so two workers' times for one reset differ. */
const SAME_RESET_MS = 120_000;

export interface News {
  topic: AccountNotice['topic'];
  /** Tells causes of one topic apart, as two models or two limits of a plan. */
  detail?: string;
  /** When it ends, if the vendor has said. */
  endsAt?: number;
}

const TO_BE_MENDED: News['topic'][] = ['login', 'usage_limit', 'model'];
const FAILURES: News['topic'][] = [...TO_BE_MENDED, 'overloaded'];

function current(store: Store, { teamId }: Worker): AccountNotice[] {
  return store.teams.require(teamId).accountNotices.filter(({ until }) => until > store.clock.now());
}

/** Calls `tell`, which posts the notice, unless each of `recipientIds` knows already. Returns whether it did. */
export function tellOnce(store: Store, worker: Worker, news: News, recipientIds: number[], tell: () => void): boolean {
  const { topic, detail = '', endsAt } = news;
  const account = accountOf(worker);
  const all = current(store, worker);
  const same = all.filter((one) => one.account === account && one.topic === topic && one.detail === detail);
  const standing = same.filter((one) => !one.isAnswered && (endsAt ?? 0) <= one.until + SAME_RESET_MS);
  const isNews = recipientIds.some((to) => !standing.some((one) => one.to === to));
  if (isNews) tell();

  const workerIds = [...new Set([...same.flatMap((one) => one.workerIds), worker.id])];
  const until = endsAt ?? store.clock.now() + REMEMBERED_MS;
  const noted = recipientIds.map((to): AccountNotice => {
    const earlier = isNews ? undefined : standing.find((one) => one.to === to);
    if (earlier) return { ...earlier, workerIds, until: Math.max(until, earlier.until) };
    const messageId = store.deliveries.latest(to, 1)[0]?.messageId ?? null;
    return { account, topic, detail, to, messageId, workerIds, until, isAnswered: false };
  });
  const others = all.filter((one) => !same.includes(one) || !recipientIds.includes(one.to));
  store.teams.update(worker.teamId, { accountNotices: [...others, ...noted] });
  return isNews;
}

/** Who has read of a failure and sends a job all the same takes it to be mended, and must hear if it is not. */
export function noteNewJob(store: Store, worker: Worker): void {
  const all = current(store, worker);
  const isAnswered = ({ account, topic, to, messageId }: AccountNotice) => {
    const delivery =
      account === accountOf(worker) && TO_BE_MENDED.includes(topic) && store.deliveries.get(to, messageId);
    return Boolean(delivery && !isUnread(delivery));
  };
  if (!all.some(isAnswered)) return;
  const accountNotices = all.map((one) => ({ ...one, isAnswered: one.isAnswered || isAnswered(one) }));
  store.teams.update(worker.teamId, { accountNotices });
}

/** The model answers a worker that a cause had stopped, so the others that wait for it go on. */
export function noteAnswer(store: Store, worker: Worker): void {
  const all = current(store, worker);
  const over = all.filter(
    ({ account, topic, detail, workerIds, isAnswered }) =>
      // The cure may have been another login.
      account.startsWith(`${cliOf(worker)} `) &&
      FAILURES.includes(topic) &&
      (topic !== 'model' || detail === (worker.model ?? '')) &&
      (workerIds.includes(worker.id) || isAnswered),
  );
  if (over.length === 0) return;
  store.transaction(() => {
    store.teams.update(worker.teamId, { accountNotices: all.filter((one) => !over.includes(one)) });
    for (const id of over.flatMap(({ workerIds }) => workerIds))
      if (store.workers.get(id)?.limitedUntil) resumeFromVendor(store, id);
  });
}
