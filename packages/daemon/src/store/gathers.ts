import { id } from './columns.ts';
import type { Database } from './database.ts';

/** A worker whose answer to `recipientId` is deferred until all that were asked are quiet. */
export interface Gather {
  teamId: string;
  recipientId: number;
  workerId: number;
}

export class Gathers {
  constructor(private readonly db: Database) {}

  add({ teamId, recipientId, workerId }: Gather): void {
    this.db.run('INSERT OR IGNORE INTO gathers VALUES (?, ?, ?)', teamId, recipientId, workerId);
  }

  recipientIds(teamId: string): number[] {
    return this.db.column(id, 'SELECT DISTINCT recipientId FROM gathers WHERE teamId = ?', teamId);
  }

  workerIds(teamId: string, recipientId: number): number[] {
    return this.db.column(id, 'SELECT workerId FROM gathers WHERE teamId = ? AND recipientId = ?', teamId, recipientId);
  }

  has({ teamId, recipientId, workerId }: Gather): boolean {
    const sql = 'SELECT 1 FROM gathers WHERE teamId = ? AND recipientId = ? AND workerId = ?';
    return this.db.exists(sql, teamId, recipientId, workerId);
  }

  end(teamId: string, recipientId: number): void {
    this.db.run('DELETE FROM gathers WHERE teamId = ? AND recipientId = ?', teamId, recipientId);
  }
}
