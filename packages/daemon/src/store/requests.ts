import * as z from 'zod';
import { json } from './columns.ts';
import type { Database } from './database.ts';

/** A client repeats a call within moments of losing the daemon, so only the latest need be kept. */
const KEPT = 20_000;

const result = json(z.record(z.string(), z.unknown()));

/** The results of calls that changed something, so that a repeated call has no second effect. */
export class Requests {
  constructor(private readonly db: Database) {}

  resultOf(id: string): Record<string, unknown> | undefined {
    return this.db.value(result, 'SELECT result FROM requests WHERE id = ?', id);
  }

  remember(id: string, value: object): void {
    const seq = this.db.insert('requests', { id, result: value });
    if (seq % 100 === 0) this.db.run('DELETE FROM requests WHERE seq <= ?', seq - KEPT);
  }
}
