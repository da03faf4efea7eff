import { counted } from '@teamd/shared/text';
import { fileList } from '../../support/file-list.ts';
import type { Merge } from './results.ts';

/** The result of a merge or a push, as people read it in the chat. Its hint is for whoever called the tool. */
export function describeMerge({ merged, commit, branch, commits = [], conflicts, url }: Merge): string {
  const work = counted(commits.length, 'commit');
  if (conflicts) return `the work conflicts with ${branch}, which is untouched, in ${fileList(conflicts)}.`;
  if (url) return `the pull request is ${url}`;
  if (merged && commit) return `${branch} has the team's work, up to ${commit.slice(0, 8)}.`;
  return commits.length > 0 ? `nothing has changed, and ${work} could go to ${branch}.` : 'there was nothing to merge.';
}
