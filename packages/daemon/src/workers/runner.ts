import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { type Failure, type SessionEvent, StartFailure } from '../adapters/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { hasTurnAhead, isQuiet } from '../mail/quiet.ts';
import type { Team } from '../store/teams.ts';
import { isUnready, type Worker } from '../store/workers.ts';
import { Alarm } from '../support/alarm.ts';
import type { SupervisorContext } from './context.ts';
import { Conversation } from './conversation.ts';
import { recordDeath, recordProcessEnd, recordRemoval, recordReset } from './lifecycle.ts';
import { accessOf } from './rights.ts';
import { StallWatch } from './stall-watch.ts';
import { recordFallback } from './usage-limits.ts';
import { WorkerProcess } from './worker-process.ts';

/** One entry for each restart that is allowed between two finished turns. */
const RESTART_DELAYS_MS = [0, 250, 1_000];
/** A timer stands still while the machine is suspended, so the clock is looked at this often. */
const LIMIT_CHECK_MS = 60_000;
const STORE_RETRY_MS = 1_000;
const LOST_CONVERSATION: Partial<Record<Failure['cause'], string>> = {
  conversation_gone: 'its conversation is gone',
  context_full: 'its conversation was too full',
};

interface Live {
  process: WorkerProcess;
  conversation: Conversation;
}

/** Keeps one worker's process in line with its row: running while there is work, and ended when there is none. */
export class Runner {
  readonly #context: SupervisorContext;
  readonly #id: number;
  readonly #sleep: Alarm;
  readonly #restart: Alarm;
  readonly #limitReset: Alarm;
  readonly #stall: StallWatch;
  #live: Live | undefined;
  /** Two processes must never hold one conversation, so a start waits for this. */
  #predecessorEnded: Promise<unknown> = Promise.resolve();
  #isAfresh = false;
  #isClosed = false;

  constructor(context: SupervisorContext, workerId: number) {
    this.#context = context;
    this.#id = workerId;
    this.#sleep = new Alarm(context.clock);
    this.#restart = new Alarm(context.clock);
    this.#limitReset = new Alarm(context.clock);
    this.#stall = new StallWatch(context.clock);
  }

  get live(): Live | undefined {
    return this.#live;
  }

  get predecessorEnded(): Promise<unknown> {
    return this.#predecessorEnded;
  }

  readonly reconcile = () => this.#context.steps.run(this.#reconcileNow);

