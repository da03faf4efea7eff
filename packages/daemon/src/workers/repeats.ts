// Stops a worker that makes one call again and again, and gets one result.

import { createHash } from 'node:crypto';
import { oneLine } from '@teamd/shared/text';
import type { SessionEvent } from '../adapters/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { BoundedMap } from '../support/bounded-map.ts';
import { wakeForTrouble } from './attempting.ts';
import { recordProcessEnd, recordStop } from './lifecycle.ts';
import type { Uses } from './services.ts';
import { shownText } from './transcript.ts';
import { pauseWorker, resumeWorker } from './transitions.ts';
import { MOST_OPEN_CALLS } from './turn.ts';

/** A loop with more different calls than this is not noticed. */
const REMEMBERED = 200;
const QUOTED_CHARS = 300;

type Call = Extract<SessionEvent, { type: 'tool_call' }>;
type Result = Extract<SessionEvent, { type: 'tool_result' }>;

function digestOf(call: Call, result: Result): string {
  const hash = createHash('sha1');
  for (const part of [call.name, call.input, call.diff, result.text, result.diff]) hash.update(`${part}\0`);
  return hash.digest('base64');
}

/** Everyone who waits for it is told. The person reads the lead's mail in a team that has none. */
function tell(store: Store, team: Team, worker: Worker, notice: string): void {
  const reports = [...store.reports.ofWorker(worker.id), ...store.reports.dependingOn(worker.id)];
  const waiting = new Set(reports.map(({ recipientId }) => recipientId));
  if (team.leadId !== null || waiting.size === 0) waiting.add(team.leadMemberId);
  const wake = reports.length === 0 ? wakeForTrouble(store, worker) : 'now';
  for (const to of waiting) postNotice(store, team.id, notice, { to, wake });
}

/**
 * Counts the calls of one process. A call or a result that is new is progress, and starts every count anew. So edits
 * between equal test runs do not add up, and a loop of several calls does.
 */
export class RepeatWatch {
  readonly #open = new BoundedMap<Call>(MOST_OPEN_CALLS);
  readonly #known = new BoundedMap<true>(REMEMBERED);
  readonly #counts = new Map<string, number>();

  constructor(
    private readonly services: Uses<'store' | 'settings'>,
    private readonly redact: (text: string) => string,
  ) {}

  /** New mail may well ask for the same call. */
  startAnew(): void {
    this.#counts.clear();
  }

  called(call: Call): void {
    this.#open.set(call.id, call);
  }

  answered(worker: Worker, result: Result): void {
    const call = this.#open.get(result.id);
    if (!call) return;
    const digest = digestOf(call, result);
    const count = (this.#counts.get(digest) ?? 0) + 1;
    if (count > 1) this.#check(worker, call, result, count);
    this.#open.delete(result.id);
    if (!this.#known.has(digest)) this.#counts.clear();
    this.#known.set(digest, true);
    this.#counts.set(digest, count);
  }

  #check(worker: Worker, call: Call, result: Result, count: number): void {
    const { store, settings } = this.services;
    const team = store.teams.require(worker.teamId);
    if (count < settings.of(team).max_repeats) return;
    const quoted = (text: string) => JSON.stringify(oneLine(shownText(text, this.redact), QUOTED_CHARS));
    const what = `made one call ${count} times with one result`;
    const details = `The call: ${quoted(`${call.name} ${call.input}`)}. The result: ${quoted(result.text)}`;
    store.transaction(() => {
      // Nobody could let a one-off agent go on.
      if (team.isOneOff)
        return recordStop(store, worker, {
          notice: `${worker.name} was stopped at max_repeats: it ${what}. ${details}`,
        });
      recordProcessEnd(store, worker, 'it was paused');
      pauseWorker(store, worker.id, 'repeats', { stops: worker.stops + 1 });
      const advice = 'Its job stays open. A message to it lets it go on, so tell it what to do instead.';
      tell(store, team, worker, `Paused at max_repeats: ${worker.name} has ${what}. ${advice}\n${details}`);
    });
  }
}

/** Call within a transaction. */
export function liftRepeatPause(store: Store, { id, name, teamId, pauses }: Worker): void {
  if (!pauses.includes('repeats')) return;
  resumeWorker(store, id, 'repeats');
  const notice = forModel(
    'You were paused, because you made one call again and again with one result. Try something else, or say what blocks you.',
    `${name} goes on, and was told to try something else.`,
  );
  postNotice(store, teamId, notice, { to: id });
}
