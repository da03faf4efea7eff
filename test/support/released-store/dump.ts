import Sqlite from 'better-sqlite3';

/** The whole store as SQL. The search index's own tables are in it, so loading it needs `unsafeMode`. */
export function dumpStore(path: string): string {
  const sqlite = new Sqlite(path, { readonly: true });
  const column = (sql: string, ...values: string[]) =>
    sqlite
      .prepare(sql)
      .pluck()
      .all(...values)
      .map(String);
  const schema = column(`SELECT sql || ';' FROM sqlite_schema WHERE sql NOT NULL AND name != 'sqlite_sequence'
    AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY rowid`);
  const tables = column(`SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0
    ORDER BY name = 'sqlite_sequence', rowid`);
  const rows = tables.flatMap((table) => {
    const values = column('SELECT name FROM pragma_table_info(?)', table).map((name) => `quote("${name}")`);
    const inserts = column(
      `SELECT 'INSERT INTO ${table} VALUES (' || ${values.join(` || ',' || `)} || ');' FROM ${table}`,
    );
    return /^(sqlite_sequence|message_index_)/.test(table) ? [`DELETE FROM ${table};`, ...inserts] : inserts;
  });
  const format = sqlite.pragma('user_version', { simple: true });
  sqlite.close();
  return [...schema.map((sql) => sql.replace(/\s+/g, ' ')), ...rows, `PRAGMA user_version = ${format};`, ''].join('\n');
}
