// The two sides of each conflict, as files in a workspace's `.git`.
import { join } from 'node:path';
import { indexEntry } from '../git/apply.ts';
import type { Clone } from '../git/clone.ts';
import { nulSeparated } from '../git/git.ts';
import type { OpenConflicts } from '../store/workspaces.ts';
import { move, remove } from '../support/files.ts';

export const VERSIONS = 'conflicts';

export const SIDES = {
  team: { theirs: 'the team', own: 'you', folders: { theirs: 'team', own: 'yours' } },
  user: { theirs: 'the user', own: 'the team', folders: { theirs: 'user', own: 'team' } },
};

/** Puts both versions of each file where the worker can read them. */
export async function writeVersions(clone: Clone, open: OpenConflicts | null): Promise<void> {
  if (!open) return;
  const folder = join(clone.records, VERSIONS);
  const variables = { GIT_INDEX_FILE: join(clone.records, 'versions-index') };
  await remove(folder);
  await remove(join(clone.dotGit.path, VERSIONS));
  for (const side of ['theirs', 'own'] as const) {
    const entries = open.files.flatMap(({ path, [side]: version }) => (version ? indexEntry(path, version) : []));
    if (entries.length === 0) continue;
    const name = SIDES[open.with].folders[side];
    await Promise.all([remove(variables.GIT_INDEX_FILE), remove(`${variables.GIT_INDEX_FILE}.lock`)]);
    await clone.git.run(['update-index', '--replace', '-z', '--index-info'], {
      variables,
      input: nulSeparated(entries),
    });
    await clone.git.run(['checkout-index', '--all', `--prefix=${join(folder, name)}/`], { variables });
    await move(join(folder, name), join(clone.dotGit.path, VERSIONS, name));
  }
}
