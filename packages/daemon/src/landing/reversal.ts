import { TeamdError } from '@teamd/shared/errors';
import { applyChange } from '../git/apply.ts';
import type { NewSubmission } from '../store/submissions.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { followTarget } from './branch/following.ts';
import { KEPT_SUBJECTS } from './branch/messages.ts';
import type { TeamRepository } from './team-repository.ts';

/**
 * The opposite of a task's landing, as a submission. It is a change and names no place in history, so the queue can apply
 * it whether that commit has since been replayed, merged or squashed.
 */
export async function reversalOf(home: TeamRepository, task: Task): Promise<NewSubmission> {
  const { repository } = home;
  await followTarget(home);
  const landing = home.services.store.landings.ofTask(task.id);
  if (!landing) throw new Error(`${taskName(task)} has not landed.`);
  const base = landing.commitId;
  // What version 0.1.0 landed is a range with merges, which may hold other tasks' work.
  const parents = await repository.git.answer(['rev-parse', `${base}^@`]);
  if (parents?.trim() !== landing.parent) {
    const why = `${taskName(task)} was merged before teamd kept one commit for each task, so it cannot be reverted.`;
    throw new TeamdError('conflict', `${why} Create a task that undoes it.`);
  }
  const commitId = await repository.commitFilesOf(landing.parent, base, KEPT_SUBJECTS.submission);
  const now = await repository.treeOf(home.branch.tip);
  const { tree, conflicts } = await applyChange(repository, { base, commit: commitId }, now);
  if (tree === now && conflicts.length === 0) {
    const why = `The team's branch no longer has the changes of ${taskName(task)}, so there is nothing to revert.`;
    throw new TeamdError('conflict', `${why} The user or a later task has undone them.`);
  }
  return { base, commitId, files: await repository.changedFiles(base, commitId), heldBack: [], ignored: [] };
}
