import type { Clock } from '../../../packages/daemon/src/support/clock.ts';
import type { Conversation } from './scripted-worker.ts';
import type { Mail, WorkerRun } from './worker-run.ts';

export type JournalEntry = { type: string; worker: string; pid: number; mail?: Mail[] } & Record<string, unknown>;

/** What scripted workers share with the test, and what outlasts their processes. */
export class Stage {
  readonly journal: JournalEntry[] = [];
  readonly conversations = new Map<string, Conversation>();
  readonly #gates = new Map<string, { opened: Promise<void>; open(): void }>();

  constructor(readonly clock: Clock) {}

  record({ name, pid }: WorkerRun, type: string, facts: object = {}): void {
    this.journal.push({ type, worker: name, pid, ...facts });
  }

  openGate(name: string): void {
    this.#gate(name).open();
  }

  untilGateOpens(name: string): Promise<void> {
    return this.#gate(name).opened;
  }

  #gate(name: string) {
    const known = this.#gates.get(name);
    if (known) return known;
    let open = () => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    this.#gates.set(name, { opened, open });
    return { opened, open };
  }
}
