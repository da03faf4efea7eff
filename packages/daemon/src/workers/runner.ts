import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { type SessionEvent, StartFailure } from '../adapters/contract.ts';
import { HostLost } from '../hosts/remote/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import type { Team } from '../store/teams.ts';
import { isPresent, type PauseReason, type Worker } from '../store/workers.ts';
import { Alarm } from '../support/alarm.ts';
import { type Clock, sleep } from '../support/clock.ts';
import { Pace } from '../support/pace.ts';
import { AttachmentWatch } from './attachment.ts';
import { wakeForSilence } from './attempting.ts';
import type { Slowdowns } from './back-off.ts';
import { Conversation } from './conversation.ts';
import { noteFolderLost } from './folders.ts';
import { followMail } from './fresh.ts';
import { recordDeath, recordProcessEnd } from './lifecycle.ts';
import { Recovery } from './recovery.ts';
import { Seating } from './seating.ts';
import type { WorkerServices } from './services.ts';
import { StallWatch } from './stall-watch.ts';
import { moveWorker } from './transitions.ts';
import { awaitsFolder, hasTurnAhead, isFolderInWork } from './wait.ts';
import { FolderGone, WorkerProcess } from './worker-process.ts';

/** One entry for each restart that is allowed between two finished turns. */
const RESTART_DELAYS_MS = [0, 250, 1_000];
const STORE_RETRY_MS = 1_000;
const FOLDER_RETRY_MS = 250;
const STOPS_AT_NEXT_STEP: PauseReason[] = ['budget', 'user', 'attached'];

/** Starting a process takes so long that a team gets one start in a turn of the event loop, or two short deliveries. */
const COST = { start: 2, delivery: 1, char: 1 / 500_000 };

export const newRunnerPace = (clock: Clock) => new Pace(clock, COST.start);

interface Live {
  process: WorkerProcess;
  conversation: Conversation;
  /** The worker's count when the process began. */
  stops: number;
}

const isOutdated = ({ stops }: Live, worker: Worker) => !isPresent(worker) || worker.stops !== stops;

