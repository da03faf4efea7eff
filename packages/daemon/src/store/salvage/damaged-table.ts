import { isDamage } from '@teamd/shared/store-damage';
import type Sqlite from 'better-sqlite3';

export type Row = Record<string, unknown>;

const JSON_COLUMN = /^(data|result|env|tools|budget|awaits|pauses|hosts|files|declinedBy|gates)$/;

/** What being in one of these partial indexes says of a row. */
const IMPLIED: Record<string, Row> = {
  active_teams: { status: 'active' },
  current_members: { isCurrent: 1 },
  owed: { isOwed: 1, owedTo: 0 },
};

/** SQLite does not notice damage within a value, as when the last page of a long row is zeroed. */
function isGarbled(column: string, value: unknown): boolean {
  if (typeof value !== 'string') return false;
  try {
    if (JSON_COLUMN.test(column)) JSON.parse(value);
    return value.endsWith('\0');
  } catch {
    return true;
  }
}

export const hasGarbledValue = (row: Row) => Object.entries(row).some(([column, value]) => isGarbled(column, value));

/** One table of a damaged store. `intact` has the same format, and says how the table is made. */
export class DamagedTable {
  readonly columns: string[];
  /** The columns that tell its rows apart. */
  readonly key: string[];
  readonly #indexes: { name: string; columns: string[]; where: string }[];

  constructor(
    readonly name: string,
    private readonly sqlite: Sqlite.Database,
    intact: Sqlite.Database,
  ) {
    const names = (sql: string, of = name) => intact.prepare(sql).pluck().all(of).map(String);
    const primary = names('SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk');
    const indexes = names('SELECT name FROM pragma_index_list(?)');
    const hasRowid = names('SELECT name FROM pragma_table_list(?) WHERE NOT wr').length > 0;
    const hasOwnId =
      primary.length === 1 && names(`SELECT name FROM pragma_index_list(?) WHERE origin = 'pk'`).length === 0;
    this.key = hasRowid && !hasOwnId ? ['rowid'] : primary;
    this.columns = [...new Set([...this.key, ...names('SELECT name FROM pragma_table_info(?)')])];
    this.#indexes = indexes.flatMap((index) =>
      names(`SELECT ifnull(sql, '') FROM sqlite_schema WHERE name = ?`, index).map((sql) => ({
        name: index,
        columns: names('SELECT name FROM pragma_index_info(?)', index),
        where: /\bWHERE\b.*/s.exec(sql)?.[0] ?? '',
      })),
    );
  }

  /** Reads from one end up to the first damage. Returns whether it met none. */
  scan(order: 'ASC' | 'DESC', take: (row: Row) => void): boolean {
    const keys = this.key.map((column) => `${column} ${order}`);
    return this.#read(`SELECT ${this.columns} FROM ${this.name} NOT INDEXED ORDER BY ${keys}`, take);
  }

  /** What the indexes hold of each row that `isMissing`. They lie on other pages than the rows do. */
  traces(isMissing: (key: Row) => boolean): Row[] {
    const found = new Map<string, Row>();
    for (const { name, columns, where } of this.#indexes) {
      const take = (row: Row) => {
        const id = JSON.stringify(this.key.map((column) => row[column]));
        if (isMissing(row)) found.set(id, { ...found.get(id), ...row, ...IMPLIED[name] });
      };
      const select = `SELECT ${[...new Set([...this.key, ...columns])]} FROM ${this.name} INDEXED BY ${name} ${where}`;
      if (!this.#read(select, take)) this.#read(`${select} ORDER BY ${columns.map((one) => `${one} DESC`)}`, take);
    }
    return [...found.values()];
  }

  /** As many of a row's columns as can be read. */
  readableOf(key: Row): Row {
    const where = this.key.map((column) => `${column} = @${column}`).join(' AND ');
    const row: Row = {};
    for (const column of this.columns) {
      const sql = `SELECT ${column} FROM ${this.name} NOT INDEXED WHERE ${where}`;
      // The columns after a damaged one are out of reach too.
      if (!this.#read(sql, (part) => Object.assign(row, part), key)) break;
      if (!isGarbled(column, row[column])) continue;
      delete row[column];
      break;
    }
    return row;
  }

  #read(sql: string, take: (row: Row) => void, values: Row = {}): boolean {
    try {
      for (const row of this.sqlite.prepare<[Row], Row>(sql).iterate(values)) take(row);
      return true;
    } catch (error) {
      if (isDamage(error)) return false;
      throw error;
    }
  }
}
