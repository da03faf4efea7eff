import * as z from 'zod';
import { id } from './columns.ts';
import type { Database } from './database.ts';
import { type Task, task } from './tasks.ts';

const brief = task.pick({ number: true, status: true });

const NEEDED = 'FROM dependencies d JOIN tasks t ON t.id = d.neededId WHERE d.taskId = ?';

/** Which task needs which. It keeps each task's `blockerCount`, so that a completion touches only its dependents. */
export class Dependencies {
  constructor(private readonly db: Database) {}

  set(taskId: number, neededIds: number[]): void {
    this.db.run('DELETE FROM dependencies WHERE taskId = ?', taskId);
    const adding = 'INSERT OR IGNORE INTO dependencies (taskId, neededId) SELECT ?, value FROM json_each(?)';
    this.db.run(adding, taskId, JSON.stringify(neededIds));
    const counting = `UPDATE tasks SET blockerCount = (SELECT count(*) ${NEEDED} AND t.status != 'completed') WHERE id = ?`;
    this.db.run(counting, taskId, taskId);
  }

  /** Call once, as a task is completed. */
  satisfy(neededId: number): void {
    const sql = `UPDATE tasks SET blockerCount = blockerCount - 1
      WHERE id IN (SELECT taskId FROM dependencies WHERE neededId = ?)`;
    this.db.run(sql, neededId);
  }

  of(taskId: number): Task[] {
    return this.db.all(task, `SELECT t.* ${NEEDED} ORDER BY t.number`, taskId);
  }

  numbersOf(taskId: number): number[] {
    return this.db.column(z.number(), `SELECT t.number ${NEEDED} ORDER BY t.number`, taskId);
  }

  /** The dependencies that are not complete. */
  blockersOf({ id: taskId, blockerCount }: Task): z.output<typeof brief>[] {
    const sql = `SELECT t.number, t.status ${NEEDED} AND t.status != 'completed' ORDER BY t.number`;
    return blockerCount === 0 ? [] : this.db.all(brief, sql, taskId);
  }

  openIdsOf(taskId: number): number[] {
    return this.db.column(id, `SELECT t.id ${NEEDED} AND t.status NOT IN ('completed', 'cancelled')`, taskId);
  }

  /** The numbers of the open tasks that cannot run without this one, at any distance. */
  allDependents(taskId: number): number[] {
    const sql = `WITH RECURSIVE found (id, number) AS (
        SELECT @taskId, NULL
        UNION SELECT t.id, t.number FROM found f JOIN dependencies d ON d.neededId = f.id JOIN tasks t ON t.id = d.taskId
        WHERE t.status NOT IN ('completed', 'cancelled')
      ) SELECT number FROM found WHERE id != @taskId ORDER BY number`;
    return this.db.column(z.number(), sql, { taskId });
  }
}
