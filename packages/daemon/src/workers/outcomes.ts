// One outcome for each dispatch: the worker's own words, or else a notice of why there are none. Whatever it has said
// is sent before such a notice. Call within a transaction.

import { limits } from '@teamd/shared/limits';
import { post, postNotice } from '../mail/post-office.ts';
import { forModel, modelText, storedWords, type Wording, words } from '../mail/wording.ts';
import type { Dispatch, Ending } from '../store/deliveries.ts';
import { NOTICE_MARK, publicId } from '../store/messages.ts';
import type { FinalText, Report } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { wakeForTrouble } from './attempting.ts';

export interface Shortfall {
  notice: Wording;
  /** Whoever caused it knows, and is not woken for it. */
  causedBy?: number;
  /** A notice about several workers, which serves as the outcome for its recipient. */
  told?: { to: number; messageId: number };
}

export function conclude(store: Store, report: Report, ending: Ending, outcomeId: number): void {
  const box = { id: report.workerId, teamId: report.teamId };
  store.deliveries.conclude(box, store.deliveries.owedBy(report), ending, outcomeId);
}

export function notify(
  store: Store,
  worker: Worker,
  about: Pick<Report, 'recipientId' | 'replyTo'>,
  shortfall: Shortfall,
): number {
  const { recipientId: to, replyTo } = about;
  if (shortfall.told?.to === to) return shortfall.told.messageId;
  const wake = to === shortfall.causedBy ? 'never' : replyTo === null ? wakeForTrouble(store, worker) : 'now';
  return postNotice(store, worker.teamId, shortfall.notice, { to, replyTo, wake, about: worker.id }).id;
}

