// Finds the landings that the person has brought onto a branch by hand: by a merge, a rebase, a cherry-pick or a squash.
import { changedFiles, type Repository } from '../../git/repository.ts';
import type { Landing } from '../../store/landings.ts';
import { makesSameChange } from './likeness.ts';
import { subjectOf, trailersOf } from './messages.ts';

const MOST_COMMITS = 2_000;

interface Result {
  before: string;
  after: string;
}

interface Logged {
  id: string;
  authoredAt: string;
  message: string;
  /** The mode and the contents of each changed path. */
  results: Map<string, Result>;
}

async function logOf({ git }: Pick<Repository, 'git'>, flags: string[], revisions: string[]): Promise<Logged[]> {
  const args = [
    'log',
    '--stdin',
    '-z',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--no-notes',
    '--format=%x1e%H%n%at%n%B',
    ...flags,
  ];
  const output = await git.run(args, { input: `${revisions.join('\n')}\n` });
  return output
    .split('\x1e')
    .slice(1)
    .map((entry) => {
      const [head = '', ...fields] = entry.split('\0');
      const [id = '', authoredAt = '', ...message] = head.split('\n');
      const results = new Map<string, Result>();
      for (let at = 0; at + 1 < fields.length; at += 2) {
        const [oldMode, mode, oldId, newId] = fields[at]?.match(/\w+/g) ?? [];
        results.set(fields[at + 1] ?? '', { before: `${oldMode} ${oldId}`, after: `${mode} ${newId}` });
      }
      return { id, authoredAt, message: message.join('\n'), results };
    });
}

/** Other teams have a t1 too, so the subject and a file must match as well. */
function isToldOf(own: Logged, other: Logged): boolean {
  const lines = new Set(other.message.split('\n').map((line) => line.trim()));
  const trailers = trailersOf(own.message);
  const sharesFile = own.results.size === 0 || [...own.results.keys()].some((path) => other.results.has(path));
  return (
    trailers.length > 0 &&
    trailers.every((line) => lines.has(line)) &&
    other.message.includes(subjectOf(own.message)) &&
    sharesFile
  );
}

/** A rebase, a cherry-pick and an amend keep the time, and git's own message for a squash names the commit. */
const stemsFrom = (own: Logged, other: Logged) => own.authoredAt === other.authoredAt || other.message.includes(own.id);

/** A squash may wrap the lines anew. */
function quotesWhole(own: Logged, other: Logged): boolean {
  const unwrapped = (text: string) => text.replace(/\s+/g, ' ').trim();
  const quoted = unwrapped(other.message);
  return own.message.split('\n').every((line) => quoted.includes(unwrapped(line)));
}

/**
 * Those that a squash quotes without naming them, as a server's does. Another run of the same plan may have written the
 * very same messages, so the squash must also hold their work.
 */
async function findQuoted({ git }: Pick<Repository, 'git'>, own: Logged[], theirs: Logged[]): Promise<Set<Logged>> {
  const found = new Set<Logged>();
  for (const other of theirs) {
    const quoted = own.filter((commit) => isToldOf(commit, other) && quotesWhole(commit, other));
    if (quoted.every((commit) => stemsFrom(commit, other))) continue;
    const ids = quoted.map(({ id }) => id);
    if (await makesSameChange(git, ids, other.id)) for (const commit of quoted) found.add(commit);
  }
  return found;
}

/** For a squash with a message of the person's own: it does to each of these paths exactly what they do together. */
function isSquashOf(together: Map<string, Result>, { results }: Logged): boolean {
  const all = [...together];
  const isAlike = ([path, { before, after }]: [string, Result]) =>
    results.get(path)?.after === (before === after ? undefined : after);
  return all.some(([, { before, after }]) => before !== after) && all.every(isAlike);
}

/**
 * Of the commits since `base`, up to `tip`. `formerTips` are where the branch has been meanwhile: a merge that was
 * amended counts, and one that was undone does not. With `isStrict`, a squash that only resembles the work does not count.
 */
export async function findMerged<Of extends Pick<Landing, 'commitId'>>(
  repository: Pick<Repository, 'git'>,
  landings: Of[],
  { base, tip, formerTips = [], isStrict }: { base: string; tip: string; formerTips?: string[]; isStrict?: boolean },
): Promise<Of[]> {
  if (landings.length === 0 || base === tip) return [];
  const since = (tips: string[]) => logOf(repository, [`--max-count=${MOST_COMMITS}`], [...tips, `^${base}`]);
  const theirs = await since([tip]);
  if (formerTips.length > 0) {
    const differing = new Set(await changedFiles(repository.git, base, tip));
    theirs.push(
      ...(await since([...formerTips, `^${tip}`])).filter(({ results }) =>
        [...results.keys()].some((path) => differing.has(path)),
      ),
    );
  }
  const own = await logOf(
    repository,
    ['--no-walk=unsorted'],
    landings.map(({ commitId }) => commitId),
  );
  const quoted = isStrict ? new Set() : await findQuoted(repository, own, theirs);
  const merged = new Set<Of>();
  const soFar = new Map<string, Result>();
  for (const [index, landing] of landings.entries()) {
    const commit = own.find(({ id }) => id === landing.commitId);
    if (!commit) continue;
    const isCopy = (other: Logged) => other.id === commit.id || (isToldOf(commit, other) && stemsFrom(commit, other));
    if (quoted.has(commit) || theirs.some(isCopy)) merged.add(landing);
    for (const [path, { before, after }] of commit.results)
      soFar.set(path, { before: soFar.get(path)?.before ?? before, after });
    if (theirs.some((other) => isSquashOf(soFar, other)))
      for (const earlier of landings.slice(0, index + 1)) merged.add(earlier);
  }
  return [...merged];
}
