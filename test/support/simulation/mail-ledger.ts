import assert from 'node:assert/strict';
import type { LoggedEvent } from '@teamd/shared/events';
import type { ChatMessage } from '@teamd/shared/operations/views';
import type { View } from './view.ts';

interface Delivery {
  id: string;
  to: string;
  /** For a job: who is owed its outcome. */
  giver?: string;
  isShown: boolean;
  state: string;
  waiting?: string;
  isCalledOff?: boolean;
  outcomes: LoggedEvent[];
}

export type Job = Delivery & { giver: string };

const isJob = (delivery: Delivery): delivery is Job => delivery.giver !== undefined;
const UNREAD = ['queued', 'handed'];
const hasEnded = ({ state }: Delivery) => ![...UNREAD, 'seen'].includes(state);

/** No accepted message is lost, and each job has or awaits one outcome. */
export class MailLedger {
  readonly #all = new Map<string, Delivery>();
  readonly #open = new Set<Delivery>();
  /** What has moved since the last check. */
  readonly #moved = new Set<Delivery>();
  readonly #accepted: { id: string; text: string; to: string[] }[] = [];
  /** What has been sent, to find a call that took effect twice. */
  readonly #texts = new Set<string>();
  readonly #shown: [string, string][] = [];

  constructor(
    private readonly view: View,
    private readonly workers: string[],
  ) {}

  /** What has yet to be read or answered. */
  get open(): Delivery[] {
    return [...this.#open];
  }

  job(id: string, worker: string): Job | undefined {
    const delivery = this.#all.get(`${id} ${worker}`);
    return delivery && isJob(delivery) ? delivery : undefined;
  }

  /** After a failure or an interruption, a worker owes no more words on the jobs that it has read. */
  callOff(worker: string): void {
    for (const job of this.#all.values()) if (job.to === worker && job.isShown) job.isCalledOff = true;
  }

  noteAccepted(id: string, text: string, to: string[]): void {
    this.#accepted.push({ id, text, to });
  }

  noteShown(id: string, to: string): void {
    this.#shown.push([id, to]);
  }

  take(events: LoggedEvent[], messages: ChatMessage[]): void {
    for (const message of messages) this.#add(message);
    for (const [id, to] of this.#shown.splice(0)) {
      const delivery = this.#all.get(`${id} ${to}`);
      if (delivery) delivery.isShown = true;
    }
    for (const event of events) {
      const delivery = this.#all.get(`${event.data.id} ${event.member}`);
      if (!delivery || !event.type.startsWith('mail.')) continue;
      if (event.type === 'mail.answered') delivery.outcomes.push(event);
      this.#open.add(delivery);
      this.#moved.add(delivery);
    }
  }

  /** Asks about the mail that has moved, and about each job whose worker or its teammates have. */
  async check(isTouched: (worker: string) => boolean): Promise<void> {
    for (const { id, text, to } of this.#accepted.splice(0)) {
      const stored = this.view.messages.get(id);
      const recipients = stored?.to.filter(({ copy }) => !copy).map(({ name }) => name);
      assert.deepEqual([stored?.text, recipients?.sort()], [text, to.toSorted()], `${id} was accepted, and is lost`);
    }
    const asked = this.open.filter((one) => this.#moved.has(one) || (one.giver && isTouched(one.to)));
    this.#moved.clear();
    for (const id of new Set(asked.map((delivery) => delivery.id))) {
      for (const { name, state, waiting } of (await this.view.person.call('why', { id })).recipients) {
        const delivery = this.#all.get(`${id} ${name}`);
        if (delivery && this.#open.has(delivery)) this.#checkDelivery(delivery, state, waiting);
      }
    }
  }

  #add(message: ChatMessage): void {
    const { id, from, kind, text } = message;
    if (/^(@\w+ )+note \d+\??$/.test(text)) {
      assert(!this.#texts.has(text), `"${text}" was sent once, and stored twice`);
      this.#texts.add(text);
    }
    // A verdict on a plan continues the job that the plan was for.
    const answered = this.view.messages.get(message.reply_to ?? '');
    const planFor = answered?.kind === 'plan' ? answered.to.find(({ copy }) => !copy)?.name : undefined;
    for (const { name: to } of message.to.filter(({ copy }) => !copy)) {
      const giver = kind === 'dispatch' && this.workers.includes(to) ? (planFor ?? from) : undefined;
      const delivery = { id, to, giver, isShown: false, state: 'queued', outcomes: [] };
      this.#all.set(`${id} ${to}`, delivery);
      this.#open.add(delivery);
      this.#moved.add(delivery);
    }
  }

  #checkDelivery(delivery: Delivery, state: string, waiting: string | undefined): void {
    const { id, to, giver, isShown, outcomes } = delivery;
    const label = `${id} to ${to}`;
    assert(!hasEnded(delivery) || state === delivery.state, `${label} was ${delivery.state}, and is now ${state}`);
    delivery.state = state;
    delivery.waiting = waiting;
    const waits = UNREAD.includes(state) || (state === 'seen' && giver !== undefined);
    assert(!waits || waiting, `${label} is ${state}, and no reason is given`);
    assert(isShown || !['seen', 'answered', 'unanswered'].includes(state), `${label} is ${state}, and was never shown`);
    if (state === 'withdrawn' && !giver) {
      const message = this.view.messages.get(id);
      const canExpire = message?.task_id || message?.kind === 'approval' || message?.kind === 'plan';
      assert(canExpire, `${label} was withdrawn, and nothing had settled it`);
    }
    if (giver) assert.equal(outcomes.length, hasEnded(delivery) ? 1 : 0, `${label} is ${state}: count its outcomes`);
    if (giver && hasEnded(delivery)) {
      const outcome = this.view.messages.get(String(outcomes[0]?.data.by));
      const isToGiver = outcome?.to.some(({ name, copy }) => name === giver && !copy);
      assert(isToGiver, `the outcome of ${label} did not go to ${giver}`);
      assert.equal(outcome?.from, state === 'answered' ? to : 'system', `${label} is ${state}: who wrote its outcome?`);
    }
    if (!waits) this.#open.delete(delivery);
  }
}
