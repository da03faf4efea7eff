// What teamd says about tasks. Titles and summaries are agents' words, so they are quoted.

import { oneLine } from '@teamd/shared/text';
import { forModel, joinWords, mapWords, type Wording, words } from '../mail/wording.ts';
import type { Outcome } from '../store/dependencies.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { fileList } from '../support/file-list.ts';

const WORKER_ENDING =
  'Put all that matters in that summary, and then end your turn with "Done." If you need a decision first, end your turn with the question as your final text.';
/** teamd does not see the final text of a member in a terminal. */
const MEMBER_ENDING =
  'Only that summary is passed on, not your final text. If you need a decision, ask with send_message.';

const ATTEMPT_ENDING =
  'Other workers make their own attempts at this task, and one is picked by its summary and its diff. Work alone and ask no questions: decide, and say in the summary what you assumed. Then end your turn with "Done."';

export const labelOf = (task: Pick<Task, 'number' | 'title'>) =>
  `${taskName(task)} ${JSON.stringify(oneLine(task.title, 100))}`;

/** The setting at which a paused task waits. */
export const limitOf = ({ status }: Task) => (status === 'pending' ? 'max_worker_tasks' : 'max_rejections');

export function summaryLine(store: Store, task: Outcome): string {
  const by = store.members.nameOf(task.holderId);
  const override = task.isOverridden ? ', landed although its gate failed' : '';
  const submission = store.submissions.get(task.submissionId);
  const empty = submission?.files.length === 0 ? ', with no file changed' : '';
  const heldBack = submission?.heldBack.length
    ? `, without the held-back ${fileList(submission.heldBack.map(({ path }) => path))}`
    : '';
  const revert = store.tasks.revertedBy(task.id);
  const reverted = revert ? `, since reverted by ${taskName(revert)}` : '';
  return `${labelOf(task)} by ${by}${override}${empty}${heldBack}${reverted}: ${JSON.stringify(task.summary)}`;
}

export const notesOf = ({ notes, shownNotes }: Task) => forModel(notes ?? '', shownNotes ?? notes ?? '');

export const quotedEndOfNotes = (task: Task, chars: number) =>
  mapWords(notesOf(task), (notes) => JSON.stringify(notes.slice(-chars)));

export function assignmentText(store: Store, task: Task): Wording {
  const id = taskName(task);
  const files = store.tasks.filesOf(task.id);
  const isForWorker = store.workers.get(task.holderId) !== undefined;
  const ending = task.attemptOf !== null ? ATTEMPT_ENDING : isForWorker ? WORKER_ENDING : MEMBER_ENDING;
  const needed = store.dependencies.completedOf(task.id);
  const isLandedElsewhere =
    !store.workspaces.ofWorker(task.holderId) && needed.some(({ id }) => store.landings.ofTask(id)?.isMerged === false);
  return joinWords(
    [
      `Task ${id}: ${task.title}`,
      store.tasks.bodyOf(task.id),
      files.length > 0 && `Files: ${fileList(files)}`,
      needed.length > 0 && `It builds on:\n${needed.map((one) => `- ${summaryLine(store, one)}`).join('\n')}`,
      isLandedElsewhere &&
        forModel(`That work is on the branch ${store.teamBranches.get(task.teamId)?.name}, not in your folder.`),
      task.notes && words`From earlier tries:\n${notesOf(task)}`,
      task.status === 'pending' && forModel(`Before you begin, call task_update with id "${id}" and action "claim".`),
      forModel(`When it is done, call task_update with id "${id}", action "complete" and a summary. ${ending}`),
    ],
    '\n\n',
  );
}

function whereToLook(store: Store, task: Task): Wording | undefined {
  const submission = store.submissions.get(task.submissionId);
  if (!submission) return undefined;
  const { base, commitId, files } = submission;
  const changed = files.length > 0 ? ` It changes ${fileList(files)}.` : '';
  const where = store.workers.get(task.reviewerId)
    ? 'Your folder now holds that work, as the commit HEAD.'
    : `That work is not in your folder. \`git diff ${base.slice(0, 12)} ${commitId.slice(0, 12)}\` shows it.`;
  return forModel(where + changed, changed.trim());
}

export function reviewText(store: Store, task: Task): Wording {
  const body = store.tasks.bodyOf(task.id);
  const reviewer = store.joined.get(task.reviewerId);
  return joinWords(
    [
      `Review ${summaryLine(store, task)}`,
      body && `The task was: ${JSON.stringify(body)}`,
      whereToLook(store, task),
      forModel(
        `Then call task_update with id "${taskName(task)}" and action "approve", or "reject" with the reason in summary.`,
      ),
      reviewer?.leadId === null &&
        forModel(`From a shell: teamd task approve ${reviewer.name} ${taskName(task)}, or reject with --summary.`),
    ],
    '\n',
  );
}
