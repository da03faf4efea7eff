// While the person has a worker's conversation open in a terminal, no other process may have it.

import type { Parting, Terminal } from '../hosts/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { ASKED } from '../store/board.ts';
import type { Store } from '../store/store.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { Alarm } from '../support/alarm.ts';
import { requeueOpenMail } from './lifecycle.ts';
import type { WorkerServices } from './services.ts';
import { moveWorker, resumeWorker } from './transitions.ts';
import { AFTER_TERMINAL_NOTE } from './wording.ts';

/** Nothing tells of the end of a process that is not the daemon's child. */
const LOOK_MS = 1_000;

/** What the person said may be just what an open turn or task was waiting for, so either goes on. */
function recordVisit(store: Store, worker: Worker, newConversation: string | undefined): void {
  if (newConversation) {
    requeueOpenMail(store, worker, 'the user began a new conversation');
    moveWorker(store, worker.id, 'name_conversation', { conversation: newConversation });
  }
  const hasWork = worker.inTurn || store.board.nextMoveOf(worker.id, ASKED) !== undefined;
  // A fresh worker's next mail may be for a conversation that the person never saw.
  if (hasWork || !worker.isFresh)
    postNotice(store, worker.teamId, AFTER_TERMINAL_NOTE, { to: worker.id, wake: hasWork ? 'now' : 'never' });
  if (store.teams.require(worker.teamId).leadId !== null)
    postNotice(store, worker.teamId, `The user had ${worker.name} open in a terminal, and has left it.`, {
      wake: 'never',
    });
}

function recordDetachment(store: Store, workerId: number, newConversation: string | undefined): void {
  const worker = store.workers.get(workerId);
  if (!worker?.attachment) return;
  moveWorker(store, workerId, 'detach');
  resumeWorker(store, workerId, 'attached');
  if (worker.attachment.isOpen && isPresent(worker)) recordVisit(store, worker, newConversation);
}

/** Lets one worker go on once `teamd attach` has ended, however it did, and nothing is left of the CLI that it started. */
export class AttachmentWatch {
  readonly #look: Alarm;
  /** The row may be erased with its team while the CLI still runs. */
  #terminal: Terminal | undefined;
  #closing: Promise<Parting> | undefined;
  #isStopped = false;

  constructor(
    private readonly services: Pick<WorkerServices, 'store' | 'clock' | 'host' | 'processes' | 'retryQueue' | 'log'>,
    private readonly workerId: number,
    private readonly sync: () => void,
  ) {
    this.#look = new Alarm(services.clock, 'upkeep');
  }

  watch(worker: Worker | undefined): void {
    if (worker?.attachment)
      this.#terminal = { run: worker.attachment.run, teamId: worker.teamId, adapter: worker.adapter };
    if (!this.#terminal || this.#closing || this.#isStopped || this.#look.isSet) return;
    const command = worker && isPresent(worker) ? worker.attachment?.command : undefined;
    if (command && this.services.processes.isRunning(command)) this.#look.set(LOOK_MS, this.sync);
    else this.close().catch((error: unknown) => this.services.log.error('closing a terminal', error));
  }

  /** Rejects if the CLI will not end. The worker then stays paused, and it is tried again. */
  close(): Promise<Parting> {
    const terminal = this.#terminal;
    if (!terminal) return Promise.resolve({});
    this.#look.clear();
    this.#closing ??= this.#close(terminal);
    return this.#closing;
  }

  /** The next daemon takes up the watch. */
  stop(): void {
    this.#isStopped = true;
    this.#look.clear();
  }

  async #close(terminal: Terminal): Promise<Parting> {
    const { store, host, retryQueue } = this.services;
    try {
      const { newConversation } = await host.closeTerminal(terminal);
      await new Promise<void>((resolve) =>
        retryQueue.run(() => {
          store.transaction(() => recordDetachment(store, this.workerId, newConversation));
          this.#terminal = undefined;
          resolve();
        }),
      );
      return { newConversation };
    } catch (error) {
      this.#look.set(LOOK_MS, this.sync);
      throw error;
    } finally {
      this.#closing = undefined;
    }
  }
}
