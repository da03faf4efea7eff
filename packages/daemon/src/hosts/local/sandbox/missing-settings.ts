// Linux protects only a path that is there. The library's placeholders would be files that git and linters stumble
// over, so a missing folder gets an empty one, which they do not see, and a missing file is looked for afterwards.
import { mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readProcess } from '@teamd/shared/process-identity';
import { SETTINGS_FOLDERS } from '../../../sandbox/places.ts';
import type { Policy } from '../../../sandbox/policy.ts';
import { entryAt } from '../../../support/files.ts';

/** An empty folder for each command that needs the placeholder, so that the last one removes it. */
const CLAIM = /^\.teamd-sandbox-(\d+)$/;

const claimsIn = (folder: string) =>
  entryAt(folder)?.isDirectory() ? readdirSync(folder).filter((name) => CLAIM.test(name)) : [];

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Another command still needs it, or the person has put something there.
  }
}

export function guardSettings({ protect }: Policy) {
  const folders = protect.filter((path) => SETTINGS_FOLDERS.includes(basename(path)));
  const claimed = folders.filter((folder) => !entryAt(folder) || claimsIn(folder).length > 0);
  for (const folder of claimed) mkdirSync(join(folder, `.teamd-sandbox-${process.pid}`), { recursive: true });
  const missing = protect.filter((path) => !entryAt(path));
  const setAside = () => {
    const made = missing.filter(entryAt);
    for (const path of made) renameSync(path, `${path}.refused-${process.pid}`);
    return made;
  };
  return {
    protect: protect.filter((path) => !missing.includes(path)),
    /** Renames the files that have come into being, so that no agent loads them. Returns their paths. */
    setAside,
    release() {
      setAside();
      for (const folder of claimed) {
        for (const claim of claimsIn(folder)) {
          const pid = Number(CLAIM.exec(claim)?.[1]);
          if (pid === process.pid || !readProcess(pid)) removeIfEmpty(join(folder, claim));
        }
        removeIfEmpty(folder);
      }
    },
  };
}
