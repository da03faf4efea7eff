import { relative, resolve } from 'node:path';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { BoundedMap } from '../support/bounded-map.ts';

const REMEMBERED_FILES = 5_000;

interface Editor {
  workerId: number;
  /** A task that is complete has handed its files on. */
  taskId: number | null;
  /** The workers that have been told of it. */
  told: Set<number>;
}

/** Tells two workers when they edit one file. It is a warning, so it need not outlast the daemon. */
export class SharedEdits {
  readonly #editors = new BoundedMap<Editor[]>(REMEMBERED_FILES);

  constructor(private readonly store: Store) {}

  note(worker: Worker, path: string): void {
    const file = resolve(worker.cwd, path);
    const key = `${worker.teamId} ${file}`;
    const editors = (this.#editors.get(key) ?? []).filter((editor) => this.#isCurrent(editor));
    const known = editors.find(({ workerId }) => workerId === worker.id);
    const own = known ?? { workerId: worker.id, taskId: worker.chargedTaskId, told: new Set<number>() };
    for (const other of editors) {
      if (other === own || own.told.has(other.workerId)) continue;
      const peer = this.store.workers.require(other.workerId);
      this.store.transaction(() => {
        this.#tell(worker, peer, file);
        this.#tell(peer, worker, file);
      });
      own.told.add(peer.id);
      other.told.add(worker.id);
    }
    this.#editors.set(key, known ? editors : [...editors, own]);
  }

  #isCurrent({ workerId, taskId }: Editor): boolean {
    const { workers, tasks } = this.store;
    return workers.get(workerId)?.state === 'running' && tasks.get(taskId)?.status !== 'completed';
  }

  #tell(worker: Worker, other: Worker, file: string): void {
    const advice = forModel(' Read it again before you change it, and keep their work.');
    const notice = words`${other.name} has also edited ${JSON.stringify(relative(worker.cwd, file))}.${advice}`;
    postNotice(this.store, worker.teamId, notice, { to: worker.id, wake: worker.inTurn ? 'now' : 'never' });
  }
}
