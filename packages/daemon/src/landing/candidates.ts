// A task's submission on top of other work, and what comes of checking that.

import { digest } from '@teamd/shared/digest';
import { messageOf } from '@teamd/shared/errors';
import { applyChange } from '../git/apply.ts';
import { forModel, joinWords, type Wording, words } from '../mail/wording.ts';
import type { Submission } from '../store/submissions.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { gatesOf } from '../workers/gates.ts';
import { isInTerminal } from '../workers/wait.ts';
import { messagesFor } from './branch/messages.ts';
import { checkCommit, type Outcome } from './checks/check.ts';
import { isPassing } from './jobs.ts';
import { type Setback, sendBack } from './sending-back.ts';
import type { TeamRepository } from './team-repository.ts';
import { describeConflicts } from './workspaces/conflicts.ts';
import { catchUp } from './workspaces/showing.ts';
import { describeLeftOut } from './workspaces/submitting.ts';

export interface Candidate {
  task: Task;
  submission: Submission;
  parent: string;
  /** It is `parent` if the submission changes nothing, or conflicts. */
  commit: string;
  tree: string;
  messages: string[];
  hasConflict: boolean;
}

/** A pass counts only on top of the same files, and under the same gates. */
export async function groundOf(home: TeamRepository, parent: string): Promise<string> {
  const { worktree_setup, task_completed } = gatesOf(home.services, home.team);
  const ground = [await home.repository.treeOf(parent), worktree_setup, task_completed];
  return digest(JSON.stringify(ground));
}

export async function candidateOf(home: TeamRepository, task: Task, parent: string): Promise<Candidate> {
  const { repository } = home;
  const submission = home.services.store.submissions.require(task.submissionId);
  const before = await repository.treeOf(parent);
  const { tree, conflicts } = await applyChange(
    repository,
    { base: submission.base, commit: submission.commitId },
    before,
  );
  const messages =
    submission.message && submission.passedOn === (await groundOf(home, parent))
      ? [submission.message]
      : messagesFor(home, task);
  const hasConflict = conflicts.length > 0;
  const commit =
    hasConflict || tree === before
      ? parent
      : await repository.commit({ tree, parents: [parent], message: messages[0] ?? '' });
  return { task, submission, parent, commit, tree, messages, hasConflict };
}

/** For what went wrong in teamd or git, and so is no fault of the work. */
function asOutcome(error: unknown, cancelled: AbortSignal): Outcome {
  if (cancelled.aborted || isPassing(error)) throw error;
  return { failure: `It could not be checked. ${messageOf(error)}`, isForLead: true };
}

export async function checkCandidate(
  home: TeamRepository,
  candidate: Candidate,
  ahead: string[],
  cancelled: AbortSignal,
): Promise<Outcome> {
  const { task, submission, parent, commit, messages } = candidate;
  if (task.isOverridden || submission.passedOn === (await groundOf(home, parent))) return {};
  const worker = home.services.store.workers.get(task.holderId);
  const change = commit === parent ? undefined : { parent, messages };
  const outcome = checkCommit(home, { commit, change, task, worker, ahead, what: taskName(task) }, cancelled);
  return outcome.catch((error: unknown) => asOutcome(error, cancelled));
}

/** Lays the conflict open in the holder's workspace. */
async function describeConflict(home: TeamRepository, task: Task): Promise<Wording> {
  const known = home.services.store.workspaces.ofWorker(task.holderId);
  if (known?.taskId !== task.id) return "It conflicts with the team's branch.";
  const caughtUp = await home.inWorkspace(known, async (workspace) => {
    if (isInTerminal(home.services.store.workers.get(task.holderId))) return undefined;
    return workspace.taskId === task.id ? catchUp(home, workspace) : workspace;
  });
  if (!caughtUp)
    return words`It conflicts with the team's branch.${forModel(' The user was in your workspace, so that is unchanged. Completing it again lays the conflict open there.')}`;
  const { conflicts } = caughtUp;
  const where = words`It conflicts with the team's branch${forModel('. Your workspace now holds your work on top of that')}`;
  return conflicts ? words`${where}:\n${describeConflicts(conflicts)}` : words`${where}.`;
}

/** For a candidate on the tip of the team's branch, which conflicts or has failed. Returns what records that. */
export async function rejection(
  home: TeamRepository,
  candidate: Candidate,
  outcome: Outcome,
  cancelled: AbortSignal,
): Promise<() => void> {
  const { services, teamId } = home;
  const { task, submission, hasConflict } = candidate;
  const latest = services.store.tasks.get(services.store.landings.latest(teamId)?.taskId ?? null);
  const doubt =
    latest?.isOverridden && `${taskName(latest)} landed although its gate failed, so the fault may lie there.`;
  const setback: Setback = hasConflict
    ? await describeConflict(home, task).then(
        (why) => ({ why, isConflict: true }),
        (error: unknown) => ({
          why: `It conflicts with the team's branch. ${asOutcome(error, cancelled).failure}`,
          isConflict: true,
          isForLead: true,
        }),
      )
    : {
        why: joinWords([outcome.failure, doubt, describeLeftOut(submission)], '\n'),
        isForLead: outcome.isForLead,
      };
  return () => sendBack(services, task, setback);
}
