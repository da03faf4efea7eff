// Remembers what each file held before the first install, so that uninstalling takes nothing of the person's.
import { join } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import { readTextFile } from '@teamd/shared/text-file';
import writeFileAtomic from 'write-file-atomic';

export interface PriorState {
  existed: boolean;
  folderExisted: boolean;
  kept: string[];
  /** Where removing the entries would not restore the blank space: the text, and the digest of what would be left. */
  exact?: { text: string; digest: string };
}

export type Ledger = Record<string, PriorState>;

const ledgerPath = (paths: HomePaths) => join(paths.home, 'installs.json');

/** teamd's entries can be told without it, so a lost or broken ledger counts as empty. */
export function readLedger(paths: HomePaths): Ledger {
  try {
    const records = Object.entries(JSON.parse(readTextFile(ledgerPath(paths))) as Ledger);
    return Object.fromEntries(records.filter(([, before]) => Array.isArray(before.kept)));
  } catch {
    return {};
  }
}

export function writeLedger(paths: HomePaths, ledger: Ledger): void {
  writeFileAtomic.sync(ledgerPath(paths), `${JSON.stringify(ledger, null, 2)}\n`, { mode: 0o600 });
}
