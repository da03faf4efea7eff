// A worker reviews a submission in a workspace that holds it, so that its own file tools show that commit.
import { ASKED } from '../store/board.ts';
import type { Store } from '../store/store.ts';
import type { Worker } from '../store/workers.ts';
import { askLeadToReview } from '../tasks/steps.ts';
import { moveTask } from '../tasks/transitions.ts';
import { dueReviews, isInWrongFolder } from '../workers/folders.ts';
import { recordFolderChange } from '../workers/lifecycle.ts';
import { moveWorker } from '../workers/transitions.ts';
import { isInTerminal } from '../workers/wait.ts';
import { commitForComparing } from './attempts.ts';
import { messagesFor } from './branch/messages.ts';
import type { Job } from './jobs.ts';
import type { Uses } from './services.ts';
import { provideWorkspace, setUpWorkspace } from './workspaces/providing.ts';
import { reset } from './workspaces/showing.ts';

export function reviewFolderJob(
  { store, repositories, supervisor }: Uses<'store' | 'repositories' | 'supervisor'>,
  worker: Worker,
): Job {
  const { id, teamId } = worker;
  const [task] = dueReviews(store, worker);
  const isStillDue = () => dueReviews(store, worker).some(({ submissionId }) => submissionId === task?.submissionId);
  /** Returns the worker, if it still waits for this. */
  const close = () =>
    store.workers.get(id)?.openGate === 'review_folder' ? moveWorker(store, id, 'close_gate') : undefined;
  return {
    key: `review ${id} ${task?.submissionId}`,
    fail(why) {
      if (!close() || !task || !isStillDue()) return;
      const handedOn = moveTask(store, task.id, 'lose_reviewer', {
        reviewerId: store.members.fixed(teamId, 'lead').id,
      });
      repositories.find(teamId)?.notify(`${worker.name} cannot be shown the work that it was to review. ${why}`);
      askLeadToReview(store, handedOn);
    },
    async run(cancelled) {
      if (!task) return { record: close };
      const home = await repositories.open(teamId);
      const { base, commitId } = store.submissions.require(task.submissionId);
      const [message = ''] = messagesFor(home, task);
      const commit = await (task.contest
        ? commitForComparing(home, task)
        : home.repository.commitFilesOf(commitId, base, message));
      await supervisor.runner(id).predecessorEnded;
      await provideWorkspace(home, worker, home.team.leadMemberId, 'review');
      const known = store.workspaces.ofWorker(id, 'review');
      if (known) {
        await home.inWorkspace(known, async (workspace) => {
          cancelled.throwIfAborted();
          await reset(home, workspace, { base: commit, start: commit });
          if (worker.access !== 'read-only') await setUpWorkspace(home, store.workspaces.at(known.path), cancelled);
        });
      }
      const record = () => {
        const waiting = close();
        if (waiting && isStillDue() && !waiting.inTurn) recordFolderChange(store, waiting, task.submissionId);
      };
      return { record };
    },
  };
}

/** A review that has to wait is asked for again. Call within a transaction. */
export function leaveReviewFolder(store: Store, worker: Worker): void {
  if (worker.inTurn || isInTerminal(worker) || store.deliveries.hasHanded(worker.id) || !isInWrongFolder(store, worker))
    return;
  giveUpReviewFolder(store, worker);
}

/** Its review, if that is still open, is asked for again. Call within a transaction. */
export function giveUpReviewFolder(store: Store, worker: Worker): void {
  const open = store.board.movesOf(worker.id, ASKED).find(({ submissionId }) => submissionId === worker.reviewId);
  if (open?.status === 'in_review') {
    for (const { messageId, owedTo } of store.deliveries.waitingAbout(worker.id, open.id))
      if (owedTo === null) store.deliveries.withdraw(worker, messageId, 'its own task coming first');
    moveTask(store, open.id, 'ask_again');
  }
  recordFolderChange(store, worker, null);
}
