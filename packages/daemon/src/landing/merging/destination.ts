// The branch of the person's that a merge goes onto. This is the one place that changes such a branch, or their checkout.
import { TeamdError } from '@teamd/shared/errors';
import { realPath } from '@teamd/shared/project';
import { branchRef } from '../../git/git.ts';
import { type Project, unfinishedOperation } from '../../git/project.ts';
import { fileList } from '../../support/file-list.ts';
import { prefixOf } from '../../workers/branches.ts';
import type { TeamRepository } from '../team-repository.ts';

export interface Destination {
  branch: string;
  /** None for a branch that is yet to be made. */
  commit?: string;
  /** The person is on it, so their files change with it. */
  isCheckedOut: boolean;
}

export const refuse = (why: string) => new TeamdError('conflict', `Nothing was merged. ${why}`);

async function checkName(home: TeamRepository, into: string): Promise<void> {
  const isValid =
    !/^(-|HEAD$|@$|refs\/)/.test(into) && (await home.project.git.succeeds(['check-ref-format', branchRef(into)]));
  if (!isValid)
    throw new TeamdError('invalid', `${JSON.stringify(into)} cannot be the name of a branch. Pass another \`into\`.`);
  if (`${into}/`.startsWith(prefixOf(home.branch.name)))
    throw new TeamdError('invalid', `${into} is one of the team's own branches. Pass another \`into\`.`);
}

export async function destinationOf(home: TeamRepository, into: string | undefined): Promise<Destination> {
  const { project } = home;
  const { target } = home.branch;
  if (into !== undefined) await checkName(home, into);
  const branch = into ?? target;
  if (branch === null)
    throw refuse('The team began on no branch. Pass `into`, with the branch that is to get the work.');
  const ref = await project.branch(branch);
  if (!ref && into === undefined)
    throw refuse(
      `The team began on the branch ${branch}, which is gone. Pass \`into\`, with the branch that is to get the work.`,
    );
  const current = await project.currentBranch();
  const operation = unfinishedOperation((await project.layout()).gitDir);
  if (operation && (into === undefined || current === branch))
    throw refuse(`A ${operation} is under way in ${project.path}. Finish or abort it first.`);
  if (into === undefined && current !== branch) {
    const choices = `Pass \`into\`: ${JSON.stringify(branch)} to merge there without touching the checkout, or another branch.`;
    throw refuse(
      `The team began on the branch ${branch}, and the user is now on ${current ?? 'no branch'}. ${choices}`,
    );
  }
  if (ref?.checkedOutIn && current !== branch)
    throw refuse(
      `The branch ${branch} is checked out in ${realPath(ref.checkedOutIn)}. The user must leave it there, or pass another \`into\`.`,
    );
  return { branch, commit: ref?.commit, isCheckedOut: current === branch };
}

export async function disturbedFiles(
  project: Project,
  { isCheckedOut }: Destination,
  files: string[],
): Promise<string[]> {
  const touched = new Set(files);
  return isCheckedOut ? (await project.uncommittedFiles()).filter((file) => touched.has(file)) : [];
}

export async function checkUndisturbed(project: Project, destination: Destination, files: string[]): Promise<void> {
  const disturbed = await disturbedFiles(project, destination, files);
  if (disturbed.length > 0)
    throw refuse(
      `It would disturb uncommitted changes in: ${fileList(disturbed)}. The user must commit or stash them first.`,
    );
}

/** `commit` is in the person's repository, and holds all that the branch had when `before` was read. */
export async function moveDestination(
  home: TeamRepository,
  before: Destination,
  into: string | undefined,
  commit: string,
): Promise<void> {
  const { project } = home;
  const now = await destinationOf(home, into);
  if (now.commit !== before.commit) throw refuse(`The branch ${now.branch} moved while the gate ran. Merge again.`);
  // Either refuses to drop a commit, and `fetch` a branch that is checked out.
  const command = now.isCheckedOut
    ? [
        '-c',
        `branch.${now.branch.replaceAll('=', '')}.mergeOptions=`,
        'merge',
        '--ff-only',
        '--no-squash',
        '--no-overwrite-ignore',
        '--quiet',
        commit,
      ]
    : [
        '-c',
        'protocol.file.allow=always',
        'fetch',
        '--quiet',
        '--no-tags',
        '--no-write-fetch-head',
        '--no-recurse-submodules',
        '.',
        `${commit}:${branchRef(now.branch)}`,
      ];
  const result = await project.git.attempt(command);
  if (result.status !== 0) throw refuse(project.git.failure(result).message);
  if ((await project.branch(now.branch))?.commit !== commit)
    throw new TeamdError(
      'conflict',
      `The user changed branches during the merge, so it did not reach ${now.branch}. Look at \`git reflog\`, and merge again.`,
    );
}
