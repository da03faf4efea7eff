// The store's first pages say where each table begins. Without a copy of that, damage to one of them would take all.
import { existsSync, readFileSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { Log } from '../../support/log.ts';

const entry = z.object({
  type: z.string(),
  name: z.string(),
  tbl_name: z.string(),
  rootpage: z.number(),
  sql: z.string().nullable(),
});
const layout = z.object({ format: z.number(), entries: z.array(entry) });

export type Layout = z.output<typeof layout>;

export const layoutFile = (store: string) => `${store}.layout`;

export function layoutOf(sqlite: Sqlite.Database): Layout {
  const entries = sqlite.prepare('SELECT * FROM sqlite_schema WHERE rootpage > 0').all();
  return layout.parse({ format: sqlite.pragma('user_version', { simple: true }), entries });
}

/** Call after a migration and after compacting, which move tables. */
export function recordLayout(sqlite: Sqlite.Database, log: Log): void {
  const [file, text] = [layoutFile(sqlite.name), JSON.stringify(layoutOf(sqlite))];
  try {
    if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
    writeFileAtomic.sync(file, text, { mode: 0o600, fsync: false });
  } catch (error) {
    log.error("recording the store's layout", error);
  }
}

export function recordedLayout(store: string): Layout | undefined {
  try {
    return layout.parse(JSON.parse(readFileSync(layoutFile(store), 'utf8')));
  } catch {
    return undefined;
  }
}
