import type { LeadSignal, Push } from '@teamd/shared/wire/protocol';
import { frame } from '../mail/frames.ts';
import { type BoxedLetter, type Mailboxes, newHandoverId, readable } from '../mail/handovers.ts';
import { headlineOf } from '../mail/headline.ts';
import { fitPreviews } from '../mail/previews.ts';
import type { Clock } from '../support/clock.ts';
import type { PushedClient, Transcript } from './client.ts';
import { startedBefore } from './signal-order.ts';

const MOST_LETTERS = 500;
export const RECEIPT_PATIENCE_MS = 5_000;

interface PendingPush {
  handover: string;
  /** By the wall clock, as hooks tell time. */
  at: number;
  uptime: number;
  /** The CLI's next step or stop is a receipt: the relay has written it out, or there is no better receipt to wait for. */
  isTakenOnTrust: boolean;
  /** It went out through a waiter, which cannot confirm, and the client's going on may be all the receipt there is. */
  isWake: boolean;
}

/** The one push that is on its way to a lead's model. The next waits for its receipt, which keeps mail in order. */
export class Pushes {
  #pending: PendingPush | undefined;
  /** Outlasts its receipt, which may come before the hook that asks for the headline. */
  #last: Push = {};

  constructor(
    private readonly mail: () => Mailboxes,
    private readonly transcript: () => Transcript | undefined,
    private readonly client: PushedClient | undefined,
    private readonly clock: Clock,
  ) {}

  /** In uptime. */
  get sentAt(): number | undefined {
    return this.#pending?.uptime;
  }

  compose(budget: number, consumer: string, wake?: LeadSignal): Push {
    const mail = this.mail();
    const handover = newHandoverId();
    const lengthOf = (text: string) => (this.client?.countsBytes ? Buffer.byteLength(text) : text.length);
    const size = (letter: BoxedLetter, chars: number) => lengthOf(frame(letter, handover, chars)) + 1;
    const { items, chars } = fitPreviews(readable(mail.waiting(MOST_LETTERS)), budget, size);
    mail.lease(items, handover, consumer);
    // If receipts were ever to stop, a repeat would otherwise come for ever.
    const isTakenOnTrust = Boolean(wake && (wake.headless || items.every(({ delivery }) => delivery.isRepeat)));
    const isWake = wake !== undefined && !this.client?.takesWakeMidTurn;
    this.#pending = { handover, ...this.#times(), isTakenOnTrust, isWake };
    this.#last = { handover, headline: headlineOf(items) };
    return { text: items.map((letter) => frame(letter, handover, chars)).join('\n'), ...this.#last };
  }

  /** Of the push that a prompt holds. */
  headlineIn({ receipts = [] }: LeadSignal): string | undefined {
    return receipts.some((handover) => handover === this.#last.handover) ? this.#last.headline : undefined;
  }

  /** `delivered` is undefined when the relay ended without saying. */
  confirm(handover: string, delivered: boolean | undefined): void {
    if (this.#pending?.handover !== handover) return;
    if (delivered) this.#pending.isTakenOnTrust = true;
    else if (delivered === false) this.#putBack(handover, 'the hook did not pass it on', false);
  }

  /** Marks as seen what the signal proves. */
  takeReceipts({ moment, at, receipts = [] }: LeadSignal): void {
    for (const handover of receipts) this.#see(handover);
    const pending = this.#pending;
    if (!pending || startedBefore(this.clock, at, pending.at) || moment === 'other') return;
    if (moment === 'prompted') {
      // The turn that it went into was cut short, and this prompt can bring it again.
      if (this.client?.takesMailWithPrompt) this.giveUp();
      return;
    }
    const hasGoneOn = moment === 'stepped' || moment === 'finished';
    if (hasGoneOn && pending.isTakenOnTrust) {
      this.#see(pending.handover);
      return;
    }
    const transcript = this.transcript();
    const trace = transcript?.traceOf(pending.handover);
    if (transcript ? trace === 'received' || trace === 'answered' : hasGoneOn && pending.isWake) {
      this.#see(pending.handover);
    } else if (hasGoneOn && !trace && at > pending.at + RECEIPT_PATIENCE_MS) {
      // It was lost with its waiter or relay, and would hold up all later mail for as long as the lead stays busy.
      this.#putBack(pending.handover, 'the lead went on without it', true);
    }
  }

  /** For a push that has had its time while the lead was idle. Returns false if the CLI still holds it. */
  giveUp(): boolean {
    const handover = this.#pending?.handover ?? '';
    const trace = this.transcript()?.traceOf(handover);
    if (trace === 'queued') return false;
    if (trace) this.#see(handover);
    else this.#putBack(handover, 'the lead gave no receipt', true);
    return true;
  }

  /** Takes up what an earlier daemon had handed over. */
  recover(): void {
    const transcript = this.transcript();
    for (const [handover, state] of this.mail().leased()) {
      if (state !== 'handed') continue;
      if (!transcript || this.#pending) this.#putBack(handover, 'the daemon ended', true);
      else this.#pending = { handover, ...this.#times(), isTakenOnTrust: false, isWake: false };
    }
  }

  /** For a lead that has ended or lost its team: what its model did not answer comes again. */
  takeBack(mail: Mailboxes, reason: string): void {
    const held = [...mail.leased().keys()];
    const transcript = held.length > 0 ? this.transcript() : undefined;
    for (const handover of held) {
      if (transcript?.traceOf(handover) === 'answered') mail.consume(handover);
      else mail.putBack((delivery) => delivery.handover === handover, reason);
    }
  }

  #times() {
    return { at: this.clock.now(), uptime: this.clock.uptime() };
  }

  #see(handover: string): void {
    this.mail().see(handover);
    if (this.#pending?.handover === handover) this.#pending = undefined;
  }

  #putBack(handover: string, reason: string, mayHaveArrived: boolean): void {
    this.mail().putBack((delivery) => delivery.handover === handover, reason, mayHaveArrived);
    if (this.#pending?.handover === handover) this.#pending = undefined;
  }
}
