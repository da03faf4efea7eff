import * as z from 'zod';
import { id, json } from './columns.ts';
import type { Database } from './database.ts';
import { type Task, task, taskName } from './tasks.ts';

/** A task may have 200 dependencies, and one list is far cheaper to read than a row for each. */
const list = json(z.array(id));
const outcome = task.pick({
  id: true,
  submissionId: true,
  number: true,
  title: true,
  holderId: true,
  isOverridden: true,
  summary: true,
});

export type Outcome = z.output<typeof outcome>;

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

  /** Gives an attempt the dependencies of its task, which are complete. */
  copy(fromId: number, toId: number): void {
    this.set(toId, this.db.column(id, 'SELECT neededId FROM dependencies WHERE taskId = ?', fromId));
  }

  /** Call once, as a task is completed. */
  satisfy(neededId: number): void {
    const sql = `UPDATE tasks SET blockerCount = blockerCount - 1
      WHERE id IN (SELECT taskId FROM dependencies WHERE neededId = ?)`;
    this.db.run(sql, neededId);
  }

  /** Undoes `satisfy`, as a task is reopened. */
  unsatisfy(neededId: number): void {
    const sql = `UPDATE tasks SET blockerCount = blockerCount + 1
      WHERE id IN (SELECT taskId FROM dependencies WHERE neededId = ?)`;
    this.db.run(sql, neededId);
  }

  namesOf(taskId: number): string[] {
    return this.#names(taskId, 'TRUE');
  }

  /** The names of the dependencies that are not complete. */
  blockersOf({ id: taskId, blockerCount }: Task): string[] {
    return blockerCount === 0 ? [] : this.#names(taskId, `t.status != 'completed'`);
  }

  cancelledOf(taskId: number): string[] {
    return this.#names(taskId, `t.status = 'cancelled'`);
  }

  /** What a task builds on. */
  completedOf(taskId: number): Outcome[] {
    const columns = 't.id, t.submissionId, t.number, t.title, t.holderId, t.isOverridden, t.summary';
    return this.db.all(outcome, `SELECT ${columns} ${NEEDED} AND t.status = 'completed' ORDER BY t.number`, taskId);
  }

  /** A closed task needs nothing. */
  neededIds(taskId: number): number[] {
    const sql = `SELECT json_group_array(neededId) FROM tasks CROSS JOIN dependencies ON taskId = id
      WHERE id = ? AND status NOT IN ('completed', 'cancelled')`;
    return this.db.value(list, sql, taskId) ?? [];
  }

  /** The numbers of the open tasks that cannot run without this one, at any distance. */
  allDependents(taskId: number): number[] {
    const isOpen = `t.status NOT IN ('completed', 'cancelled')`;
    const sql = `WITH RECURSIVE found (id) AS (
        SELECT id FROM tasks WHERE id = @taskId
        UNION SELECT d.taskId FROM found CROSS JOIN tasks t USING (id) CROSS JOIN dependencies d ON d.neededId = t.id
        WHERE ${isOpen} OR t.id = @taskId
      ) SELECT number FROM found CROSS JOIN tasks t USING (id) WHERE ${isOpen} AND id != @taskId
      AND attemptOf IS NULL ORDER BY number`;
    return this.db.column(z.number(), sql, { taskId });
  }

  /** The tasks that build on this one, at any distance. Completed ones too, and no cancelled one. */
  builtOn(taskId: number): Task[] {
    const sql = `WITH RECURSIVE found (id) AS (
        SELECT @taskId UNION SELECT d.taskId FROM found CROSS JOIN dependencies d ON d.neededId = found.id
        CROSS JOIN tasks t ON t.id = d.taskId
        WHERE t.status != 'cancelled' AND t.phase IS NOT 'vetting' AND t.attemptOf IS NULL
      ) SELECT t.* FROM found CROSS JOIN tasks t USING (id) WHERE id != @taskId ORDER BY number`;
    return this.db.all(task, sql, { taskId });
  }

  #names(taskId: number, condition: string): string[] {
    const numbers = this.db.value(list, `SELECT json_group_array(t.number) ${NEEDED} AND ${condition}`, taskId) ?? [];
    return numbers.sort((a, b) => a - b).map((number) => taskName({ number }));
  }
}
