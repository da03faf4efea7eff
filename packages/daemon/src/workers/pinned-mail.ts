// A mailbox is a member's, and a pinned message is for each of its conversations. So it is not queued: each
// conversation has a mark of how far it has read, and what is newer goes ahead of its next mail.
import { frame } from '../mail/frames.ts';
import type { Delivery } from '../store/deliveries.ts';
import { type Message, publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { GOAL_NOTE, PINNED_NOTE } from './wording.ts';

/** To be shown. A pinned message counts as seen by a worker whose present conversation has read it. */
export function deliveriesOf(store: Store, { id: messageId, teamId }: Message): Delivery[] {
  const unqueued = {
    messageId,
    wake: 'never',
    owedTo: null,
    isCopy: false,
    isRepeat: false,
    handover: null,
    reportId: null,
  } as const;
  const ofWorkers = (store.pins.has(messageId) ? store.workers.inTeam(teamId) : []).map(
    (worker): Delivery => ({
      ...unqueued,
      memberId: worker.id,
      state: store.conversations.of(worker).lastPin < messageId ? 'queued' : 'seen',
    }),
  );
  return [...ofWorkers, ...store.deliveries.ofMessage(messageId)];
}

/** The pinned messages of one process. The store is written before what is remembered here. */
export class PinnedMail {
  #sent: number;
  #received: number;
  #beforeTurn: number;

  constructor(
    private readonly store: Store,
    worker: Worker,
  ) {
    this.#sent = store.conversations.of(worker).lastPin;
    this.#received = this.#sent;
    this.#beforeTurn = this.#sent;
  }

  /** What must go ahead of these messages, and the mark for its receipt. */
  take(worker: Worker, messages: Message[], handover: string): { parts: string[]; mark: number } {
    const { store } = this;
    const pins = store.pins.after(worker.teamId, this.#sent);
    const parts = pins.flatMap(({ messageId, isGoal }) => {
      if (isGoal && !worker.isFresh) return [];
      const message = store.messages.require(messageId);
      // Its first conversation gets the goal as mail.
      if (isGoal && messages.some(({ text }) => text === message.text)) return [];
      const delivery = { memberId: worker.id, isRepeat: false, isCopy: false };
      const team = store.teams.require(worker.teamId).name;
      return [...(isGoal ? [GOAL_NOTE] : []), frame({ message, delivery, team, isPinned: !isGoal }, handover)];
    });
    this.#sent = pins.at(-1)?.messageId ?? this.#sent;
    return { parts: pins.some(({ isGoal }) => !isGoal) ? [PINNED_NOTE, ...parts] : parts, mark: this.#sent };
  }

  received(worker: Worker, mark: number): void {
    const { conversations, events, pins } = this.store;
    const { id: memberId, teamId } = worker;
    if (mark > this.#received) conversations.note(worker, { lastPin: mark });
    for (const { messageId, isGoal } of mark > this.#received ? pins.after(teamId, this.#received) : []) {
      if (!isGoal && messageId <= mark)
        events.append('mail.seen', { teamId, memberId, messageId }, { id: publicId(messageId) });
    }
    this.#received = mark;
  }

  turnBegan(): void {
    this.#beforeTurn = this.#received;
  }

  /** The saved conversation lacks this turn's inputs. `areResent`: this process will bring them up again by itself. */
  turnForgotten(worker: Worker, areResent: boolean): void {
    this.store.conversations.note(worker, { lastPin: this.#beforeTurn });
    this.#received = this.#beforeTurn;
    if (!areResent) this.#sent = this.#beforeTurn;
  }
}
