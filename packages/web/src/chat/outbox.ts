// What the person has sent and the daemon has not yet taken. It goes out one at a time, so that it arrives in order.
import { codeOf, messageOf } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { atom } from 'nanostores';
import { call } from '../data/api.ts';

export interface Unsent {
  /** The request's id, so that a second try after a lost answer does not send it twice. */
  id: string;
  text: string;
  mentions?: string[];
  /** Why it was not sent. Those behind it wait until the person has dealt with it. */
  failure?: { text: string; isOffline: boolean };
}

/** A browser's room for it is small, and a full one must not stop the typing. */
export function keep(item: string, text: string): void {
  try {
    sessionStorage.setItem(item, text);
  } catch {
    sessionStorage.removeItem(item);
  }
}

class Outbox {
  readonly unsent = atom<Unsent[]>([]);
  readonly lastSent = atom<OutputOf<'send_message'> | undefined>(undefined);
  #isSending = false;

  constructor(private readonly team: string) {
    const item = `teamd-outbox-${team}`;
    this.unsent.set(JSON.parse(sessionStorage.getItem(item) ?? '[]'));
    this.unsent.listen((unsent) => keep(item, JSON.stringify(unsent)));
    void this.#sendNext();
  }

  add(message: Unsent): void {
    this.#change((all) => [...all, message]);
  }

  remove(id: string): void {
    this.#change((all) => all.filter((one) => one.id !== id));
  }

  retry(id: string): void {
    this.#mark(id, undefined);
  }

  #mark(id: string, failure: Unsent['failure']): void {
    this.#change((all) => all.map((one) => (one.id === id ? { ...one, failure } : one)));
  }

  #change(change: (all: Unsent[]) => Unsent[]): void {
    this.unsent.set(change(this.unsent.get()));
    void this.#sendNext();
  }

  async #sendNext(): Promise<void> {
    const [next] = this.unsent.get();
    if (!next || next.failure || this.#isSending) return;
    const { id, text, mentions } = next;
    this.#isSending = true;
    try {
      this.lastSent.set(await call('send_message', { team: this.team, text, mentions }, id));
      this.#isSending = false;
      this.remove(id);
    } catch (error) {
      this.#isSending = false;
      this.#mark(id, { text: messageOf(error), isOffline: codeOf(error) === 'disconnected' });
    }
  }
}

const outboxes = new Map<string, Outbox>();

/** It outlives the composer, which goes with the tab. */
export function outboxOf(team: string): Outbox {
  const outbox = outboxes.get(team) ?? new Outbox(team);
  outboxes.set(team, outbox);
  return outbox;
}
