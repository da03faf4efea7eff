// A host can come back with an older folder: from a backup, or as another machine under the same name. Read against
// the commit that it was last given, its files would undo all that has landed since. So both sides count the steps.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Clone } from '../git/clone.ts';
import { textAt } from '../support/files.ts';
import type { Folder } from './contract.ts';

/** After these, the daemon relies on which files the folder has. */
export const COUNTED: (keyof Folder)[] = ['show', 'snapshot', 'submit'];

const fileOf = ({ records }: Clone) => join(records, 'generation');

export const generationOf = (clone: Clone) => Number(textAt(fileOf(clone))) || 0;

/** On the host, before the step. It must never be behind the daemon's, not even after a power cut. */
export async function beginGeneration(clone: Clone, generation: number): Promise<void> {
  mkdirSync(clone.records, { recursive: true });
  await writeFileAtomic(fileOf(clone), String(generation));
}

/** On the daemon's machine, after the step. */
export function confirmGeneration(clone: Clone, generation: number): void {
  mkdirSync(clone.records, { recursive: true });
  writeFileSync(fileOf(clone), String(generation));
}
