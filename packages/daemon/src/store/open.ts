import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { TeamdError } from '@teamd/shared/errors';
import { isDamage, suspectMarker } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import type { Log } from '../support/log.ts';
import { explainStoreError } from './database.ts';
import { migrations } from './migrations.ts';

/** Checking takes time in proportion to size, so a larger store is checked only after a query has met damage. */
const ALWAYS_CHECKED_BYTES = 8 * 1024 * 1024;
/** The daemon is the only writer, and serves nobody while it waits. */
const BUSY_TIMEOUT_MS = 200;

/** The system caches the file too, and nearly all work is at the ends of the tables. */
const CACHE_KIB = 4_096;

/** Reads without writing. Undefined for a damaged store. */
function formatOf(path: string): number | undefined {
  if (!existsSync(path)) return 0;
  const sqlite = new Sqlite(path, { readonly: true });
  try {
    const format = sqlite.pragma('user_version', { simple: true }) as number;
    if (format > migrations.length) return format;
    sqlite.prepare('SELECT count(*) FROM sqlite_schema').get();
    const needsCheck = statSync(path).size <= ALWAYS_CHECKED_BYTES || existsSync(suspectMarker(path));
    return needsCheck && sqlite.pragma('quick_check', { simple: true }) !== 'ok' ? undefined : format;
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    sqlite.close();
  }
}

function setAside(path: string, log: Log): void {
  const aside = `${path}.damaged-${new Date().toISOString().replace(/[:.]/g, '-')}`;
  for (const part of ['-wal', '']) if (existsSync(path + part)) renameSync(path + part, aside + part);
  rmSync(`${path}-shm`, { force: true });
  log.write(`The store was damaged. It is kept as ${aside}, and a new one begins.`);
}

function migrate(sqlite: Sqlite.Database, format: number): void {
  if (format === migrations.length) return;
  if (format > 0) {
    const backup = `${sqlite.name}.backup-v${format}`;
    const draft = `${backup}.draft`;
    writeFileSync(draft, '', { mode: 0o600 });
    sqlite.prepare('VACUUM INTO ?').run(draft);
    renameSync(draft, backup);
  }
  sqlite.transaction(() => {
    for (const migration of migrations.slice(format)) sqlite.exec(migration);
    sqlite.pragma(`user_version = ${migrations.length}`);
  })();
}

export function openSqlite(path: string, log: Log): Sqlite.Database {
  try {
    const format = formatOf(path);
    if (format === undefined) setAside(path, log);
    else if (format > migrations.length) {
      throw new TeamdError(
        'store',
        `The store ${path} was written by a newer teamd (format ${format}; this one reads up to ${migrations.length}). ` +
          'It was left untouched. Upgrade teamd.',
      );
    }
    rmSync(suspectMarker(path), { force: true });
    // SQLite gives its other files the mode of this one.
    writeFileSync(path, '', { flag: 'a', mode: 0o600 });
    const sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    sqlite.pragma('journal_mode = WAL');
    // Commits are synced in `sync.ts`. On macOS only a full sync reaches the disk.
    sqlite.pragma('synchronous = NORMAL');
    sqlite.pragma('checkpoint_fullfsync = ON');
    sqlite.pragma('foreign_keys = ON');
    sqlite.pragma(`cache_size = -${CACHE_KIB}`);
    migrate(sqlite, format ?? 0);
    return sqlite;
  } catch (error) {
    throw explainStoreError(error, path);
  }
}
