import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';

const row = z.object({
  id,
  teamId: z.string(),
  /** Null for work that was on the team's branch before an upgrade, and that no task accounts for. */
  taskId: id.nullable(),
  /** Both change when it is applied anew. */
  parent: z.string(),
  commitId: z.string(),
  /** The target has had it, so it is never applied again. */
  isMerged: flag,
  /** The branch of the team's pull request has it. */
  isPushed: flag,
});

/** One commit on a team's branch. */
export type Landing = z.output<typeof row>;

export class Landings {
  constructor(private readonly db: Database) {}

  insert(landing: Pick<Landing, 'teamId' | 'taskId' | 'parent' | 'commitId'>): void {
    this.db.insert('landings', landing);
  }

  update(landingId: number, changes: Partial<Landing>): void {
    this.db.update('landings', { id: landingId }, changes);
  }

  remove(landingId: number): void {
    this.db.run('DELETE FROM landings WHERE id = ?', landingId);
  }

  ofTask(taskId: number): Landing | undefined {
    return this.db.get(row, 'SELECT * FROM landings WHERE taskId = ?', taskId);
  }

  /** Oldest first. */
  unmerged(teamId: string): Landing[] {
    return this.db.all(row, 'SELECT * FROM landings WHERE teamId = ? AND NOT isMerged ORDER BY id', teamId);
  }

  merged(teamId: string): Landing[] {
    return this.db.all(row, 'SELECT * FROM landings WHERE teamId = ? AND isMerged ORDER BY id', teamId);
  }

  pushed(teamId: string): Landing[] {
    return this.db.all(row, 'SELECT * FROM landings WHERE teamId = ? AND isPushed ORDER BY id', teamId);
  }

  /** These, and no others. */
  setPushed(teamId: string, landings: Landing[]): void {
    const sql = 'UPDATE landings SET isPushed = id IN (SELECT value FROM json_each(?)) WHERE teamId = ?';
    this.db.run(sql, JSON.stringify(landings.map((landing) => landing.id)), teamId);
  }

  hasMerged(teamId: string): boolean {
    return this.db.exists('SELECT 1 FROM landings WHERE teamId = ? AND isMerged', teamId);
  }

  latest(teamId: string): Landing | undefined {
    return this.db.get(
      row,
      'SELECT * FROM landings WHERE teamId = ? AND NOT isMerged ORDER BY id DESC LIMIT 1',
      teamId,
    );
  }

  forgetTeam(teamId: string): void {
    this.db.run('DELETE FROM landings WHERE teamId = ? AND taskId IS NULL', teamId);
  }
}
