// Tells what `worktree_setup` has done to a clone, so that none of it can pass for anyone's work.
import type { Clone } from '../git/clone.ts';
import { notePlaced, placedIn, stampsOf } from './placed.ts';

interface TrackedChanges {
  clone: Clone;
  /** Of a submodule's files. */
  prefix: string;
  paths: string[];
}

/** The tracked files that are not as in the commit, in the clone and in each submodule. */
export async function trackedChanges(clone: Clone, commit: string, prefix = ''): Promise<TrackedChanges[]> {
  const { edited, deleted } = await clone.changesSince(commit);
  const found = [{ clone, prefix, paths: [...edited, ...deleted.keys()] }];
  for (const { path, clone: inner } of await clone.submodules())
    if (inner.shown && inner.exists) found.push(...(await trackedChanges(inner, inner.shown, `${prefix}${path}/`)));
  return found.filter(({ paths }) => paths.length > 0);
}

export const pathsOf = (changes: TrackedChanges[]) =>
  changes.flatMap(({ prefix, paths }) => paths.map((path) => `${prefix}${path}`));

/** Undoes what a set-up changed in tracked files, and notes what it made. After a crash, that is still to do. */
export async function finishSetUp(clone: Clone, commit: string): Promise<void> {
  const { copied, before } = placedIn(clone);
  if (!before || !clone.exists) return;
  const earlier = new Set(before);
  for (const { clone: owner, prefix, paths } of await trackedChanges(clone, commit))
    await owner.restore(paths.filter((path) => !earlier.has(`${prefix}${path}`)));
  const made = (await clone.untracked()).filter((path) => !earlier.has(path) && !copied.has(path));
  await notePlaced(clone, { copied, made: await stampsOf(clone.path, made) });
}

export async function beginSetUp(clone: Clone, commit: string): Promise<void> {
  await finishSetUp(clone, commit);
  const placed = placedIn(clone);
  const changed = pathsOf(await trackedChanges(clone, commit));
  const others = (await clone.untracked()).filter((path) => !placed.made.has(path));
  await notePlaced(clone, { ...placed, before: [...changed, ...others] });
}