/** Keeps one worker's process in line with its row: running while there is work, and ended when there is none. */
export class Runner {
  readonly attachment: AttachmentWatch;
  readonly #services: WorkerServices;
  readonly #id: number;
  readonly #pace: Pace;
  readonly #sleep: Alarm;
  readonly #restart: Alarm;
  readonly #hold: Alarm;
  readonly #stall: StallWatch;
  readonly #recovery: Recovery;
  readonly #seating: Seating;
  #live: Live | undefined;
  /** Two processes must never hold one conversation, so a start waits for this. */
  #predecessorEnded: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(services: WorkerServices, workerId: number, pace: Pace, slowdowns: Slowdowns) {
    this.#services = services;
    this.#id = workerId;
    this.#pace = pace;
    this.#sleep = new Alarm(services.clock, 'upkeep');
    this.#restart = new Alarm(services.clock);
    this.#hold = new Alarm(services.clock);
    this.#recovery = new Recovery(services, slowdowns);
    this.#seating = new Seating(services, this.sync);
    this.#stall = new StallWatch(services.clock);
    this.attachment = new AttachmentWatch(services, workerId, this.sync);
  }

  get live(): Live | undefined {
    return this.#live;
  }

  get predecessorEnded(): Promise<unknown> {
    return this.#predecessorEnded;
  }

  readonly sync = () => this.#services.retryQueue.run(this.#syncNow);

  /** For a worker that is being added. Rejects with the reason why it is not ready. */
  start(): Promise<void> {
    this.#recovery.reset();
    return this.#startAgain();
  }

  async #startAgain(): Promise<void> {
    void this.end().catch(() => {});
    try {
      await this.#launch();
    } catch (error) {
      const worker = this.#services.store.workers.get(this.#id);
      const pause =
        error instanceof StartFailure && worker ? this.#recovery.additionRefused(worker, error.failure) : undefined;
      if (pause === undefined)
        throw error instanceof TeamdError ? error : new TeamdError('unavailable', messageOf(error));
      if (pause > 0) await sleep(this.#services.clock, pause);
      await this.#startAgain();
    }
  }

  /** Ends the process and all that it started. An open turn goes on in the next process. */
  end(): Promise<unknown> {
    const process = this.#live?.process;
    this.#live?.conversation.approvals.forgetAll();
    this.#live = undefined;
    for (const timer of [this.#sleep, this.#restart, this.#hold]) timer.clear();
    this.#stall.stop();
    if (!process) return this.#predecessorEnded;
    const ended = Promise.all([this.#predecessorEnded, process.end()]);
    this.#predecessorEnded = ended.catch((error: unknown) => this.#services.log.error('ending a worker', error));
    return ended;
  }

  /** Ends the process. Another starts if there is work. */
  #replace(afterMs = 0): void {
    this.#endQuietly();
    if (afterMs > 0) this.#restart.set(afterMs, this.sync);
    else this.sync();
  }

  /** For a worker whose rows are about to go. */
  forget(): void {
    this.#seating.letGo();
  }

  close(): Promise<unknown> {
    this.#isClosed = true;
    this.attachment.stop();
    return this.end();
  }

  readonly #syncNow = (): void => {
    const { store, settings, retryQueue } = this.#services;
    const stored = store.workers.get(this.#id);
    const turned = stored && followMail(store, stored);
    if (this.#live && (!turned || isOutdated(this.#live, turned))) this.#endQuietly();
    const worker = this.#isClosed ? turned : this.#seating.follow(turned, this.#live?.process);
    this.attachment.watch(worker);
    // The person who attaches is not there to answer a request.
    if (
      worker?.attachment &&
      this.#live &&
      (!this.#live.conversation.isWorking || this.#live.conversation.approvals.areAny)
    ) {
      recordProcessEnd(store, worker, 'the user attached to it');
      this.#endQuietly();
    }
    if (this.#isClosed || this.#restart.isSet || worker?.state !== 'running') return;
    const team = store.teams.require(worker.teamId);
    if (this.#live?.process.session && !this.#live.process.hasRightsOf(this.#services, worker, team)) {
      recordProcessEnd(store, worker, 'its rights changed');
      this.#endQuietly();
    }
    if (!this.#live) {
      const mayStart = !(worker.inTurn ? isFolderInWork : awaitsFolder)(store, worker) && settings.environment(team.id);
      if (
        mayStart &&
        worker.hostTrouble === null &&
        hasTurnAhead(store, worker) &&
        this.#pace.admit(team.id, COST.start, this.sync)
      )
        this.#launch().then(this.sync, (error: unknown) => retryQueue.run(() => this.#failedToWake(error)));
      return;
    }
    const { process, conversation } = this.#live;
    if (!process.session) return;
    const wait = conversation.isWorking ? 0 : this.#recovery.waitBeforeTurn(worker);
    if (wait > 0) {
      this.#sleep.clear();
      this.#hold.set(wait, this.sync);
      return;
    }
    if (store.deliveries.hasDue(worker.id) && !this.#pace.admit(team.id, COST.delivery, this.sync)) return;
    // A long backlog goes in batches, so that other teams are served between them.
    const { chars, isMoreDue } = conversation.feed(worker, process.session);
    if (chars > 0) this.#pace.charge(team.id, chars * COST.char);
    if (isMoreDue) this.#services.clock.soon(this.sync);
    if (conversation.approvals.areAny) this.#stall.stop();
    else if (conversation.isWorking) this.#watchForStall(worker, team);
    else this.#rest(worker, team, conversation);
  };

  async #launch(): Promise<void> {
    const { store, settings, retryQueue } = this.#services;
    const worker = store.workers.require(this.#id);
    const team = store.teams.require(worker.teamId);
    if (this.#isClosed) throw new TeamdError('cancelled', 'The daemon is stopping. Try again.');
    if (worker.attachment) throw new TeamdError('cancelled', `The user has ${worker.name} open in a terminal.`);
    recordProcessEnd(store, worker, 'its process ended');
    const process = new WorkerProcess(this.#services, worker, team, settings.environment(team.id) ?? {});
    const live = {
      process,
      conversation: new Conversation(this.#services, worker, process, this.sync),
      stops: worker.stops,
    };
    this.#live = live;
    const whileLive = (step: (current: Worker) => void) =>
      retryQueue.run(() => {
        const current = this.#live === live ? store.workers.get(this.#id) : undefined;
        if (current && !isOutdated(live, current)) step(current);
      });
    const onEvent = (event: SessionEvent) => {
      this.#stall.heard();
      // While the store refuses writes, the transcript gives way so that memory stays bounded.
      if (event.type === 'activity' || (retryQueue.isBehind && event.type === 'text')) return;
      whileLive((current) => this.#take(live, current, event));
    };
    const stopped = () => new TeamdError('cancelled', `${worker.name} was stopped as it started.`);
    try {
      await this.#predecessorEnded;
      if (this.#live !== live) throw stopped();
      await process.start(onEvent, (how) =>
        whileLive((current) => (how instanceof HostLost ? this.#lost(current, how) : this.#crashed(current, how))),
      );
    } catch (error) {
      if (this.#live !== live) throw stopped();
      this.#endQuietly();
      if (error instanceof FolderGone && error.workspace) noteFolderLost(store, error.workspace);
      throw error;
    }
    whileLive(() => store.events.about(worker, 'worker.started', { pid: process.pid, resumed: !!worker.conversation }));
  }

  #take({ conversation, process }: Live, worker: Worker, event: SessionEvent): void {
    if (event.type === 'turn_ended') {
      this.#stall.stop();
      this.#seating.noteTurnEnd();
    }
    if (event.type === 'turn_ended' && event.result.outcome === 'failed') {
      const pause = this.#recovery.turnFailed(worker, event.result, conversation, process);
      if (pause !== undefined) this.#replace(pause);
      return;
    }
    this.#recovery.observe(worker, event);
    conversation.take(worker, event);
    // Either is followed by a call of the model. A turn that only has its last words to say may say them.
    const isAboutToSpend = event.type === 'tool_result' || event.type === 'turn_started';
    if (isAboutToSpend && worker.pauses.some((reason) => STOPS_AT_NEXT_STEP.includes(reason))) {
      recordProcessEnd(this.#services.store, worker, 'it was paused');
      this.#replace();
    }
  }

  #crashed(worker: Worker, how: string): void {
    const { store } = this.#services;
    const hadWork = worker.state === 'running' && hasTurnAhead(store, worker);
    const delay = hadWork ? RESTART_DELAYS_MS[worker.crashes] : 0;
    store.transaction(() => {
      moveWorker(store, worker.id, 'crash', { crashes: worker.crashes + Number(hadWork) }, { how });
      if (delay === undefined)
        recordDeath(store, worker, `it crashed ${worker.crashes + 1} times in a row. Last, ${how}`);
      else recordProcessEnd(store, worker, 'its process ended');
    });
    this.#endQuietly();
    this.#restart.set(delay ?? 0, this.sync);
  }

  /** It is no crash. Its turn stays open, and goes on when the host is back. */
  #lost(worker: Worker, error: HostLost): void {
    recordProcessEnd(this.#services.store, worker, 'its host was out of reach');
    // With no process, it was only a try that failed.
    if (this.#live) this.#seating.noteCut(worker, error);
    this.#seating.noteLoss(worker, error);
    this.#replace();
  }

  #failedToWake(error: unknown): void {
    const { store } = this.#services;
    const worker = store.workers.get(this.#id);
    if (codeOf(error) === 'cancelled' || worker?.state !== 'running') return;
    if (codeOf(error) === 'store') this.#restart.set(STORE_RETRY_MS, this.sync);
    else if (error instanceof HostLost) this.#lost(worker, error);
    // The pass makes it anew.
    else if (error instanceof FolderGone) this.#restart.set(FOLDER_RETRY_MS, this.sync);
    else if (error instanceof StartFailure) this.#replace(this.#recovery.wakeRefused(worker, error));
    else if (error instanceof TeamdError) recordDeath(store, worker, error.message);
    else this.#crashed(worker, messageOf(error));
  }

  #watchForStall(worker: Worker, team: Team): void {
    const { store, settings, retryQueue } = this.#services;
    const seconds = settings.of(team).stall_notice_s;
    const advice = forModel(
      ' worker_list with its name shows its last steps, and send_message with preempt interrupts it.',
    );
    const notice = words`${worker.name} has shown no activity for ${seconds} s. It is still running.${advice}`;
    this.#sleep.clear();
    this.#stall.start(seconds, () =>
      retryQueue.run(() => postNotice(store, team.id, notice, { wake: wakeForSilence(store, worker) })),
    );
  }

  #rest(worker: Worker, team: Team, conversation: Conversation): void {
    const { store, settings, retryQueue } = this.#services;
    const fallAsleep = () => {
      if (this.#live?.conversation !== conversation || conversation.isWorking) return;
      store.events.about(worker, 'worker.slept');
      this.#replace();
    };
    const lead = store.leads.get(team.leadId);
    if (conversation.commands.count > 0) this.#sleep.clear();
    else if (lead && !this.#services.processes.isRunning(lead)) fallAsleep();
    else if (!this.#sleep.isSet)
      this.#sleep.set(settings.of(team).idle_sleep_s * 1000, () => retryQueue.run(fallAsleep));
  }

  /** A failure is logged by `end`. */
  #endQuietly(): void {
    this.end().catch(() => {});
  }
}
