import { existsSync } from 'node:fs';
import { addonProblem } from '@teamd/shared/addon';
import { messageOf } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import { damageReports, isDamage, markSuspect } from '@teamd/shared/store-damage';
import { oneLine } from '@teamd/shared/text';
import type Sqlite from 'better-sqlite3';
import { type Check, failed, passed, warned } from './check.ts';

function firstValue(Database: typeof Sqlite, file: string, sql: string): string {
  const database = new Database(file, { readonly: file !== ':memory:' });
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

function checkIntegrity(Database: typeof Sqlite, { store }: HomePaths): Check {
  if (!existsSync(store)) return passed('store', `${store} will be made at first use`);
  try {
    const verdict = firstValue(Database, store, 'PRAGMA quick_check(1)');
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
  const fix = '`sqlite3 FILE .recover` may rescue more. Then delete the file.';
  return damageReports(store).map((detail) => warned('store', { detail, fix }));
}

/** Reads the store and changes nothing in it, whether or not a daemon has it open. */
export async function checkStore(paths: HomePaths, isHomeUsable: boolean): Promise<Check[]> {
  let Database: typeof Sqlite;
  let addon: Check;
  try {
    Database = (await import('better-sqlite3')).default;
    addon = passed('sqlite', `SQLite ${firstValue(Database, ':memory:', 'SELECT sqlite_version()')}`);
  } catch (error) {
    return [failed('sqlite', addonProblem(error))];
  }
  return isHomeUsable ? [addon, checkIntegrity(Database, paths), ...checkSetAside(paths)] : [addon];
}
