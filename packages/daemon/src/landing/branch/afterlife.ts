// What has become of teamd's commits in the person's repository. It needs no team repository, and changes nothing.
import type { Leftover } from '@teamd/shared/operations/aftermath';
import { counted } from '@teamd/shared/text';
import { branchRef } from '../../git/git.ts';
import type { Project, Ref } from '../../git/project.ts';
import { findMerged } from './merged.ts';
import { KEPT_SUBJECTS, subjectOf, trailersOf } from './messages.ts';

/** A squash is looked for on so many of the person's branches, the latest first. */
const SEARCHED_BRANCHES = 6;
/** A pushed copy of teamd's branch has not been merged. */
const THEIR_BRANCHES = ['--exclude=teamd/*', '--branches', '--exclude=*/teamd/*', '--remotes'];
const TEAMDS_REF = /^refs\/(heads|remotes\/.+)\/teamd\//;
/** teamd moves a branch only with `branch` and `update-ref`, and version 0.1.0 with `reset` too. */
const MADE_A_COMMIT = /^(commit|rebase|cherry-pick|revert|merge|pull|am)\b/;

/** Of these commits and those that lead to them, the ones that none of the person's branches has. Oldest first. */
async function beyondTheirs({ git }: Project, tips: string[]): Promise<string[]> {
  const args = ['rev-list', '--reverse', '--topo-order', '--stdin', '--not', ...THEIR_BRANCHES];
  return git.lines(args, { input: `${tips.join('\n')}\n` });
}

/** Of a line of commits, those that the person has not brought onto a branch by a rebase, a cherry-pick or a squash. */
async function notCopied({ git }: Project, line: string[]): Promise<string[]> {
  const base = line[0] && (await git.answer(['rev-parse', '--quiet', '--verify', `${line[0]}^`]));
  if (!base) return line;
  const latestFirst = ['--sort=-committerdate', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes'];
  const refs = (await git.lines(['for-each-ref', `--contains=${base}`, ...latestFirst])).map((one) => one.split(' '));
  const tips = new Set(refs.flatMap(([tip = '', name = '']) => (TEAMDS_REF.test(name) ? [] : tip)));
  const commits = line.map((commitId) => ({ commitId }));
  const left = new Set(line);
  for (const tip of [...tips].slice(0, SEARCHED_BRANCHES)) {
    for (const { commitId } of await findMerged({ git }, commits, { base, tip, isStrict: true })) left.delete(commitId);
    if (left.size === 0) break;
  }
  return [...left];
}

/** Those of these commits that one of the person's branches has, or has a copy of. */
export async function mergedAmong(project: Project, commits: string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const input = `${commits.join('\n')}\n`;
  const found = await project.git.lines(['cat-file', '--batch-check=%(objectname)'], { input });
  const present = found.filter((line) => !line.includes(' '));
  const unmerged = new Set(present.length > 0 ? await notCopied(project, await beyondTheirs(project, present)) : []);
  return new Set(present.filter((commit) => !unmerged.has(commit)));
}

function isTeamds(message: string): boolean {
  const trailers = trailersOf(message);
  if (trailers.includes('Teamd-Worker: user')) return false;
  return trailers.length > 0 || Object.values<string>(KEPT_SUBJECTS).includes(subjectOf(message));
}

async function hasCommitsOfTheirs({ git }: Project, branch: string, commits: string[]): Promise<boolean> {
  // What the person had put on a branch is kept under this name, and an amended commit still has its trailers.
  const tip = commits.at(-1) ?? '';
  if (branch.endsWith(`+${tip.slice(0, 8)}`)) return true;
  const input = `${commits.join('\n')}\n`;
  const messages = await git.run(['log', '--no-walk', '--stdin', '-z', '--no-notes', '--format=%B'], { input });
  if (!messages.split('\0').slice(0, commits.length).every(isTeamds)) return true;
  const moves = await git.answer(['log', '--walk-reflogs', '--format=%H %gs', branchRef(branch), '--']);
  return (moves?.split('\n') ?? []).some((move) => {
    const [commit = '', ...words] = move.split(' ');
    return commits.includes(commit) && MADE_A_COMMIT.test(words.join(' ')) && !/: fast-forward$/i.test(move);
  });
}

/** Whether one of teamd's branches can go. */
export async function judgeBranch(
  project: Project,
  branch: string,
  { commit, checkedOutIn }: Ref,
): Promise<Pick<Leftover, 'state' | 'why'> & { isMerged: boolean }> {
  const beyond = await beyondTheirs(project, [commit]);
  const unmerged = await notCopied(project, beyond);
  const isMerged = unmerged.length === 0;
  if (checkedOutIn) return { state: 'yours', why: `it is checked out in ${checkedOutIn}`, isMerged };
  if (beyond.length > 0 && (await hasCommitsOfTheirs(project, branch, beyond)))
    return { state: 'yours', why: 'it has commits that are not as teamd made them', isMerged: false };
  return isMerged
    ? { state: 'spare', why: 'it is merged', isMerged }
    : { state: 'unmerged', why: `${counted(unmerged.length, 'commit')} that no branch of yours has`, isMerged };
}
