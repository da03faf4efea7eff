import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { isDamage, markSuspect, suspectMarker } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import type { Clock } from '../support/clock.ts';
import type { Log } from '../support/log.ts';
import { isDamaged } from './check.ts';
import { compactIfDue } from './compact.ts';
import { explainStoreError } from './database.ts';
import { migrations } from './migrations.ts';
import { layoutFile, recordLayout } from './salvage/layout.ts';
import { finishSalvage, salvage } from './salvage/salvage.ts';

/** The daemon is the only writer, and serves nobody while it waits. */
const BUSY_TIMEOUT_MS = 200;

/** The system caches the file too, and nearly all work is at the ends of the tables. */
const CACHE_KIB = 4_096;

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

function openChecked(path: string, log: Log, clock: Clock): Sqlite.Database {
  finishSalvage(path, log);
  if (!existsSync(path)) rmSync(layoutFile(path), { force: true });
  if (isDamaged(path)) salvage(path, log, clock);
  rmSync(suspectMarker(path), { force: true });
  // SQLite gives its other files the mode of this one.
  writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    const format = Number(sqlite.pragma('user_version', { simple: true }));
    // It takes effect at once only in an empty file.
    if (format === 0) sqlite.pragma('auto_vacuum = INCREMENTAL');
    sqlite.pragma('journal_mode = WAL');
    // Commits are synced in `sync.ts`. On macOS only a full sync reaches the disk.
    sqlite.pragma('synchronous = NORMAL');
    sqlite.pragma('checkpoint_fullfsync = ON');
    sqlite.pragma('secure_delete = ON');
    sqlite.pragma('foreign_keys = ON');
    sqlite.pragma(`cache_size = -${CACHE_KIB}`);
    migrate(sqlite, format);
    compactIfDue(sqlite, log);
    recordLayout(sqlite, log);
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

export function openSqlite(path: string, log: Log, clock: Clock): Sqlite.Database {
  try {
    try {
      return openChecked(path, log, clock);
    } catch (error) {
      // A large store is not checked unasked, so its migration may be the first to meet the damage.
      if (isDamage(error) && markSuspect(path)) return openChecked(path, log, clock);
      throw error;
    }
  } catch (error) {
    throw explainStoreError(error, path);
  }
}
