// What teamd knows of each conversation that a worker's CLI has saved, under the CLI's own id for it.
import * as z from 'zod';
import { count, id } from './columns.ts';
import type { Database } from './database.ts';

const facts = z.object({
  /** For a fresh worker: the task that it is kept for. */
  taskId: id.nullable(),
  /** The latest pinned message that its model has been given. */
  lastPin: id,
  contextUsed: count.nullable(),
  contextSize: count.nullable(),
});

type Facts = z.output<typeof facts>;

/** A worker, as it is in that conversation. */
interface Speaker {
  id: number;
  conversation: string | null;
}

/** Some CLIs resume a conversation only in its first folder, so a review's is no use outside the folder for reviews. */
export interface Subject {
  taskId: number;
  isInReviewFolder: boolean;
}

const UNKNOWN: Facts = { taskId: null, lastPin: 0, contextUsed: null, contextSize: null };

export class Conversations {
  constructor(private readonly db: Database) {}

  of({ id: workerId, conversation }: Speaker): Facts {
    const sql = 'SELECT * FROM conversations WHERE workerId = ? AND id = ?';
    return this.db.get(facts, sql, workerId, conversation) ?? UNKNOWN;
  }

  /** Nothing is noted of a conversation that cannot be resumed yet. */
  note({ id: workerId, conversation }: Speaker, changes: Partial<Facts & Subject>): void {
    if (conversation === null) return;
    this.db.run('INSERT OR IGNORE INTO conversations (workerId, id) VALUES (?, ?)', workerId, conversation);
    this.db.update('conversations', { workerId, id: conversation }, changes);
  }

  /** Makes this the worker's one conversation for a task. */
  keepFor(speaker: Speaker, subject: Subject): void {
    this.db.update('conversations', { workerId: speaker.id, taskId: subject.taskId }, { taskId: null });
    this.note(speaker, subject);
  }

  keptFor(workerId: number, { taskId, isInReviewFolder }: Subject): string | undefined {
    const sql = 'SELECT id FROM conversations WHERE workerId = ? AND taskId = ? AND isInReviewFolder = ?';
    return this.db.value(z.string(), sql, workerId, taskId, Number(isInReviewFolder));
  }

  forgetAll(workerId: number): void {
    this.db.run('DELETE FROM conversations WHERE workerId = ?', workerId);
  }
}
