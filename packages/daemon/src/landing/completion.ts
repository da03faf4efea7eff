// Checks a completed task that does not go straight into the landing queue.
import { messageOf } from '@teamd/shared/errors';
import type { Task } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Workspace } from '../store/workspaces.ts';
import { enqueueTask, finishTask, startReview } from '../tasks/steps.ts';
import { moveTask } from '../tasks/transitions.ts';
import { checkAttempt } from './attempts.ts';
import { publish, send } from './branch/copies.ts';
import { candidateOf, checkCandidate, groundOf, rejection } from './candidates.ts';
import { type GateServices, runGate } from './checks/gate-runs.ts';
import type { Job, JobResult } from './jobs.ts';
import { sendBack, stillAsItWas } from './sending-back.ts';
import type { Uses } from './services.ts';
import { takeSubmission } from './workspaces/submitting.ts';

export function completionJob(services: GateServices & Uses<'repositories' | 'verdicts'>, team: Team, task: Task): Job {
  const { store, repositories, verdicts } = services;
  const unlessChanged = (record: (latest: Task) => void): JobResult => ({
    record() {
      const latest = stillAsItWas(store, task);
      if (latest) record(latest);
    },
  });
  const pass = (latest: Task) => {
    if (latest.reviewerId === null) finishTask(store, latest);
    else startReview(store, latest, {});
    verdicts.answer(task.id, { passed: true, text: '' });
  };

  const inSharedFolder = async (cancelled: AbortSignal): Promise<JobResult> => {
    const why = await runGate(
      services,
      'task_completed',
      { team, task, worker: store.workers.get(task.holderId) },
      cancelled,
    );
    return unlessChanged(why ? (latest) => sendBack(services, latest, { why }) : pass);
  };

  /** No reviewer's time is spent on work that fails. */
  const beforeReview = async (cancelled: AbortSignal): Promise<JobResult> => {
    const home = await repositories.open(team.id);
    if (task.attemptOf !== null) return checkAttempt(home, task, cancelled);
    const candidate = await candidateOf(home, task, home.branch.tip);
    const passedOn = await groundOf(home, candidate.parent);
    const outcome = candidate.hasConflict ? undefined : await checkCandidate(home, candidate, [], cancelled);
    if (!outcome || outcome.failure) return { record: await rejection(home, candidate, outcome ?? {}, cancelled) };
    const { submission, messages } = candidate;
    // A reviewer who is no worker reads it in the person's repository.
    const branch = store.workspaces.ofWorker(task.holderId)?.branch;
    await (branch ? publish(home, branch, submission.commitId) : send(home, submission.commitId));
    return unlessChanged((latest) => {
      store.submissions.notePass(submission.id, passedOn, outcome.message ?? messages[0] ?? '');
      pass(latest);
    });
  };

  /** It was handed in before an upgrade, when that did not fix a commit. */
  const withoutSubmission = async (known: Workspace): Promise<JobResult> => {
    const home = await repositories.open(team.id);
    try {
      const submission = await home.inWorkspace(known, (workspace) => takeSubmission(home, workspace));
      return unlessChanged((latest) => {
        moveTask(store, task.id, 'resubmit', { submissionId: store.submissions.insert(task.id, submission) });
        if (latest.phase === 'checking' && latest.reviewerId === null) enqueueTask(store, latest);
      });
    } catch (error) {
      return unlessChanged((latest) => sendBack(services, latest, { why: messageOf(error) }));
    }
  };

  return {
    key: `${task.phase} ${task.id} ${task.submissionId}`,
    fail: (why) => sendBack(services, task, { why }),
    run(cancelled) {
      if (task.submissionId !== null) return beforeReview(cancelled);
      const workspace = store.workspaces.ofWorker(task.holderId);
      return workspace ? withoutSubmission(workspace) : inSharedFolder(cancelled);
    },
  };
}
