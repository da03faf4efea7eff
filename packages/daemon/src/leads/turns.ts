import type { LeadSignal } from '@teamd/shared/wire/protocol';
import type { Clock } from '../support/clock.ts';
import { startedBefore } from './signal-order.ts';

const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 15 * 60_000;
const REMEMBERED_TURNS = 8;

/** Whether a lead is in a turn, as far as its hooks have said. They run side by side and report out of order. */
export class LeadTurns {
  isBusy = false;
  startedAt: number | undefined;
  /** Set from a turn that failed until one that gets an answer from the model. `retryAt` is in uptime. */
  failure: { error: string; count: number; retryAt: number } | undefined;
  lastMoment: LeadSignal['moment'] | undefined;
  current: string | undefined;
  #subagents = 0;
  #lastAt = 0;
  #ended: string[] = [];

  constructor(private readonly clock: Clock) {}

  get isInSubagent(): boolean {
    return this.#subagents > 0;
  }

  /** Returns whether the signal is the lead's own, and not that of a subagent. */
  trackSubagents({ moment, subagent }: LeadSignal): boolean {
    if (subagent) this.#subagents = Math.max(0, this.#subagents + (subagent === 'began' ? 1 : -1));
    else if (moment !== 'stepped' && moment !== 'other') this.#subagents = 0;
    return !this.isInSubagent;
  }

  /** Returns whether the signal was news. */
  take({ moment, at, turn, error }: LeadSignal): boolean {
    const isOfEndedTurn = moment === 'prompted' && turn !== undefined && this.#ended.includes(turn);
    const isRepeated = at === this.#lastAt && moment === this.lastMoment;
    // After a very short turn, the hook for its end may be the first of the two to start.
    const followsOwnPrompt = this.lastMoment === 'prompted' && turn !== undefined && turn === this.current;
    const isOlder = startedBefore(this.clock, at, this.#lastAt);
    const isStale = isOlder && !followsOwnPrompt;
    if (moment === 'other' || isStale || isOfEndedTurn || isRepeated) return false;
    if (!isOlder) this.#lastAt = at;
    this.lastMoment = moment;
    this.current = turn;
    if (!this.isBusy) this.startedAt = at;
    this.isBusy = moment === 'prompted' || moment === 'stepped';
    if (!this.isBusy && turn) this.#ended = [turn, ...this.#ended.slice(0, REMEMBERED_TURNS)];
    if (moment === 'stepped' || moment === 'finished') this.failure = undefined;
    if (moment === 'failed') {
      const count = (this.failure?.count ?? 0) + 1;
      const retryAt = this.clock.uptime() + Math.min(FIRST_RETRY_MS * 3 ** (count - 1), LONGEST_RETRY_MS);
      this.failure = { error: error ?? 'unknown', count, retryAt };
    }
    return true;
  }
}
