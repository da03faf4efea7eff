// Carries what can be read of a damaged store over to a new one, and keeps the damaged file under another name.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '@teamd/shared/errors';
import { damagedStore, reportOf, untoldMarker } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import writeFileAtomic from 'write-file-atomic';
import type { Clock } from '../../support/clock.ts';
import type { Log } from '../../support/log.ts';
import { refuseNewerFormat } from '../check.ts';
import { migrations } from '../migrations.ts';
import { copyRows } from './copy.ts';
import { mend } from './mend.ts';
import { describeSalvage } from './report.ts';
import { openSource, type Source } from './source.ts';

function filesFor(store: string) {
  const folder = `${store}.salvage`;
  return { folder, copy: join(folder, 'damaged'), draft: join(folder, 'new'), done: join(folder, 'done') };
}

/** Returns what to tell. */
function writeDraft(store: string, source: Source | undefined, clock: Clock): string {
  const { draft } = filesFor(store);
  writeFileSync(draft, '', { mode: 0o600 });
  const target = new Sqlite(draft);
  try {
    const format = source?.format ?? 0;
    refuseNewerFormat(store, format);
    target.pragma('auto_vacuum = INCREMENTAL');
    target.pragma('foreign_keys = OFF');
    return target.transaction(() => {
      for (const migration of migrations.slice(0, format)) target.exec(migration);
      const losses = source && copyRows(source.sqlite, target, clock.now());
      for (const migration of migrations.slice(format)) target.exec(migration);
      target.pragma(`user_version = ${migrations.length}`);
      mend(target);
      return describeSalvage(store, losses, target);
    })();
  } finally {
    source?.sqlite.close();
    target.close();
  }
}

function carryOver(store: string, log: Log, clock: Clock): string {
  try {
    return writeDraft(store, openSource(store, filesFor(store).copy), clock);
  } catch (error) {
    // A full disk may pass. Rows that make no sense would keep the daemon from ever starting.
    if (!/^SQLITE_(CORRUPT|NOTADB|CONSTRAINT|MISMATCH|ERROR)/.test(codeOf(error) ?? '')) throw error;
    log.error('salvaging the store', error);
    return writeDraft(store, undefined, clock);
  }
}

/** Until the new store is whole, the damaged one stays in its place. So a crash or a full disk loses nothing more. */
export function salvage(store: string, log: Log, clock: Clock): void {
  const { folder, done } = filesFor(store);
  mkdirSync(folder, { mode: 0o700 });
  try {
    const aside = damagedStore(store, clock.now());
    const report = `${carryOver(store, log, clock)} The damaged file is kept as ${aside}.`;
    writeFileAtomic.sync(reportOf(aside), `${report}\n`, { mode: 0o600 });
    writeFileAtomic.sync(done, aside, { mode: 0o600 });
  } finally {
    finishSalvage(store, log);
  }
}

/** Puts a whole new store in the place of the damaged one, and clears away one that is not whole. */
export function finishSalvage(store: string, log: Log): void {
  const { folder, draft, done } = filesFor(store);
  if (existsSync(done) && existsSync(draft)) {
    const aside = readFileSync(done, 'utf8');
    const report = readFileSync(reportOf(aside), 'utf8').trim();
    writeFileSync(untoldMarker(store), report, { mode: 0o600 });
    for (const part of ['-wal', '']) if (existsSync(store + part)) renameSync(store + part, aside + part);
    rmSync(`${store}-shm`, { force: true });
    renameSync(draft, store);
    log.write(report);
  }
  rmSync(folder, { recursive: true, force: true });
}
