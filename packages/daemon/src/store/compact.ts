// Compacting writes the store anew. Only that removes the scraps of deleted rows that SQLite leaves in pages still in use.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { isDamage } from '@teamd/shared/store-damage';
import type Sqlite from 'better-sqlite3';
import type { Log } from '../support/log.ts';
import { emptyWal } from './sync.ts';

/** The value of `auto_vacuum` with which free pages can be given back a few at a time. */
const INCREMENTAL = 2;

const marker = (store: string) => `${store}.compact`;

export const awaitsCompacting = (store: string) => existsSync(marker(store));

export function compactAtNextStart(store: string): void {
  writeFileSync(marker(store), '', { mode: 0o600 });
}

/** Compacts a store that is marked for it, and one that cannot yet give space back. */
export function compactIfDue(sqlite: Sqlite.Database, log: Log): void {
  if (sqlite.pragma('auto_vacuum', { simple: true }) === INCREMENTAL && !awaitsCompacting(sqlite.name)) return;
  try {
    sqlite.pragma(`auto_vacuum = ${INCREMENTAL}`);
    sqlite.exec('VACUUM');
    if (emptyWal(sqlite)) rmSync(marker(sqlite.name), { force: true });
  } catch (error) {
    if (isDamage(error)) throw error;
    // It needs room for a second copy, and the daemon can do without it until its next start.
    log.error('compacting the store', error);
  }
}
