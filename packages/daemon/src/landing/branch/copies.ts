// teamd's branches in the person's repository. They are copies, and whatever the person does with them is theirs.

import { messageOf } from '@teamd/shared/errors';
import { branchRef } from '../../git/git.ts';
import { lfsObjectsOf, shareLfsObjects } from '../../git/lfs.ts';
import { forModel, words } from '../../mail/wording.ts';
import { entryAt } from '../../support/files.ts';
import type { TeamRepository } from '../team-repository.ts';
import { adoptCommits } from './adopting.ts';

const sideBranch = (branch: string, commit: string) => `${branch}+${commit.slice(0, 8)}`;

/** Puts a commit and all that it needs into the person's repository. */
export async function send({ repository, project }: TeamRepository, commit: string): Promise<void> {
  await project.fetch(repository.path, commit);
  const store = lfsObjectsOf(repository.path);
  if (entryAt(store)) await shareLfsObjects(store, (await project.setup()).lfsObjects);
}

/** Resolves with false if the branch is checked out, and so stays where it is. */
async function moveCopy(home: TeamRepository, branch: string, commit: string): Promise<boolean> {
  const { repository, project } = home;
  repository.mark('ours', commit);
  await send(home, commit);
  const copy = await project.branch(branch);
  if (copy?.commit === commit) return true;
  if (copy?.checkedOutIn) return false;
  if (copy && !repository.hasMark('ours', copy.commit)) {
    if (branch === home.branch.name) await adoptCommits(home, copy.commit);
    const side = sideBranch(branch, copy.commit);
    await project.git.run(['update-ref', branchRef(side), copy.commit]);
    home.notify(`The user had moved the branch ${branch}. What it held is kept on ${side}.`);
  }
  // Unlike update-ref, this refuses a branch that is being rebased, or was checked out a moment ago.
  const result = await project.git.attempt(['branch', '--force', '--no-track', branch, commit]);
  if (result.status !== 0 && !/checked out|used by worktree|current branch/.test(result.stderr))
    throw project.git.failure(result);
  return result.status === 0;
}

/** For a copy that is only there to be looked at. Nothing waits for it, so trouble is told and not thrown. */
export async function publish(home: TeamRepository, branch: string, commit: string): Promise<void> {
  const isTeams = branch === home.branch.name;
  const trouble = await moveCopy(home, branch, commit).then(
    (hasMoved) => (hasMoved || !isTeams ? undefined : 'It is checked out, and catches up once the user has left it.'),
    messageOf,
  );
  if (trouble)
    home.remark(
      words`The branch ${branch} lacks the latest work, which ${forModel('work_merge', 'a merge')} still brings. ${trouble}`,
    );
  else if (isTeams) home.remark(null);
}

/** For work that has no other place. Resolves with the branch that holds it, which has another name if that one cannot. */
export async function publishKept(home: TeamRepository, branch: string, commit: string): Promise<string> {
  if (await moveCopy(home, branch, commit).catch(() => false)) return branch;
  const side = sideBranch(branch, commit);
  await send(home, commit);
  await home.project.git.run(['update-ref', branchRef(side), commit]);
  return side;
}

/** Leaves a branch that the person has checked out, or has committed on. */
export async function dropCopy({ repository, project }: TeamRepository, branch: string): Promise<void> {
  const commit = await project.commitOf(branchRef(branch));
  if (commit && repository.hasMark('ours', commit))
    await project.git.attempt(['branch', '--delete', '--force', branch]);
}
