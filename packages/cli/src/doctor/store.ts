import { existsSync } from 'node:fs';
import { messageOf } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { damagedStores, damageReport, isDamage, markSuspect } from '@teamd/shared/store-damage';
import { oneLine, shellWord } from '@teamd/shared/text';
import Sqlite from 'better-sqlite3';
import { type Check, failed, passed, problemOf, warned } from './check.ts';

function firstValue(file: string, sql: string): string {
  const database = new Sqlite(file, { readonly: file !== ':memory:' });
  try {
    return String(database.prepare(sql).pluck().get());
  } finally {
    database.close();
  }
}

function reportDamage(store: string, cause: string): Check {
  const detail = `${store} is damaged (${oneLine(cause, 200)}).`;
  if (!markSuspect(store)) {
    return failed('store', { detail, fix: 'Make room on the disk, and run `teamd doctor` again.' });
  }
  const fix = 'Run `teamd restart`: it carries over what can be read, and keeps the damaged file.';
  return failed('store', { detail, fix });
}

function checkIntegrity({ store }: HomePaths): Check {
  if (!existsSync(store)) return passed('store', `${store} will be made at first use`);
  try {
    const verdict = firstValue(store, 'PRAGMA quick_check(1)');
    return verdict === 'ok' ? passed('store', `${store} is intact`) : reportDamage(store, verdict);
  } catch (error) {
    if (isDamage(error)) return reportDamage(store, messageOf(error));
    return failed('store', {
      detail: `Cannot read ${store} (${messageOf(error)}).`,
      fix: 'Close any other program that has it open, and make sure that the file is yours and the disk has room.',
    });
  }
}

function checkSetAside({ store }: HomePaths): Check[] {
  return damagedStores(store).map((file) => {
    const fix = `Once you no longer need that file, run \`rm ${shellWord(file)}\`.`;
    return warned('store', { detail: damageReport(file), fix });
  });
}

export function checkSqlite(): Check {
  try {
    return passed('sqlite', `SQLite ${firstValue(':memory:', 'SELECT sqlite_version()')}`);
  } catch (error) {
    return failed('sqlite', problemOf(error, 'Install teamd again.'));
  }
}

/** Reads the store and changes nothing in it, whether or not a daemon has it open. */
export function checkStore(paths: HomePaths, isHomeUsable: boolean): Check[] {
  const sqlite = checkSqlite();
  return isHomeUsable && sqlite.status === 'ok' ? [sqlite, checkIntegrity(paths), ...checkSetAside(paths)] : [sqlite];
}
