import type Sqlite from 'better-sqlite3';
import { DamagedTable, hasGarbledValue, type Row } from './damaged-table.ts';
import { standInFor } from './stand-ins.ts';

/** For each table that was damaged, what is known of the rows that were not read whole. There may be others. */
export type Losses = Map<string, Row[]>;

/** Undefined if the table was read whole. */
function copyTable(table: DamagedTable, target: Sqlite.Database, now: number): Row[] | undefined {
  const insertInto = (columns: string[]) =>
    target.prepare(`INSERT OR IGNORE INTO ${table.name} (${columns}) VALUES (${columns.map((name) => `@${name}`)})`);
  const insert = insertInto(table.columns);
  const find = target.prepare(
    `SELECT 1 FROM ${table.name} WHERE (${table.key}) = (${table.key.map((name) => `@${name}`)})`,
  );
  const isMissing = (row: Row) => !find.get(row);
  const garbled: Row[] = [];
  const take = (row: Row) => void (hasGarbledValue(row) ? garbled.push(row) : insert.run(row));

  const isReadable = table.scan('ASC', take);
  if (isReadable && garbled.length === 0) return undefined;
  if (!isReadable) table.scan('DESC', take);
  const keyOf = (row: Row) => Object.fromEntries(table.key.map((column) => [column, row[column]]));
  const lost: Row[] = [];
  const seen = new Set<string>();
  for (const trace of [...table.traces(isMissing), ...garbled.map(keyOf)]) {
    if (seen.size === seen.add(JSON.stringify(keyOf(trace))).size) continue;
    const readable = table.readableOf(trace);
    const isWhole = table.columns.every((column) => column in readable);
    const known = { ...trace, ...readable };
    const row = isWhole ? readable : standInFor(table.name, known, now);
    if (row) insertInto(table.columns.filter((column) => column in row)).run(row);
    if (!isWhole) lost.push(known);
  }
  return lost.sort((a, b) => Number(a.id) - Number(b.id) || 0);
}

/** Fills an empty store of the same format. The search index is left out, since it catches up by itself. */
export function copyRows(source: Sqlite.Database, target: Sqlite.Database, now: number): Losses {
  const losses: Losses = new Map();
  const tables = `SELECT s.name FROM sqlite_schema s JOIN pragma_table_list t USING (name)
    WHERE t.type = 'table' AND s.name NOT GLOB 'sqlite_*' ORDER BY s.rowid`;
  for (const name of target.prepare(tables).pluck().all().map(String)) {
    const lost = copyTable(new DamagedTable(name, source, target), target, now);
    if (lost) losses.set(name, lost);
  }
  // So that no id of a lost row is given out again.
  const raise = target.prepare('UPDATE sqlite_sequence SET seq = max(seq, @seq) WHERE name = @name');
  const add = target.prepare('INSERT INTO sqlite_sequence VALUES (@name, @seq)');
  new DamagedTable('sqlite_sequence', source, target).scan('ASC', (row) => raise.run(row).changes || add.run(row));
  return losses;
}
