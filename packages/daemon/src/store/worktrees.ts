import * as z from 'zod';
import { id } from './columns.ts';
import type { Database } from './database.ts';

const row = z.object({
  path: z.string(),
  teamId: z.string(),
  /** Null for the scratch worktree of a `work_merge`. */
  workerId: id.nullable(),
  /** Who is told about it. */
  ownerId: id,
  /** The person's checkout. */
  checkout: z.string(),
  /** Noted when it is made, since a worker can rewrite the `.git` file that names it. */
  gitDir: z.string().nullable(),
  branch: z.string().nullable(),
  teamBranch: z.string(),
});

/** Written before git is asked, and it outlasts its team, so that no folder or work is ever lost track of. */
export type Worktree = z.output<typeof row>;

export class Worktrees {
  constructor(private readonly db: Database) {}

  put(worktree: Worktree): void {
    this.db.transaction(() => {
      this.remove(worktree.path);
      this.db.insert('worktrees', worktree);
    });
  }

  ofWorker(workerId: number | null): Worktree | undefined {
    return this.db.get(row, 'SELECT * FROM worktrees WHERE workerId = ?', workerId);
  }

  all(): Worktree[] {
    return this.db.all(row, 'SELECT * FROM worktrees');
  }

  remove(path: string): void {
    this.db.run('DELETE FROM worktrees WHERE path = ?', path);
  }
}
