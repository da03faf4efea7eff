import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { FileSet } from './overlap.ts';

export interface Clash {
  /** The task that is under way. */
  with: Task;
  /** Its entry of `files`. */
  pattern: string;
}

/** The files of the tasks that are under way in a team's shared folder, at one moment. */
export class Claims {
  readonly #owners = new Map<string, Task>();
  readonly #sets: FileSet[] = [];
  #unsorted: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly team: Team,
  ) {
    for (const task of store.board.claimingFiles(team.id)) this.add(task);
  }

  get patterns(): string[] {
    return [...this.#owners.keys()];
  }

  add(task: Task): void {
    for (const pattern of task.files) this.#owners.set(pattern, task);
    this.#unsorted.push(...task.files);
  }

  /** What keeps this member from starting a task. A worker in a worktree shares no file. */
  clashOf(task: Task, memberId: number): Clash | undefined {
    if (task.files.length === 0 || this.#owners.size === 0 || this.store.worktrees.ofWorker(memberId)) return undefined;
    // An entry that both name is likely to be in the next such task too, so the wait need not be worked out again.
    return this.#clashAt(task.files.find((file) => this.#owners.has(file)) ?? this.#overlap(task.files));
  }

  /** The clash that hand-out last found, if it still holds. */
  knownClashOf({ overlaps }: Task): Clash | undefined {
    return this.#clashAt(overlaps ?? undefined);
  }

  #clashAt(pattern: string | undefined): Clash | undefined {
    const owner = pattern === undefined ? undefined : this.#owners.get(pattern);
    return owner && pattern !== undefined ? { with: owner, pattern } : undefined;
  }

  #overlap(files: string[]): string | undefined {
    if (this.#unsorted.length > 0) this.#sets.push(new FileSet(this.team.cwd, this.#unsorted));
    this.#unsorted = [];
    for (const set of this.#sets) {
      const found = set.overlap(files);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
