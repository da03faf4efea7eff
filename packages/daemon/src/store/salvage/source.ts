// Opens a copy of a damaged store for reading. The store itself stays as it is, for whoever can get more out of it.
import { constants, copyFileSync, existsSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { isDamage } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import { type Layout, layoutOf, recordedLayout } from './layout.ts';

/** Where the first page holds the number of pages. With 0 there, SQLite goes by the size of the file. */
const PAGE_COUNT_OFFSET = 28;

export interface Source extends Layout {
  sqlite: Sqlite.Database;
}

/** With `writable_schema`, SQLite also reads a file that has lost its end. */
function openLeniently(path: string): Sqlite.Database {
  const sqlite = new Sqlite(path).unsafeMode();
  sqlite.pragma('writable_schema = ON');
  return sqlite;
}

function ownLayout(path: string): Layout | undefined {
  const sqlite = openLeniently(path);
  try {
    const layout = layoutOf(sqlite);
    return layout.entries.some(({ sql }) => sql?.includes('\0')) ? undefined : layout;
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    // This moves what its WAL holds into the file.
    sqlite.close();
  }
}

/** Gives the file the first page of an empty store, and enters the tables there anew. */
function restoreLayout(path: string, { entries }: Layout): void {
  const empty = new Sqlite(':memory:').exec('VACUUM');
  const page = empty.serialize();
  empty.close();
  page.writeUInt32BE(0, PAGE_COUNT_OFFSET);
  writeFileSync(path, page, { flag: 'r+' });
  // New pages go to the end, where they must not take the numbers of pages that were cut off.
  const pages = Math.ceil(statSync(path).size / page.length);
  truncateSync(path, (2 * pages + 1_000) * page.length);
  const sqlite = openLeniently(path);
  const enter = sqlite.prepare('INSERT INTO sqlite_schema VALUES (@type, @name, @tbl_name, @rootpage, @sql)');
  sqlite.transaction(() => {
    for (const entry of entries) enter.run(entry);
  })();
  sqlite.close();
}

/** Undefined if nothing says where its tables are. */
export function openSource(store: string, copy: string): Source | undefined {
  for (const part of ['', '-wal']) {
    if (existsSync(store + part)) copyFileSync(store + part, copy + part, constants.COPYFILE_FICLONE);
  }
  const own = ownLayout(copy);
  const layout = own ?? recordedLayout(store);
  if (!layout?.format) return undefined;
  if (!own) restoreLayout(copy, layout);
  return { ...layout, sqlite: openLeniently(copy) };
}
