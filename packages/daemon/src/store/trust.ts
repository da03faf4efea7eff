import * as z from 'zod';
import { flag, json } from './columns.ts';
import type { Database } from './database.ts';

const wordings = json(z.record(z.string(), z.string()));
const words = z.array(z.string());
const accepted = z.object({
  gates: wordings,
  sandbox: json(
    z
      .object({
        enabled: z.boolean(),
        network: words,
        ports: z.array(z.number()),
        read: words,
        write: words,
        env: words,
      })
      .partial(),
  ),
  /** The gates and hooks that run outside the sandbox, for as long as they keep this wording. */
  outside: wordings,
  /** All run outside, for as long as the machine has no sandbox. */
  isWithoutSandbox: flag,
});

export type Accepted = z.output<typeof accepted>;

const NOTHING: Accepted = { gates: {}, sandbox: {}, outside: {}, isWithoutSandbox: false };

/** What the person has accepted for each project. */
export class Trust {
  constructor(private readonly db: Database) {}

  of(project: string): Accepted {
    return this.db.get(accepted, 'SELECT * FROM trust WHERE project = ?', project) ?? NOTHING;
  }

  accept(project: string, { gates, sandbox, outside, isWithoutSandbox }: Accepted): void {
    const texts = [gates, sandbox, outside].map((value) => JSON.stringify(value));
    this.db.run('INSERT OR REPLACE INTO trust VALUES (?, ?, ?, ?, ?)', project, ...texts, Number(isWithoutSandbox));
  }
}
