import * as z from 'zod';
import { id } from './columns.ts';
import type { Database } from './database.ts';

const gather = z.object({ teamId: z.string(), recipientId: id, workerId: id });

/** A worker whose answer to `recipientId` is deferred until all that were asked are quiet. */
export type Gather = z.output<typeof gather>;

export class Gathers {
  constructor(private readonly db: Database) {}

  add({ teamId, recipientId, workerId }: Gather): void {
    this.db.run('INSERT OR IGNORE INTO gathers VALUES (?, ?, ?)', teamId, recipientId, workerId);
  }

  inTeam(teamId: string): Gather[] {
    return this.db.all(gather, 'SELECT * FROM gathers WHERE teamId = ?', teamId);
  }

  end(teamId: string, recipientId: number): void {
    this.db.run('DELETE FROM gathers WHERE teamId = ? AND recipientId = ?', teamId, recipientId);
  }
}
