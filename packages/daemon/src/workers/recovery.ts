// What is tried when a worker's turn or start fails, before anyone is told. Each step writes to the store before it
// changes what is remembered here, since a step that the store refuses is run again.

import type { Failure, SessionEvent, StartFailure } from '../adapters/contract.ts';
import { modelText, type Wording } from '../mail/wording.ts';
import type { Worker } from '../store/workers.ts';
import { noteAnswer } from './account-notices.ts';
import { BackOff, type Slowdowns } from './back-off.ts';
import type { Conversation } from './conversation.ts';
import { recordFallback } from './fallback.ts';
import { recordMemoryBack, recordReset } from './lifecycle.ts';
import { chooseAdapter } from './programs.ts';
import type { Uses } from './services.ts';
import { recordLongOverload, recordRefusedWake } from './vendor-failures.ts';
import { hasTurnAhead } from './wait.ts';
import { describeFailure } from './wording.ts';
import type { WorkerProcess } from './worker-process.ts';

/** Time for another process to finish renewing a login, or for a folder to come back. */
const RESTART_PAUSE_MS = 2_000;
const LOST_CONVERSATION: Partial<Record<Failure['cause'], string>> = {
  conversation_gone: 'its conversation is gone',
  context_full: 'its conversation was too full',
  conversation_refused: 'the API refuses its conversation',
};

/** After how many milliseconds another process is to start. Absent if none is called for. */
type Restart = number | undefined;

/** A restart and a new conversation are each tried once in a row: a job that overfills that one too gets a notice. */
export class Recovery {
  readonly #backOff: BackOff;
  #hasRestarted = false;
  #isAfresh = false;
  /** Given up because the API refused it, until the new one has had an answer. */
  #refusedConversation: string | undefined;
  /** The model has said something in this turn. */
  #hasAnswer = false;

  constructor(
    private readonly services: Uses<'store' | 'settings' | 'clock'>,
    slowdowns: Slowdowns,
  ) {
    this.#backOff = new BackOff(services.clock, slowdowns);
  }

  reset(): void {
    this.#backOff.reset();
    this.#hasRestarted = false;
    this.#isAfresh = false;
    this.#refusedConversation = undefined;
  }

  /** How long its next turn must wait for an overloaded API. */
  waitBeforeTurn(worker: Worker): number {
    const { store } = this.services;
    if (!worker.inTurn) this.#backOff.reset();
    return hasTurnAhead(store, worker) ? this.#backOff.waitOf(worker, store.deliveries.hasFreshDue(worker.id)) : 0;
  }

  /** For every event but the end of a turn that failed. */
  observe(worker: Worker, event: SessionEvent): void {
    const isCompleted = event.type === 'turn_ended' && event.result.outcome === 'completed';
    if (isCompleted || event.type === 'text' || event.type === 'tool_call') this.#answered(worker);
    if (event.type === 'throttled') this.#backOff.slowOthers(worker);
    if (event.type === 'turn_ended') this.reset();
    if (event.type !== 'turn_started') return;
    this.#hasAnswer = false;
    this.#backOff.turnStarted();
  }

  turnFailed(
    worker: Worker,
    failure: Failure,
    conversation: Conversation,
    { adapter, redact }: WorkerProcess,
  ): Restart {
    const keepTurn = () => conversation.suspend(worker, failure);
    if (this.#waitsOut(worker, failure)) {
      this.#backOffFrom(
        worker,
        failure,
        describeFailure(adapter, { ...failure, detail: redact(failure.detail) }, worker.host),
        keepTurn,
      );
      return undefined;
    }
    const restart = this.#remedy(worker, failure, keepTurn);
    if (restart !== undefined) return restart;
    const earlier = failure.cause === 'conversation_refused' && this.#refusedConversation;
    if (earlier) recordMemoryBack(this.services.store, worker, earlier);
    conversation.take(worker, { type: 'turn_ended', result: { outcome: 'failed', ...failure } });
    this.reset();
    // A process may go on with the login that it read as it started.
    return earlier || (failure.cause === 'login' && conversation.commands.count === 0) ? 0 : undefined;
  }

  wakeRefused(worker: Worker, { failure }: StartFailure): Restart {
    const { store, settings } = this.services;
    const adapter = chooseAdapter(worker.adapter, settings.of(store.teams.require(worker.teamId)));
    const message = describeFailure(adapter, failure, worker.host);
    if (this.#waitsOut(worker, failure)) return this.#backOffFrom(worker, failure, message);
    const restart = this.#remedy(worker, failure);
    if (restart !== undefined) return restart;
    store.transaction(() => recordRefusedWake(store, worker, failure, message));
    this.reset();
    return undefined;
  }

  /** Whoever adds a worker waits for it, and is told of all that a second start cannot mend. */
  additionRefused(worker: Worker, failure: Failure): Restart {
    const mayHelp = failure.isWorthRestart || (worker.conversation && LOST_CONVERSATION[failure.cause]);
    return mayHelp ? this.#remedy(worker, failure) : undefined;
  }

  #answered(worker: Worker): void {
    if (this.#hasAnswer) return;
    const { store } = this.services;
    noteAnswer(store, worker);
    this.#hasAnswer = true;
    this.#hasRestarted = false;
    this.#refusedConversation = undefined;
    this.#backOff.reset();
  }

  #remedy(worker: Worker, { cause, isWorthRestart }: Failure, keepTurn = () => {}): Restart {
    if (cause === 'usage_limit' && worker.fallback) {
      recordFallback(this.services, worker, worker.fallback);
      this.reset();
      return 0;
    }
    const isRefused = cause === 'conversation_refused';
    // One refusal does not show that it is for good.
    if (!this.#hasRestarted && (isWorthRestart || (isRefused && !this.#isAfresh))) {
      keepTurn();
      this.#hasRestarted = true;
      return isWorthRestart ? RESTART_PAUSE_MS : 0;
    }
    const why = LOST_CONVERSATION[cause];
    if (!why || this.#isAfresh) return undefined;
    recordReset(this.services.store, worker, why);
    this.#isAfresh = true;
    this.#refusedConversation = (isRefused && worker.conversation) || undefined;
    return 0;
  }

  /** The caller of a one-off agent cannot be told of a long delay, only of a failure. */
  #waitsOut({ teamId }: Worker, { cause }: Failure): boolean {
    if (cause !== 'overloaded') return false;
    return !this.#backOff.hasLastedLong || !this.services.store.teams.require(teamId).isOneOff;
  }

  /** Returns the wait. */
  #backOffFrom(worker: Worker, { resetsAt }: Failure, why: Wording, keepTurn = () => {}): number {
    const { store } = this.services;
    const wait = this.#backOff.nextWait(worker, resetsAt);
    store.transaction(() => {
      store.events.about(worker, 'worker.backed_off', { seconds: Math.round(wait / 1000), why: modelText(why) });
      if (this.#backOff.hasLastedLong) recordLongOverload(store, worker, why);
    });
    keepTurn();
    this.#backOff.refused(worker, wait);
    return wait;
  }
}
