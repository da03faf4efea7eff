import * as z from 'zod';
import { id, json } from './columns.ts';
import type { Database } from './database.ts';
import { type OpenConflicts, openConflicts } from './workspaces.ts';

const paths = json(z.array(z.string()));

const row = z.object({
  id,
  taskId: id,
  base: z.string(),
  /** It has `base` as its parent, and never changes. */
  commitId: z.string(),
  files: paths,
  /** New files that are not in it, each with the reason. */
  heldBack: json(z.array(z.object({ path: z.string(), why: z.string() }))),
  /** New files that git ignores. */
  ignored: paths,
  /** Only work that was saved for another to go on with can have any. */
  conflicts: json(openConflicts).nullable(),
  /** Stands for the files and gates with which it passed its checks before its review, and the commit message that did. */
  passedOn: z.string().nullable(),
  message: z.string().nullable(),
});

export type Submission = z.output<typeof row>;
export type NewSubmission = Pick<Submission, 'base' | 'commitId' | 'files' | 'heldBack' | 'ignored'>;

export class Submissions {
  constructor(private readonly db: Database) {}

  insert(
    taskId: number,
    { base, commitId, files, heldBack, ignored }: NewSubmission,
    conflicts: OpenConflicts | null = null,
  ): number {
    return this.db.insert('submissions', { taskId, base, commitId, files, heldBack, ignored, conflicts });
  }

  /** For one from before an upgrade. */
  carryOver(submissionId: number, commitId: string, files: string[]): void {
    this.db.update('submissions', { id: submissionId }, { commitId, files });
  }

  notePass(submissionId: number, passedOn: string, message: string): void {
    this.db.update('submissions', { id: submissionId }, { passedOn, message });
  }

  get(submissionId: number | null): Submission | undefined {
    return submissionId === null ? undefined : this.require(submissionId);
  }

  find(submissionId: number): Submission | undefined {
    return this.db.get(row, 'SELECT * FROM submissions WHERE id = ?', submissionId);
  }

  require(submissionId: number | null): Submission {
    return this.db.require(row, 'SELECT * FROM submissions WHERE id = ?', submissionId);
  }
}
