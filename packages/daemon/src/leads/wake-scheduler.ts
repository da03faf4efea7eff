import { limits } from '@teamd/shared/limits';
import { oneLine } from '@teamd/shared/text';
import type { LeadSignal, Push } from '@teamd/shared/wire/protocol';
import type { TeamSettings } from '../config/team-settings.ts';
import { Mailboxes } from '../mail/handovers.ts';
import type { Lead } from '../store/leads.ts';
import type { Store } from '../store/store.ts';
import { Alarm } from '../support/alarm.ts';
import type { Clock } from '../support/clock.ts';
import type { Processes } from '../support/processes.ts';
import type { RetryQueue } from '../support/retry-queue.ts';
import { isTeamQuiet } from '../workers/wait.ts';
import { type PushedClient, pushedClient, type Transcript } from './client.ts';
import { Notices } from './notices.ts';
import { Pushes, RECEIPT_PATIENCE_MS } from './pushes.ts';
import { startedBefore } from './signal-order.ts';
import { LeadTurns } from './turns.ts';

/** A turn can end with no hook saying so. After this long, a lead that seems busy is woken all the same. */
const BUSY_PATIENCE_MS = { withTranscript: 10_000, without: 1_000 };
const SILENT_END_CHECK_MS = 5_000;
/** A relay that ends may only be reconnecting. */
const RELAY_RETURN_MS = 5_000;

export interface SchedulerContext {
  store: Store;
  settings: TeamSettings;
  retryQueue: RetryQueue;
  clock: Clock;
  processes: Processes;
}

interface Waiter {
  signal: LeadSignal;
  pid: number;
  /** In uptime. */
  startedAt: number;
  answer(push: Push): void;
}

/**
 * Decides when a living lead gets its mail: after a tool call while it is busy, and through its waiter when idle.
 * Its waits run by uptime, so that setting the wall clock delays no mail.
 */
export class WakeScheduler {
  readonly pushes: Pushes;
  readonly #client: PushedClient | undefined;
  readonly #notices: Notices;
  readonly #turns: LeadTurns;
  readonly #alarm: Alarm;
  readonly #relayAlarm: Alarm;
  readonly #clock: Clock;
  readonly #context: SchedulerContext;
  readonly #lead: Lead;
  #waiter: Waiter | undefined;
  #quickWakes = 0;
  #dueSince: number | undefined;
  #heardAt: number | undefined;
  #rememberedAt = 0;
  #cannotWake = false;
  #relayEndedAt: number | undefined;
  #wakeError: string | undefined;

  constructor(context: SchedulerContext, lead: Lead) {
    this.#context = context;
    this.#lead = lead;
    this.#clock = context.clock;
    this.#notices = new Notices(context.clock);
    this.#turns = new LeadTurns(context.clock);
    this.#alarm = new Alarm(context.clock);
    this.#relayAlarm = new Alarm(context.clock);
    this.#client = pushedClient(lead.client);
    this.pushes = new Pushes(
      () => this.#mail(),
      () => this.#transcript(),
      this.#client,
      context.clock,
    );
  }

  /** Whether hooks are known to run in this lead. */
  get hasHooks(): boolean {
    return this.#heardAt !== undefined || this.#lead.transcript !== null;
  }

  get turn(): Pick<LeadTurns, 'isBusy' | 'startedAt'> {
    return this.#turns;
  }

  /** Whether mail waits for the next prompt once a turn has ended. */
  get cannotWake(): boolean {
    return this.#cannotWake || this.#client?.wake === 'none';
  }

  get isInSubagent(): boolean {
    return this.#turns.isInSubagent;
  }

  recover(): void {
    // The count of quick wakes ended with the last daemon.
    this.#quickWakes = Number.MAX_SAFE_INTEGER;
    this.pushes.recover();
    this.consider();
  }