/** The worker's own first, and as few messages as their limit allows. */
function inMessages(worker: Worker, texts: FinalText[]): Wording[] {
  const wordingOf = ({ text, shownText }: FinalText) => forModel(text, shownText ?? text);
  const own = texts.filter(({ authorId }) => authorId === worker.id).map(wordingOf);
  const peers = texts
    .filter(({ authorId }) => authorId !== worker.id)
    .map((one) => words`${forModel(`[${one.author}'s final text]`, `From ${one.author}:`)}\n${wordingOf(one)}`);
  const messages: Wording[] = [];
  for (const text of [...own, ...peers]) {
    const last = messages.at(-1);
    if (last === undefined || modelText(last).length + modelText(text).length + 2 > limits.messageBytes)
      messages.push(text);
    else messages[messages.length - 1] = words`${last}\n\n${text}`;
  }
  return messages;
}

/** Sends the words that a report holds. The worker's own answer its jobs, unless their turn is still open. */
export function sendTexts(store: Store, worker: Worker, report: Report): void {
  const texts = store.reports.takeTexts(report.id);
  if (texts.length === 0) return;
  const isOwn = texts.some(({ authorId }) => authorId === worker.id);
  const kind = isOwn && report.isPlan && worker.isPlanning ? 'plan' : 'reply';
  const draft = { teamId: report.teamId, sender: worker, kind, replyTo: report.replyTo } as const;
  const to = { ...store.members.require(report.recipientId), wake: isOwn ? 'now' : 'never' } as const;
  const last = inMessages(worker, texts)
    .map((text) => post(store, { ...draft, text }, [to]))
    .at(-1);
  if (last && isOwn && !report.inTurn) conclude(store, report, 'answered', last.id);
}

/** Ends a report. Jobs that its words do not answer end in the notice. */
function closeReport(store: Store, worker: Worker, report: Report, ending: Ending, shortfall: Shortfall): void {
  sendTexts(store, worker, report);
  if (store.deliveries.owedBy(report).length > 0)
    conclude(store, report, ending, notify(store, worker, report, shortfall));
  store.reports.close(report.id);
}

/** The reports of the running turn end. Those that wait for peers go on waiting. */
export function recordInterruption(store: Store, worker: Worker, shortfall: Shortfall): void {
  for (const report of store.reports.ofWorker(worker.id)) {
    if (report.inTurn) closeReport(store, worker, report, 'interrupted', shortfall);
  }
}

function tellDependents(store: Store, worker: Worker, notice: Wording): void {
  const { text, shownText } = storedWords(words`${forModel(NOTICE_MARK, 'teamd: ')}${notice}`);
  for (const { id } of store.reports.dependingOn(worker.id)) store.reports.addText(id, worker.id, text, shownText);
}

/** Every report of the worker ends in the notice. With none open, the lead is told. */
export function recordFailure(store: Store, worker: Worker, notice: Wording): void {
  const reports = store.reports.ofWorker(worker.id);
  for (const report of reports) sendTexts(store, worker, report);
  const told = new Map<number, number>();
  for (const report of reports) {
    const outcome = told.get(report.recipientId) ?? notify(store, worker, report, { notice });
    told.set(report.recipientId, outcome);
    conclude(store, report, 'failed', outcome);
    store.reports.close(report.id);
  }
  if (told.size === 0) postNotice(store, worker.teamId, notice, { wake: wakeForTrouble(store, worker) });
  tellDependents(store, worker, notice);
}

/** The notice is no outcome. The jobs stay open, and their answers still come. */
export function recordDelay(store: Store, worker: Worker, notice: Wording): void {
  const reports = store.reports.ofWorker(worker.id).filter(({ inTurn }) => inTurn);
  for (const report of reports) {
    sendTexts(store, worker, report);
    notify(store, worker, report, { notice });
  }
  if (reports.length === 0) postNotice(store, worker.teamId, notice, { wake: wakeForTrouble(store, worker) });
}

const listOf = (label: string, dispatches: Dispatch[]) =>
  dispatches.length > 0 ? ` ${label}: ${dispatches.map(({ messageId }) => publicId(messageId)).join(', ')}.` : '';

/** For jobs that the worker has not begun, and never will. */
export function withdrawJobs(store: Store, worker: Worker, jobs: Dispatch[], shortfall: Shortfall): void {
  for (const recipientId of new Set(jobs.map(({ owedTo }) => owedTo))) {
    const theirs = jobs.filter(({ owedTo }) => owedTo === recipientId);
    const messageIds = theirs.map(({ messageId }) => messageId);
    const notice = words`${shortfall.notice}${listOf('Left unanswered', theirs)}`;
    const outcome = notify(
      store,
      worker,
      { recipientId, replyTo: messageIds.at(-1) ?? null },
      { ...shortfall, notice },
    );
    store.deliveries.conclude(worker, messageIds, 'withdrawn', outcome);
  }
}

/**
 * The worker will take no more turns, so whoever is owed an outcome is told. Unless it was removed, what it has not
 * seen stays queued for the day that it is revived.
 */
export function recordDeparture(store: Store, worker: Worker, shortfall: Shortfall): void {
  const isRemoved = worker.state === 'removed';
  for (const report of store.reports.ofWorker(worker.id)) {
    sendTexts(store, worker, report);
    store.reports.close(report.id);
  }
  const owed = store.deliveries.owed(worker.id);
  const lead =
    worker.state === 'dead' || (!isRemoved && owed.length > 0) ? [store.members.fixed(worker.teamId, 'lead').id] : [];
  for (const recipientId of new Set([...owed.map(({ owedTo }) => owedTo), ...lead])) {
    const theirs = owed.filter(({ owedTo }) => owedTo === recipientId);
    const isKept = ({ state }: Dispatch) => !isRemoved && state === 'queued';
    const ended = theirs.filter((dispatch) => !isKept(dispatch));
    const notice = words`${shortfall.notice}${listOf('Left unanswered', ended)}${listOf('Still queued for it', theirs.filter(isKept))}`;
    const outcome = notify(
      store,
      worker,
      { recipientId, replyTo: theirs.at(-1)?.messageId ?? null },
      { ...shortfall, notice },
    );
    const endingOf = ({ state, isRepeat }: Dispatch): Ending =>
      !isRemoved ? 'failed' : state === 'queued' && !isRepeat ? 'withdrawn' : 'interrupted';
    for (const ending of new Set(ended.map(endingOf))) {
      const messageIds = ended.filter((dispatch) => endingOf(dispatch) === ending).map(({ messageId }) => messageId);
      store.deliveries.conclude(worker, messageIds, ending, outcome);
    }
  }
  tellDependents(store, worker, shortfall.notice);
}
