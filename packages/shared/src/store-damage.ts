import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from './errors.ts';

export const isDamage = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');

/** A starting daemon reads through a large store only when it finds this file. */
export const suspectMarker = (store: string) => `${store}.suspect`;

/** Returns false if the marker cannot be written, as on a full disk. */
export function markSuspect(store: string): boolean {
  try {
    writeFileSync(suspectMarker(store), '', { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

export const damagedStore = (store: string, now: number) =>
  `${store}.damaged-${new Date(now).toISOString().replace(/[:.]/g, '-')}`;

/** Says what was lost with a damaged store. */
export const reportOf = (damaged: string) => `${damaged}.txt`;

/** Holds the report until the leads have it as mail. */
export const untoldMarker = (store: string) => `${store}.untold`;

/** The damaged stores that the person has not yet deleted, oldest first. */
export function damagedStores(store: string): string[] {
  const home = dirname(store);
  return (existsSync(home) ? readdirSync(home).sort() : [])
    .filter((name) => name.startsWith(`${basename(store)}.damaged-`) && name.endsWith('Z'))
    .map((name) => join(home, name));
}

export function damageReport(damaged: string): string {
  const report = reportOf(damaged);
  return existsSync(report) ? readFileSync(report, 'utf8').trim() : `A damaged store is kept as ${damaged}.`;
}
