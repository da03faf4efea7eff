import { existsSync, statSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import { isDamage, suspectMarker } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import { migrations } from './migrations.ts';
import { layoutFile } from './salvage/layout.ts';

/** Checking takes time in proportion to size, so a larger store is checked only after a query has met damage. */
const ALWAYS_CHECKED_BYTES = 8 * 1024 * 1024;

/** A shorter row fits on one page. */
const LONG_ROW_BYTES = 3_000;
/** SQLite does not notice that the last page of a long row is damaged, but the JSON in it no longer parses. */
const HAS_BROKEN_JSON = `SELECT 1 FROM events WHERE octet_length(data) > @bytes AND NOT json_valid(data)
  UNION ALL SELECT 1 FROM requests WHERE octet_length(result) > @bytes AND NOT json_valid(result)
  UNION ALL SELECT 1 FROM workers WHERE NOT (json_valid(env) AND json_valid(awaits))
  UNION ALL SELECT 1 FROM tasks WHERE NOT json_valid(declinedBy)`;

export function refuseNewerFormat(path: string, format: number): void {
  if (format <= migrations.length) return;
  throw new TeamdError(
    'store',
    `The store ${path} was written by a newer teamd (format ${format}; this one reads up to ${migrations.length}). ` +
      'It was left untouched. Upgrade teamd.',
  );
}

/** Reads without writing. */
export function isDamaged(path: string): boolean {
  if (!existsSync(path)) return false;
  if (statSync(path).size === 0) return existsSync(layoutFile(path));
  const sqlite = new Sqlite(path, { readonly: true });
  try {
    const format = Number(sqlite.pragma('user_version', { simple: true }));
    refuseNewerFormat(path, format);
    sqlite.prepare('SELECT count(*) FROM sqlite_schema').get();
    const isSuspect = existsSync(suspectMarker(path));
    if (format === 0 || (statSync(path).size > ALWAYS_CHECKED_BYTES && !isSuspect)) return false;
    const checked = { bytes: isSuspect ? 0 : LONG_ROW_BYTES };
    return (
      sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok' ||
      Boolean(sqlite.prepare(HAS_BROKEN_JSON).get(checked))
    );
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  } finally {
    sqlite.close();
  }
}
