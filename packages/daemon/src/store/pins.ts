import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';

/** A team's goal is kept here too. It opens each conversation of a fresh worker, and counts against no limit. */
const pin = z.object({ messageId: id, isGoal: flag });

export type Pin = z.output<typeof pin>;

export class Pins {
  constructor(private readonly db: Database) {}

  add(teamId: string, messageId: number): void {
    this.db.insert('pins', { teamId, messageId });
  }

  setGoal(teamId: string, messageId: number): void {
    this.db.run('DELETE FROM pins WHERE teamId = ? AND isGoal', teamId);
    this.db.insert('pins', { teamId, messageId, isGoal: true });
  }

  remove(messageId: number): void {
    this.db.run('DELETE FROM pins WHERE messageId = ?', messageId);
  }

  has(messageId: number): boolean {
    return this.db.exists('SELECT 1 FROM pins WHERE messageId = ? AND NOT isGoal', messageId);
  }

  /** Oldest first, and with the goal. */
  after(teamId: string, messageId: number): Pin[] {
    return this.db.all(
      pin,
      'SELECT * FROM pins WHERE teamId = ? AND messageId > ? ORDER BY messageId',
      teamId,
      messageId,
    );
  }

  idsIn(teamId: string): number[] {
    return this.after(teamId, 0).flatMap(({ messageId, isGoal }) => (isGoal ? [] : messageId));
  }
}
