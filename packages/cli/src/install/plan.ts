// Every file is edited in memory first, so that a fault in one leaves all of them as they were.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '@teamd/shared/digest';
import { type HomePaths, prepareHome } from '@teamd/shared/paths';
import type { Target } from './client.ts';
import { ConfigFile } from './config-file.ts';
import { type Ledger, type PriorState, readLedger, writeLedger } from './ledger.ts';

export interface Edit {
  file: ConfigFile;
  changes: string[];
  /** What the ledger is to say of the file afterwards. */
  before?: PriorState;
  backup?: string;
}

export function openTarget({ path, format, entries }: Target) {
  const file = new ConfigFile(path, format);
  return { file, wasInstalled: entries.some((entry) => entry.isInstalled(file.document)) };
}

/** Tries an uninstall in memory. An empty file, `{ }` or a last line with no line end does not come back by itself. */
function exactForm({ path, format, entries }: Target, file: ConfigFile, kept: string[]): PriorState['exact'] {
  const [text, document] = [file.originalText, format(path, file.document.text)];
  for (const entry of entries) entry.remove(document, kept);
  return text === undefined || text === document.text ? undefined : { text, digest: digest(document.text) };
}

export function planInstall(target: Target, ledger: Ledger): Edit {
  const { file, wasInstalled } = openTarget(target);
  // What an earlier install put there is not the person's, even if its record is lost.
  const found = wasInstalled ? [] : [...new Set(target.entries.flatMap((entry) => entry.survey(file.document)))];
  const before = ledger[file.path] ?? {
    existed: file.exists,
    folderExisted: existsSync(dirname(file.path)),
    kept: found,
  };
  const changes = target.entries.flatMap((entry) => entry.add(file.document));
  const kept = before.kept.filter((name) => !changes.includes(`+ ${name}`));
  const exact = wasInstalled ? before.exact : exactForm(target, file, kept);
  return { file, changes, before: { ...before, kept, exact } };
}

export function planUninstall(target: Target, ledger: Ledger): Edit {
  const { file, wasInstalled } = openTarget(target);
  const before = ledger[file.path];
  if (!wasInstalled && !before) return { file, changes: [] };
  const changes = target.entries.flatMap((entry) => entry.remove(file.document, before?.kept ?? []));
  if (before?.exact?.digest === digest(file.document.text)) file.restore(before.exact.text);
  if (before?.existed === false) file.discardIfEmpty({ withFolder: before.folderExisted === false });
  return { file, changes };
}

export function applyEdits(edits: Edit[], paths: HomePaths): void {
  const changed = edits.filter(({ file }) => file.isChanged);
  if (changed.length === 0) return;
  for (const { file } of changed) file.checkWritable();
  prepareHome(paths);
  for (const edit of changed) edit.backup = edit.file.backUp(join(paths.home, 'backups'));

  // A record is made before its file is written and dropped after, so that a run cut short can be repeated.
  const ledger = readLedger(paths);
  for (const { file, before } of edits) if (before) ledger[file.path] = before;
  writeLedger(paths, ledger);
  for (const { file } of changed) file.save();
  const undone = edits.filter(({ before }) => !before);
  for (const { file } of undone) delete ledger[file.path];
  if (undone.length > 0) writeLedger(paths, ledger);
}
