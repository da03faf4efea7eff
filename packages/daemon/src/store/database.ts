import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import { isDamage, markSuspect } from '@teamd/shared/store-damage';
import Sqlite from 'better-sqlite3';
import * as z from 'zod';
import { encoded } from './columns.ts';

type Parameter = unknown;

const NUMBER = z.number();

/** A store that cannot be used now, as an error that says what to do. Any other error is returned as it is. */
export function explainStoreError(error: unknown, path: string): unknown {
  const code = codeOf(error) ?? '';
  const refuse = (cause: string, fix: string) => new TeamdError('store', `${cause} Nothing was stored. ${fix}`);
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) {
    return refuse(`The store ${path} is locked by another program.`, 'Close that program, and try again.');
  }
  if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(code)) {
    return refuse(
      `Cannot write to the store ${path}: the disk is full or not writable (${messageOf(error)}).`,
      'Free some space, and try again.',
    );
  }
  if (isDamage(error))
    return refuse(`The store ${path} is damaged.`, 'Run `teamd restart`, which carries over what can be read.');
  return error;
}

/** Prepared statements and transactions on the one connection. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #columns = new Map<string, string[]>();
  #afterCommit: (() => void)[] = [];

  constructor(sqlite: Sqlite.Database) {
    this.#sqlite = sqlite;
  }

  get<Row>(schema: z.ZodType<Row>, sql: string, ...parameters: Parameter[]): Row | undefined {
    const row = this.#explained(() =>
      this.#statement(sql)
        .raw()
        .get(...parameters),
    );
    return row === undefined ? undefined : this.#parsed(schema, this.#named(sql, row));
  }

  /** For a row that another one refers to. */
  require<Row>(schema: z.ZodType<Row>, sql: string, ...parameters: Parameter[]): Row {
    const row = this.get(schema, sql, ...parameters);
    if (row === undefined) throw new Error(`The store has no row for ${parameters} in: ${sql}`);
    return row;
  }

  all<Row>(schema: z.ZodType<Row>, sql: string, ...parameters: Parameter[]): Row[] {
    const rows = this.#explained(() =>
      this.#statement(sql)
        .raw()
        .all(...parameters),
    );
    return rows.map((row) => this.#parsed(schema, this.#named(sql, row)));
  }

  /** Reads no further than the first row that fits. Nothing can be written meanwhile. */
  some<Row>(schema: z.ZodType<Row>, sql: string, fits: (row: Row) => boolean, ...parameters: Parameter[]): boolean {
    return this.#explained(() => {
      for (const row of this.#statement(sql)
        .raw()
        .iterate(...parameters))
        if (fits(this.#parsed(schema, this.#named(sql, row)))) return true;
      return false;
    });
  }

  /** The first column of each row. */
  column<Value>(schema: z.ZodType<Value>, sql: string, ...parameters: Parameter[]): Value[] {
    return this.#explained(() =>
      this.#statement(sql)
        .pluck()
        .all(...parameters),
    ).map((value) => this.#parsed(schema, value));
  }

  /** The first column of the first row. Undefined for no row, and for NULL. */
  value<Value>(schema: z.ZodType<Value>, sql: string, ...parameters: Parameter[]): Value | undefined {
    const value = this.#explained(() =>
      this.#statement(sql)
        .pluck()
        .get(...parameters),
    );
    return value === undefined || value === null ? undefined : this.#parsed(schema, value);
  }

  count(sql: string, ...parameters: Parameter[]): number {
    return this.value(NUMBER, sql, ...parameters) ?? 0;
  }

  exists(sql: string, ...parameters: Parameter[]): boolean {
    return this.count(sql, ...parameters) > 0;
  }

  run(sql: string, ...parameters: Parameter[]): Sqlite.RunResult {
    return this.#explained(() => this.#statement(sql).run(...parameters));
  }

  /** Column names come from the code, never from a caller's input. */
  insert(table: string, row: object): number {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`;
    return Number(this.run(sql, ...Object.values(row).map(encoded)).lastInsertRowid);
  }

  update(table: string, key: object, changes: object): void {
    const equal = (row: object) => Object.keys(row).map((column) => `${column} = ?`);
    const sql = `UPDATE ${table} SET ${equal(changes)} WHERE ${equal(key).join(' AND ')}`;
    this.run(sql, ...Object.values(changes).map(encoded), ...Object.values(key));
  }

  /** Joins the transaction that is open, if one is. */
  transaction<Result>(work: () => Result): Result {
    if (this.#sqlite.inTransaction) return work();
    try {
      const result = this.#committed(work);
      for (const listener of this.#afterCommit) queueMicrotask(listener);
      return result;
    } finally {
      this.#afterCommit = [];
    }
  }

  /** Runs once the open transaction has committed, and after the code that opened it. */
  afterCommit(listener: () => void): void {
    if (this.#sqlite.inTransaction) this.#afterCommit.push(listener);
    else queueMicrotask(listener);
  }

  close(): void {
    this.#sqlite.close();
  }

  #committed<Result>(work: () => Result): Result {
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      // After some errors SQLite has rolled back by itself.
      if (this.#sqlite.inTransaction) this.run('ROLLBACK');
    }
  }

  #statement(sql: string): Sqlite.Statement {
    // SQLite plans a statement anew on each run if its limit is a bare parameter.
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql.replace(/\bLIMIT (?=[?@])/g, 'LIMIT +'));
    this.#statements.set(sql, statement);
    return statement;
  }

  /** The library would look up each column's name anew for every row, which takes longer than the query. */
  #named(sql: string, values: unknown): object {
    const columns =
      this.#columns.get(sql) ??
      this.#statement(sql)
        .columns()
        .map(({ name }) => name);
    this.#columns.set(sql, columns);
    const row: Record<string, unknown> = {};
    for (const [at, column] of columns.entries()) row[column] = (values as unknown[])[at];
    return row;
  }

  /** JSON that does not parse is damage that SQLite cannot notice. */
  #parsed<Value>(schema: z.ZodType<Value>, stored: unknown): Value {
    try {
      return schema.parse(stored);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      markSuspect(this.#sqlite.name);
      throw explainStoreError(new Sqlite.SqliteError(error.message, 'SQLITE_CORRUPT'), this.#sqlite.name);
    }
  }

  #explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (isDamage(error)) markSuspect(this.#sqlite.name);
      throw explainStoreError(error, this.#sqlite.name);
    }
  }
}
