// Tells a squash of some commits, which a reviewer may have touched up, from other work on the same task.
import type { Git } from '../../git/git.ts';

/** High, since work that is wrongly taken for merged is dropped, while the opposite mistake only applies it again. */
const LEAST_SHARE = 0.8;
const BARE_PATCH = ['--format=', '--unified=0', '--no-renames', '--no-color', '--no-ext-diff', '--no-textconv'];
/** Unlike `+` and `-`, these do not also begin the lines that name a file. */
const MARKS = ['--output-indicator-new=>', '--output-indicator-old=<'];

/** What the commits add and remove in the end, without white space, which a formatter may have changed. */
async function changedLines(git: Git, commits: string[]) {
  const [added, removed] = [new Set<string>(), new Set<string>()];
  for (const commit of commits) {
    const patch = await git.lines(['show', ...BARE_PATCH, ...MARKS, commit]);
    const marked = (mark: string) =>
      patch.flatMap((line) => (line.startsWith(mark) && line.slice(1).replace(/\s/g, '')) || []);
    for (const line of marked('<')) if (!added.delete(line)) removed.add(line);
    for (const line of marked('>')) if (!removed.delete(line)) added.add(line);
  }
  return { added, removed };
}

/** `commits` are oldest first. Two rewrites of a file remove the same lines, so those count only if nothing is added. */
export async function makesSameChange(git: Git, commits: string[], squash: string): Promise<boolean> {
  const [own, theirs] = [await changedLines(git, commits), await changedLines(git, [squash])];
  const kind = own.added.size > 0 ? 'added' : 'removed';
  const shared = [...own[kind]].filter((line) => theirs[kind].has(line)).length;
  return shared > 0 && shared >= own[kind].size * LEAST_SHARE;
}
