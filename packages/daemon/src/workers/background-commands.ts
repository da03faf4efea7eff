import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { openReport } from './reports.ts';
import { moveWorker } from './transitions.ts';
import type { Turn } from './turn.ts';

/** The background commands of one process. Whoever gave the job that started one hears what comes of it. */
export class BackgroundCommands {
  #count = 0;
  readonly #giverIds = new Set<number>();
  readonly #taskIds = new Set<number>();
  /** One was started on a teammate's mail. */
  #mayConclude = false;

  constructor(private readonly store: Store) {}

  get count(): number {
    return this.#count;
  }

  recount(worker: Worker, turn: Turn | undefined, count: number): void {
    const { store } = this;
    const hasAny = count > 0;
    store.transaction(() => {
      if (count < this.#count && turn) this.#reportIn(worker, turn);
      if (hasAny !== worker.hasBackgroundCommand)
        moveWorker(store, worker.id, hasAny ? 'start_commands' : 'end_commands');
    });
    if (count > this.#count) {
      if (this.#count === 0) for (const ids of [this.#giverIds, this.#taskIds]) ids.clear();
      this.#mayConclude = (this.#count > 0 && this.#mayConclude) || Boolean(turn?.mayConclude);
      for (const { inTurn, recipientId } of store.reports.ofWorker(worker.id))
        if (inTurn || turn?.mayConclude) this.#giverIds.add(recipientId);
      for (const taskId of turn?.taskIds ?? []) this.#taskIds.add(taskId);
    }
    this.#count = count;
  }

  /** For a turn that no mail started. If nothing says what it is about, whoever gave the last job hears of it. */
  explain(worker: Worker, turn: Turn): void {
    const { store } = this;
    this.#reportIn(worker, turn);
    if (turn.taskIds.size > 0 || store.reports.ofWorker(worker.id).some(({ inTurn }) => inTurn)) return;
    if (worker.chargedTaskId !== null) turn.taskIds.add(worker.chargedTaskId);
    else openReport(store, worker, worker.lastDispatcher ?? store.members.fixed(worker.teamId, 'lead').id);
  }

  #reportIn(worker: Worker, turn: Turn): void {
    for (const giverId of this.#giverIds) openReport(this.store, worker, giverId);
    for (const taskId of this.#taskIds) turn.taskIds.add(taskId);
    turn.mayConclude ||= this.#mayConclude;
  }
}
