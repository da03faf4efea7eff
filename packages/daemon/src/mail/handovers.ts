// The one way in which mail is consumed: lease it under a hand-over id, see it on a receipt, then release it or put it back.
import { randomBytes } from 'node:crypto';
import type { Delivery, Mailbox } from '../store/deliveries.ts';
import type { Store } from '../store/store.ts';
import { taskName } from '../store/tasks.ts';
import type { Letter } from './frames.ts';

export function newHandoverId(): string {
  return randomBytes(4).toString('hex');
}

export interface BoxedLetter extends Letter {
  box: Mailbox;
  delivery: Delivery;
}

/** Each text is read whole, even for a preview, and other teams wait meanwhile. */
const MOST_READ_CHARS = 8_000_000;

/** The first letters, as many as can be read in one go. */
export function* readable(letters: Iterable<BoxedLetter>): Iterable<BoxedLetter> {
  let chars = 0;
  for (const letter of letters) {
    yield letter;
    chars += letter.message.text.length;
    if (chars > MOST_READ_CHARS) return;
  }
}

/** Some mailboxes that have one consumer. */
export class Mailboxes {
  constructor(
    private readonly store: Store,
    private readonly boxes: Mailbox[],
  ) {}

  hasDue(): boolean {
    return this.boxes.some((box) => this.store.deliveries.hasDue(box.id));
  }

  hasFreshDue(): boolean {
    return this.boxes.some((box) => this.store.deliveries.hasFreshDue(box.id));
  }

  unreadCount(): number {
    return this.boxes.reduce((count, box) => count + this.store.deliveries.unreadCount(box.id), 0);
  }

  /** The oldest queued mail. Each text is read only when it is reached. */
  waiting(limit: number): Iterable<BoxedLetter> {
    const found = this.#each((id) => this.store.deliveries.waiting(id, limit));
    return this.#letters(found.sort((a, b) => a.delivery.messageId - b.delivery.messageId).slice(0, limit));
  }

  /** Read or not, newest first. */
  latest(limit: number): Iterable<BoxedLetter> {
    const found = this.#each((id) => this.store.deliveries.latest(id, limit));
    return this.#letters(found.sort((a, b) => b.delivery.messageId - a.delivery.messageId).slice(0, limit));
  }

  letter(messageId: number): BoxedLetter | undefined {
    const [letter] = this.#letters(this.#each((id) => [this.store.deliveries.get(id, messageId) ?? []].flat()));
    return letter;
  }

  /** The hand-overs that have not been released, with the state of their mail. */
  leased(): Map<string, Delivery['state']> {
    return new Map(this.#leased().map(({ delivery }) => [delivery.handover, delivery.state]));
  }

  lease(letters: BoxedLetter[], handover: string, consumer: string): void {
    this.store.transaction(() => {
      for (const { box, message } of letters) this.store.deliveries.hand(box, message.id, handover, consumer);
    });
  }

  /** Returns what this receipt was the first for. */
  see(handover: string): Delivery[] {
    const handed = this.#leased(handover).filter(({ delivery }) => delivery.state === 'handed');
    if (handed.length > 0) {
      this.store.transaction(() => {
        for (const { box, delivery } of handed) this.store.deliveries.see(box, delivery.messageId);
      });
    }
    return handed.map(({ delivery }) => delivery);
  }

  /** Seen mail will not be offered again after this. */
  release(handover?: string): void {
    for (const box of this.boxes) this.store.deliveries.release(box, handover);
  }

  /** For a consumer whose receipt ends the matter. */
  consume(handover: string): Delivery[] {
    return this.store.transaction(() => {
      const seen = this.see(handover);
      this.release(handover);
      return seen;
    });
  }

  putBack(which: (delivery: Delivery) => boolean, reason: string, mayHaveArrived = true): void {
    const chosen = this.#leased().filter(({ delivery }) => which(delivery));
    if (chosen.length === 0) return;
    this.store.transaction(() => {
      for (const { box, delivery } of chosen) this.store.deliveries.requeue(box, delivery, reason, mayHaveArrived);
    });
  }

  #leased(handover?: string) {
    return this.#each((id) => this.store.deliveries.leased(id, handover));
  }

  #each<Row>(read: (memberId: number) => Row[]): { box: Mailbox; delivery: Row }[] {
    return this.boxes.flatMap((box) => read(box.id).map((delivery) => ({ box, delivery })));
  }

  *#letters(found: { box: Mailbox; delivery: Delivery }[]): Iterable<BoxedLetter> {
    const names = new Map<string, string>();
    for (const { box, delivery } of found) {
      const team = names.get(box.teamId) ?? this.store.teams.require(box.teamId).name;
      names.set(box.teamId, team);
      const message = this.store.messages.require(delivery.messageId);
      const task = this.store.tasks.get(message.taskId);
      const originals = delivery.isCopy
        ? this.store.deliveries.ofMessage(message.id).filter(({ isCopy }) => !isCopy)
        : undefined;
      const to = originals?.flatMap(({ memberId }) => this.store.members.nameOf(memberId) ?? []);
      const isPinned = delivery.wake === 'never' && this.store.pins.has(message.id);
      yield { box, delivery, team, message, task: task && taskName(task), to, isPinned };
    }
  }
}
