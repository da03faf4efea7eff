import type { LoggedEvent } from '@teamd/shared/events';
import { counted, oneLine } from '@teamd/shared/text';
import { type Message, storedId } from '../../store/messages.ts';
import type { Worker } from '../../store/workers.ts';
import { withDeadline } from '../../support/deadline.ts';
import type { Call } from '../call.ts';

const EVENTS_AT_ONCE = 200;
/** Some clients give up on a call that has been silent for a minute. */
const HEARTBEAT_MS = 10_000;
const MAX_DENIED = 10;
const MAX_TEXT_CHARS = 100_000;

/** Follows a one-off agent in the event log, and tells its caller of each step. */
export class Watch {
  /** The agent's report, or a notice of why there is none. */
  outcome: Pick<Message, 'kind' | 'text'> | undefined;
  /** All that it has said so far, or the end of that. */
  text = '';
  readonly #denied = new Set<string>();
  readonly #hints = new Set<string>();
  readonly #call: Call;
  readonly #worker: Worker;
  #position: number;

  constructor(call: Call, worker: Worker) {
    this.#call = call;
    this.#worker = worker;
    this.#position = call.store.events.position();
  }

  get denied(): string[] {
    const more = this.#denied.size - MAX_DENIED;
    return [...[...this.#denied].slice(0, MAX_DENIED), ...(more > 0 ? [`and ${counted(more, 'other request')}`] : [])];
  }

  get hints(): string[] {
    return [...this.#hints];
  }

  /** Resolves when there is an outcome, or when `signal` aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    const { store, progress } = this.#call;
    for (this.#catchUp(); !this.outcome && !signal.aborted; this.#catchUp()) {
      const hasNews = await withDeadline(store.clock, HEARTBEAT_MS, signal, (beat) =>
        store.events.next(({ memberId }) => memberId === this.#worker.id, beat),
      );
      if (!hasNews && !signal.aborted) progress('still working');
    }
  }

  #catchUp(): void {
    const filter = { memberIds: [this.#worker.id] };
    for (let isBehind = true; isBehind; ) {
      const events = this.#call.store.events.after(this.#position, filter, EVENTS_AT_ONCE);
      for (const event of events) this.#take(event);
      isBehind = events.length === EVENTS_AT_ONCE;
    }
  }

  #take({ seq, type, data }: LoggedEvent): void {
    const { store, progress } = this.#call;
    this.#position = seq;
    if (type === 'step.text') {
      this.text = `${this.text}\n\n${data.text}`.slice(-MAX_TEXT_CHARS).trimStart();
      progress(oneLine(String(data.text), 200));
    } else if (type === 'step.tool_call') progress(oneLine(`${data.tool} ${data.input}`, 200));
    else if (type === 'approval.closed') this.#denied.add(`${data.subject}: ${data.request}`);
    else if (type === 'worker.reset') this.#hints.add(`It lost its memory (${data.why}), and started afresh.`);
    else if (type === 'subscription.warned') this.#hints.add(String(data.text));
    // A prompt that it never took in stays queued, and so is not answered.
    else if (type === 'worker.dead') this.outcome = { kind: 'system', text: `The agent failed: ${data.why}` };
    else if (type === 'mail.answered') this.outcome ??= store.messages.get(storedId(String(data.by)));
  }
}
