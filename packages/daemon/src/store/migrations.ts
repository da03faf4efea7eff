import { FORMAT_1 } from './migrations/format-1.ts';
import { FORMAT_2 } from './migrations/format-2.ts';

/** The store's format is the number of these that have run. A released one is never edited: add another. */
export const migrations: readonly string[] = [FORMAT_1, FORMAT_2];