  /** For a worker that is being added. Rejects with the reason why it is not ready. */
  async start(): Promise<void> {
    void this.end().catch(() => {});
    try {
      await this.#launch();
    } catch (error) {
      const lost = error instanceof StartFailure && LOST_CONVERSATION[error.failure.cause];
      const worker = this.#context.store.workers.get(this.#id);
      if (!lost || !worker?.conversation)
        throw error instanceof TeamdError ? error : new TeamdError('unavailable', messageOf(error));
      recordReset(this.#context.store, worker, lost);
      await this.start();
    }
  }

  /** Ends the process and all that it started. An open turn goes on in the next process. */
  end(): Promise<unknown> {
    const process = this.#live?.process;
    this.#live?.conversation.approvals.forgetAll();
    this.#live = undefined;
    for (const timer of [this.#sleep, this.#restart]) timer.clear();
    this.#stall.stop();
    if (!process) return this.#predecessorEnded;
    const ended = Promise.all([this.#predecessorEnded, process.end()]);
    this.#predecessorEnded = ended.catch((error: unknown) => this.#context.log.error('ending a worker', error));
    return ended;
  }

  /** Ends the process. Another starts if there is work. */
  restart(): void {
    this.#endQuietly();
    this.reconcile();
  }

  close(): Promise<unknown> {
    this.#isClosed = true;
    return this.end();
  }

  readonly #reconcileNow = (): void => {
    const { store, settings } = this.#context;
    const worker = store.workers.get(this.#id);
    const team = worker && store.teams.get(worker.teamId);
    if (this.#isClosed || this.#restart.isSet || worker?.state !== 'running' || team?.status !== 'active') return;
    if (worker.limitedUntil !== null) this.#awaitLimitReset(worker, worker.limitedUntil);
    if (worker.isLeaving && isQuiet(store, [worker.id])) {
      recordRemoval(store, worker, worker.lastDispatcher ?? team.leadMemberId);
      this.#endQuietly();
      return;
    }
    // Rights are fixed when a process starts, so other rights take another process.
    if (this.#live?.process.session && this.#live.process.access !== accessOf(this.#context, worker, team))
      this.#endQuietly();
    if (!this.#live) {
      if (!hasTurnAhead(store, worker) || (isUnready(worker) && !worker.inTurn) || !settings.environment(team.id))
        return;
      this.#launch().then(this.reconcile, (error: unknown) => this.#context.steps.run(() => this.#failedToWake(error)));
      return;
    }
    const { process, conversation } = this.#live;
    if (!process.session) return;
    conversation.feed(worker, process.session);
    if (conversation.approvals.areAny) this.#stall.stop();
    else if (conversation.isWorking) this.#watchForStall(worker, team);
    else this.#rest(worker, team, conversation);
  };

  async #launch(): Promise<void> {
    const { store, settings, steps } = this.#context;
    const worker = store.workers.get(this.#id) as Worker;
    const team = store.teams.get(worker.teamId) as Team;
    if (this.#isClosed) throw new TeamdError('cancelled', 'The daemon is stopping. Try again.');
    recordProcessEnd(store, worker, 'its process ended');
    const process = new WorkerProcess(this.#context, worker, team, settings.environment(team.id) ?? {});
    const live = { process, conversation: new Conversation(this.#context, worker, process, this.reconcile) };
    this.#live = live;
    const whileLive = (step: () => void) => steps.run(() => this.#live === live && step());
    const onEvent = (event: SessionEvent) => {
      this.#stall.heard();
      // While the store refuses writes, the transcript gives way so that memory stays bounded.
      if (event.type === 'activity' || (steps.isBehind && event.type === 'text')) return;
      whileLive(() => this.#take(live, event));
    };
    try {
      await this.#predecessorEnded;
      if (this.#live !== live) throw new TeamdError('cancelled', '');
      await process.start(onEvent, (how) => whileLive(() => this.#crashed(how)));
    } catch (error) {
      if (this.#live !== live) throw new TeamdError('cancelled', `${worker.name} was stopped as it started.`);
      this.#endQuietly();
      throw error;
    }
    whileLive(() => store.events.about(worker, 'worker.started', { pid: process.pid, resumed: !!worker.conversation }));
  }

  #take({ conversation }: Live, event: SessionEvent): void {
    if (event.type === 'turn_ended' && event.result.outcome === 'failed' && this.#startsAfresh(event.result)) return;
    conversation.take(event);
    // Either is followed by a call of the model. A turn that only has its last words to say may say them.
    const isAboutToSpend = event.type === 'tool_result' || event.type === 'turn_started';
    const worker = isAboutToSpend ? this.#context.store.workers.get(this.#id) : undefined;
    if (worker?.isOverBudget || worker?.isHeld) {
      recordProcessEnd(this.#context.store, worker, 'it was paused');
      this.restart();
    }
    if (event.type === 'turn_ended') {
      this.#isAfresh = false;
      this.#stall.stop();
    }
    if (['turn_started', 'turn_ended', 'background'].includes(event.type)) this.reconcile();
  }

  /** Only once in a row: a job that overfills a new conversation too gets a notice. */
  #startsAfresh({ cause }: Failure): boolean {
    const worker = this.#context.store.workers.get(this.#id) as Worker;
    const why = LOST_CONVERSATION[cause];
    if (cause === 'usage_limit' && worker.fallback) recordFallback(this.#context, worker, worker.fallback);
    else if (why && !this.#isAfresh) recordReset(this.#context.store, worker, why);
    else return false;
    this.#isAfresh = true;
    this.restart();
    return true;
  }

  #awaitLimitReset(worker: Worker, until: number): void {
    const { store } = this.#context;
    if (until > store.clock.now()) {
      this.#limitReset.set(Math.min(until - store.clock.now(), LIMIT_CHECK_MS), this.reconcile);
      return;
    }
    store.transaction(() => {
      store.workers.update(worker.id, { limitedUntil: null });
      store.events.about(worker, 'worker.resumed', { why: 'usage_limit' });
    });
  }

  #crashed(how: string): void {
    const { store } = this.#context;
    const worker = store.workers.get(this.#id) as Worker;
    const hadWork = worker.state === 'running' && hasTurnAhead(store, worker);
    const delay = hadWork ? RESTART_DELAYS_MS[worker.crashes] : 0;
    store.transaction(() => {
      store.events.about(worker, 'worker.crashed', { how });
      recordProcessEnd(store, worker, 'its process ended');
      if (delay === undefined)
        recordDeath(store, worker, `it crashed ${worker.crashes + 1} times in a row. Last, ${how}`);
      else if (hadWork) store.workers.update(worker.id, { crashes: worker.crashes + 1 });
    });
    this.#endQuietly();
    this.#restart.set(delay ?? 0, this.reconcile);
  }

  #failedToWake(error: unknown): void {
    const { store } = this.#context;
    const worker = store.workers.get(this.#id);
    if (codeOf(error) === 'cancelled' || worker?.state !== 'running') return;
    if (codeOf(error) === 'store') this.#restart.set(STORE_RETRY_MS, this.reconcile);
    else if (error instanceof StartFailure && this.#startsAfresh(error.failure)) return;
    else if (error instanceof StartFailure || error instanceof TeamdError) {
      recordDeath(store, worker, error.message);
    } else this.#crashed(messageOf(error));
  }

  #watchForStall(worker: Worker, team: Team): void {
    const { store, settings, steps } = this.#context;
    const seconds = settings.of(team).stall_notice_s;
    const notice = `${worker.name} has shown no activity for ${seconds} s. It is still running. worker_list with its name shows its last steps, and send_message with preempt interrupts it.`;
    this.#sleep.clear();
    this.#stall.start(seconds, () => steps.run(() => postNotice(store, team.id, notice)));
  }

  #rest(worker: Worker, team: Team, conversation: Conversation): void {
    const { store, settings, steps } = this.#context;
    const fallAsleep = () => {
      if (this.#live?.conversation !== conversation || conversation.isWorking) return;
      store.events.about(worker, 'worker.slept');
      this.restart();
    };
    const lead = store.leads.get(team.leadId ?? 0);
    if (conversation.backgroundCommands > 0) this.#sleep.clear();
    else if (lead && !this.#context.processes.isRunning(lead)) fallAsleep();
    else if (!this.#sleep.isSet) this.#sleep.set(settings.of(team).idle_sleep_s * 1000, () => steps.run(fallAsleep));
  }

  /** A failure is logged by `end`. */
  #endQuietly(): void {
    this.end().catch(() => {});
  }
}
