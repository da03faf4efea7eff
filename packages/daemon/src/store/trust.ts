import * as z from 'zod';
import { json } from './columns.ts';
import type { Database } from './database.ts';

const wordings = json(z.record(z.string(), z.string()));

/** The wording of each project's gates that the person has accepted. */
export class Trust {
  constructor(private readonly db: Database) {}

  gatesOf(project: string): Record<string, string> {
    return this.db.value(wordings, 'SELECT gates FROM trust WHERE project = ?', project) ?? {};
  }

  accept(project: string, gates: object): void {
    this.db.run('INSERT OR REPLACE INTO trust VALUES (?, ?)', project, JSON.stringify(gates));
  }
}
