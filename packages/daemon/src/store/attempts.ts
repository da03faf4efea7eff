import { IS_OPEN } from './columns.ts';
import type { Database } from './database.ts';
import { type Task, task } from './tasks.ts';

// Worded as in the indexes.
const CONTESTED = `tasks t INDEXED BY contested_tasks WHERE teamId = ? AND contest IS NOT NULL AND ${IS_OPEN}`;
const OPEN_ATTEMPTS = `tasks a INDEXED BY open_attempts WHERE teamId = ? AND attemptOf IS NOT NULL AND ${IS_OPEN}`;

/**
 * An attempt is a row of `tasks` that goes by the name of the task that it is an attempt at. It is handed out, checked
 * and charged like any task, and is left out of every list of tasks.
 */
export class Attempts {
  constructor(private readonly db: Database) {}

  at(taskId: number): Task[] {
    return this.db.all(task, 'SELECT * FROM tasks WHERE attemptOf = ? ORDER BY number', taskId);
  }

  /** The tasks whose attempts can be put on the board. */
  readyTasks(teamId: string, limit: number): Task[] {
    const sql = `SELECT * FROM ${CONTESTED} AND status = 'pending' AND phase IS NULL AND blockerCount = 0
      AND NOT isPaused ORDER BY number LIMIT ?`;
    return this.db.all(task, sql, teamId, limit);
  }

  /** The tasks of which an attempt has begun or ended, and that are not in review yet. */
  runningTasks(teamId: string): Task[] {
    const sql = `SELECT * FROM ${CONTESTED} AND status = 'in_progress'
      AND EXISTS (SELECT 1 FROM tasks a WHERE a.attemptOf = t.id AND a.status != 'pending') ORDER BY number`;
    return this.db.all(task, sql, teamId);
  }

  awaitsPick(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${CONTESTED} AND status = 'in_review'`, teamId);
  }

  /** Open attempts at tasks that have been cancelled, taken back or decided. */
  unwanted(teamId: string): Task[] {
    const sql = `SELECT * FROM ${OPEN_ATTEMPTS} AND NOT EXISTS (
      SELECT 1 FROM tasks t WHERE t.id = a.attemptOf AND t.status = 'in_progress' AND t.contest IS NOT NULL)`;
    return this.db.all(task, sql, teamId);
  }

  heldBy({ id, teamId }: { id: number; teamId: string }): Task | undefined {
    return this.db.get(task, `SELECT * FROM ${OPEN_ATTEMPTS} AND holderId = ?`, teamId, id);
  }
}