  observe(signal: LeadSignal): void {
    const { store } = this.#context;
    this.#heardAt = this.#clock.uptime();
    this.#cannotWake = signal.cannotWake ?? this.#cannotWake;
    if (this.#outlivesRelay(signal)) this.staysOpen();
    if (!this.#turns.trackSubagents(signal)) return;
    if (signal.moment === 'prompted') this.#lookForSilentEnd(signal.at);
    this.#remember(signal);
    this.pushes.takeReceipts(signal);
    const isNews = this.#turns.take(signal);
    if (signal.moment === 'stepped') this.#quickWakes = 0;
    for (const { id, leadMemberId } of isNews ? this.#teams() : []) {
      const moved = () =>
        store.teams.get(id) &&
        store.events.about({ id: leadMemberId, teamId: id }, 'lead.moved', { moment: signal.moment });
      this.#context.retryQueue.run(moved);
    }
    if (isNews && signal.moment === 'failed') {
      for (const { id } of this.#teams()) store.events.append('lead.failed', { teamId: id }, { error: signal.error });
    }
    const { isBusy, lastMoment } = this.#turns;
    if (isBusy || !(isNews || signal.receipts?.length)) return;
    if (lastMoment === 'failed') this.#mail().putBack(({ state }) => state === 'seen', "the lead's turn failed");
    else this.#mail().release();
  }

  /** What a hook that does not wait is to pass on. */
  offer({ moment }: LeadSignal, pid: number): Push {
    if (this.isInSubagent || this.pushes.sentAt !== undefined || !this.#mail().hasDue()) return {};
    if (moment === 'finished' && this.#client?.wake === 'none' && this.#notices.count === 0) {
      this.#notices.give();
      return { isDue: true };
    }
    if (moment !== 'stepped' && !(moment === 'prompted' && this.#client?.takesMailWithPrompt)) return {};
    const push = this.pushes.compose(limits.midTurnPushChars, `the lead's relay (pid ${pid})`);
    this.#dueSince = undefined;
    this.#notices.reset();
    return push;
  }

  wait(signal: LeadSignal, pid: number, cancelled: AbortSignal): Promise<Push> {
    const isOutdated = this.#waiter !== undefined && startedBefore(this.#clock, signal.at, this.#waiter.signal.at);
    const isExiting = this.#relayEndedAt !== undefined && !this.#relayAlarm.isSet;
    // A headless CLI stands still while any waiter lives.
    if (isOutdated || isExiting || (signal.headless && signal.moment !== 'finished')) return Promise.resolve({});
    return new Promise((answer) => {
      this.dismissWaiter();
      const age = Math.max(0, this.#clock.now() - signal.at);
      const waiter = { signal, pid, answer, startedAt: this.#clock.uptime() - age };
      this.#waiter = waiter;
      this.#wakeError = signal.moment === 'other' ? signal.error : undefined;
      cancelled.addEventListener('abort', () => this.#waiter === waiter && this.dismissWaiter());
    });
  }

  dismissWaiter(): void {
    this.#waiter?.answer({});
    this.#waiter = undefined;
  }

  /** When an editor closes Claude Code, the only sign is the end of its relay. A waiter would hold it up for 30 s. */
  relayEnded(): void {
    this.#relayEndedAt = this.#clock.now();
    this.#relayAlarm.set(RELAY_RETURN_MS, () => this.dismissWaiter());
  }

  staysOpen(): void {
    this.#relayAlarm.clear();
    this.#relayEndedAt = undefined;
  }

  /** A new prompt or conversation shows that the relay only crashed, or was disabled. */
  #outlivesRelay({ moment, at }: LeadSignal): boolean {
    if (this.#relayEndedAt === undefined || startedBefore(this.#clock, at, this.#relayEndedAt)) return false;
    return moment === 'prompted' || moment === 'opened';
  }

  close(): void {
    this.dismissWaiter();
    this.#relayAlarm.clear();
    this.#alarm.clear();
  }

  readonly consider = () => this.#context.retryQueue.run(this.#considerNow);

  considerIfHeadless(): void {
    if (this.#waiter?.signal.headless) this.consider();
  }

  /** What due mail is waiting for, and what the person can do about it. */
  obstacle(): { text: string; isUnwakeable: boolean } | undefined {
    const passing = (text: string) => ({ text, isUnwakeable: false });
    const { failure, isBusy } = this.#turns;
    if (!this.#mail().hasDue()) return undefined;
    if (!this.#client) return passing("the lead's client has no hooks, so it must call inbox_read");
    if (isBusy) return passing('the lead is in a turn, and gets its mail after its next tool call');
    if (this.cannotWake) {
      return passing("the lead's client cannot be woken, and gets its mail with the next prompt");
    }
    if (this.#wakeError && this.#notices.count > 0) {
      const text = `the lead was not woken: ${oneLine(this.#wakeError, 200)}. It gets its mail with the next prompt`;
      return { text, isUnwakeable: true };
    }
    if (failure && this.#waiter) {
      const retry = new Date(this.#clock.now() + failure.retryAt - this.#clock.uptime()).toISOString();
      return passing(
        `the lead's last turn failed (${oneLine(failure.error, 100)}); its mail is offered again at ${retry}`,
      );
    }
    if (this.#waiter || this.pushes.sentAt !== undefined) return undefined;
    const text =
      'the lead has mail but no waiter to wake it. Type any prompt in it, and run `teamd doctor` if this repeats';
    return { text, isUnwakeable: true };
  }

  readonly #considerNow = (): void => {
    this.#alarm.clear();
    if (
      this.#client?.endsTurnsSilently &&
      this.#turns.isBusy &&
      (this.#mail().hasDue() || this.#mail().leased().size > 0)
    ) {
      this.#lookForSilentEnd(this.#clock.now());
      this.#alarm.set(SILENT_END_CHECK_MS, this.consider);
    }
    const { sentAt } = this.pushes;
    if (sentAt !== undefined) {
      if (this.#turns.isBusy || this.#waitsUntil(Math.max(sentAt, this.#heardAt ?? 0) + RECEIPT_PATIENCE_MS)) return;
      if (!this.pushes.giveUp()) return;
    }
    const mail = this.#mail();
    const waiter = this.#waiter;
    if (!mail.hasDue()) {
      this.#dueSince = undefined;
      this.#notices.reset();
      const isAllDone = () => this.#teams().every(({ id }) => isTeamQuiet(this.#context.store, id));
      if (waiter?.signal.headless && isAllDone()) this.dismissWaiter();
      return;
    }
    this.#dueSince ??= this.#clock.uptime();
    if (waiter && !this.#isStillBusy(this.#dueSince)) this.#wakeWhenAllowed(waiter, mail, this.#dueSince);
  };

  #lookForSilentEnd(at: number): void {
    const { isBusy, current: turn } = this.#turns;
    const end = isBusy && turn && this.#client?.endsTurnsSilently && this.#transcript()?.endOf?.(turn);
    if (end) this.observe({ moment: end.error === undefined ? 'interrupted' : 'failed', at, turn, error: end.error });
  }

  #isStillBusy(dueSince: number): boolean {
    if (!this.#turns.isBusy || this.#client?.takesWakeMidTurn) return false;
    const since = Math.max(dueSince, this.#heardAt ?? 0);
    if (this.#waitsUntil(since + BUSY_PATIENCE_MS.without)) return true;
    const transcript = this.#transcript();
    if (!transcript) return false;
    const from = transcript.isAtWork() ? this.#clock.uptime() : since;
    return this.#waitsUntil(from + BUSY_PATIENCE_MS.withTranscript);
  }

  #wakeWhenAllowed(waiter: Waiter, mail: Mailboxes, dueSince: number): void {
    const { settings } = this.#context;
    const teams = this.#teams();
    const window = Math.max(0, ...teams.map((team) => settings.of(team).batch_window_ms));
    const quick = this.#client?.quickWakes?.(settings.environment(teams[0]?.id ?? '') ?? {});
    const slowAt = waiter.startedAt + (quick?.quickMs ?? 0);
    const { failure } = this.#turns;
    const earliest = Math.max(
      dueSince + window,
      this.#notices.nextAt,
      quick && this.#quickWakes >= quick.count ? slowAt : 0,
      failure && !mail.hasFreshDue() ? failure.retryAt : 0,
    );
    if (this.#waitsUntil(earliest)) return;
    if (this.#client?.wake === 'notice') {
      this.#notices.give();
      waiter.answer({ isDue: true });
    } else if (this.#context.processes.isRunning(this.#lead)) {
      // A waiter outlives a lead that was killed.
      const consumer = `the lead's waiter (pid ${waiter.pid})`;
      const { text, headline } = this.pushes.compose(limits.wakePushChars, consumer, waiter.signal);
      waiter.answer({ text, headline });
      this.#quickWakes = this.#clock.uptime() < slowAt ? this.#quickWakes + 1 : 0;
      this.#dueSince = undefined;
      this.#alarm.set(RECEIPT_PATIENCE_MS, this.consider);
    }
    this.dismissWaiter();
  }

  /** Whether that uptime is still to come. If so, everything is considered again then. */
  #waitsUntil(time: number): boolean {
    const remaining = time - this.#clock.uptime();
    if (remaining > 0) this.#alarm.set(remaining, this.consider);
    return remaining > 0;
  }

  #remember({ conversation, transcript, permissionMode, at }: LeadSignal): void {
    const known = this.#lead;
    // The last hook of a conversation may report after the first of the next.
    if (startedBefore(this.#clock, at, this.#rememberedAt)) return;
    if (conversation) this.#rememberedAt = at;
    const changes = {
      conversation: conversation ?? known.conversation,
      transcript: transcript ?? known.transcript,
      permissionMode: permissionMode ?? known.permissionMode,
    };
    if (Object.entries(changes).every(([key, value]) => known[key as keyof typeof changes] === value)) return;
    this.#context.store.leads.update(known.id, changes);
    Object.assign(known, changes);
  }

  #teams() {
    return this.#context.store.teams.ledBy(this.#lead.id);
  }

  #mail(): Mailboxes {
    return new Mailboxes(this.#context.store, this.#context.store.members.ofLead(this.#lead.id));
  }

  #transcript(): Transcript | undefined {
    const { transcript } = this.#lead;
    return transcript === null ? undefined : this.#client?.readTranscript?.(transcript);
  }
}
