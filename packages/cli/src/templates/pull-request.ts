// `teamd up --pull-request`.
import { TeamdError } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted, oneLine } from '@teamd/shared/text';
import type { Ask } from '../daemon-client.ts';
import { print } from '../output.ts';

export type PullRequestPlan = OutputOf<'pull_request_plan'>;

/** Before anything is started, so that what would stop the push shows now. */
export async function planPullRequest(ask: Ask, { exists, template }: OutputOf<'template_plan'>) {
  if (!exists && !template.members.some(({ isolation }) => isolation)) {
    const fix = 'Use a template whose workers have one, such as `build`.';
    throw new TeamdError(
      'invalid',
      `No worker of "${template.name}" has a workspace, so nothing could be pushed. ${fix}`,
    );
  }
  return ask('pull_request_plan', {});
}

export function describePullRequest({ repository, base, own_commits }: PullRequestPlan): void {
  print(`When the work is over, it is pushed as a draft pull request into ${base} of ${repository}.`);
  if (own_commits.length > 0)
    print(`With it: ${counted(own_commits.length, 'commit')} of yours that ${base} lacks there.`);
  for (const { commit, subject } of own_commits) print(`  ${commit.slice(0, 8)} ${oneLine(subject, 100)}`);
}
