// A look into the store for a process that is not its daemon.
import { existsSync } from 'node:fs';
import type { HomePaths } from '@teamd/shared/paths';
import Sqlite from 'better-sqlite3';
import { Crew } from './crew.ts';
import { Database } from './database.ts';

/** Returns the way to look up how many workers a host has. That gives nothing if the store cannot be read. */
export function peekAtSlots({ store }: HomePaths): (host: string) => number | undefined {
  if (!existsSync(store)) return () => 0;
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(store, { readonly: true });
    const counts = new Crew(new Database(sqlite)).countsByHost();
    return (name) => counts.find(({ host }) => host === name)?.count ?? 0;
  } catch {
    return () => undefined;
  } finally {
    sqlite?.close();
  }
}
