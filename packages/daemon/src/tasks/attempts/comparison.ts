// What whoever picks is told. Summaries and gates' output are others' words, so they are quoted.

import { counted, shorten } from '@teamd/shared/text';
import { forModel, joinWords, type Wording, words } from '../../mail/wording.ts';
import type { Store } from '../../store/store.ts';
import { type Task, taskName } from '../../store/tasks.ts';
import { fileList } from '../../support/file-list.ts';
import { labelOf, quotedEndOfNotes } from '../wording.ts';
import { attempterOf, canBePicked, checksOf } from './standing.ts';

/** So that each part fits a notice that is not cut to a preview. */
const QUOTED_CHARS = { summary: 1_500, body: 1_500, files: 600, failure: 1_000 };
const GATES = { passed: 'passed', failed: 'failed', none: 'none is set' };

function costOf({ tokens, usd }: Task): string {
  return `${counted(tokens, 'token')}${usd === null ? '' : `, $${usd.toFixed(usd < 0.1 ? 4 : 2)}`}`;
}

function describeAttempt(store: Store, attempt: Task, isForWorker: boolean): Wording {
  const worker = store.workers.get(attempterOf(attempt));
  const submission = store.submissions.get(attempt.submissionId);
  const checks = checksOf(attempt);
  const { branch, ending } = attempt.attempt ?? {};
  const who = worker ? `${worker.name} (${worker.adapter})` : 'One more attempt';
  const lines: Wording[] = [
    `- ${who}${canBePicked(attempt) ? '' : ` cannot be picked: ${ending ?? 'it handed in no commit.'}`}`,
  ];
  if (attempt.holderId === null) return joinWords(lines, '\n');
  if (submission && checks) {
    const { files, heldBack, base, commitId } = submission;
    const changed = files.length > 0 ? ` (${shorten(fileList(files), QUOTED_CHARS.files)})` : '';
    const size = `${counted(files.length, 'file')}${changed}, +${checks.added} -${checks.removed}`;
    const [from, to] = [base.slice(0, 12), commitId.slice(0, 12)];
    lines.push(
      `Gate: ${GATES[checks.gate]}. Size: ${size}. Cost: ${costOf(attempt)}.`,
      `Summary: ${JSON.stringify(shorten(attempt.summary ?? '', QUOTED_CHARS.summary))}`,
      isForWorker ? `Diff: \`git show ${to}\`` : `Diff: \`git diff ${from} ${to}\`, on the branch ${branch}`,
    );
    if (heldBack.length > 0)
      lines.push(`Held back: ${shorten(fileList(heldBack.map(({ path }) => path)), QUOTED_CHARS.files)}`);
    if (checks.gate === 'failed')
      lines.push(words`Its checks ended: ${quotedEndOfNotes(attempt, QUOTED_CHARS.failure)}`);
  } else {
    lines.push(`Gate: not run. Cost: ${costOf(attempt)}.`);
    if (branch) lines.push(`What it changed, if anything, is kept on the branch ${branch}.`);
  }
  return joinWords(lines, '\n  ');
}

/** In parts, which go into as few messages as they fit. */
export function comparisonOf(store: Store, task: Task): Wording[] {
  const id = taskName(task);
  const attempts = store.attempts.at(task.id);
  const isForWorker = store.workers.get(task.reviewerId) !== undefined;
  const hasChoice = attempts.some(canBePicked);
  const body = store.tasks.bodyOf(task.id);
  const call = `task_update with id "${id}"`;
  const again = 'the reason in summary has them all go on, or with assignee that one alone';
  return [
    hasChoice
      ? `Pick one of the ${attempts.length} attempts at ${labelOf(task)}.`
      : `All ${attempts.length} attempts at ${labelOf(task)} have failed, so nothing has landed.`,
    body && `The task was: ${JSON.stringify(isForWorker ? body : shorten(body, QUOTED_CHARS.body))}`,
    task.rejections > 0 && words`Earlier: ${quotedEndOfNotes(task, QUOTED_CHARS.body)}`,
    ...attempts.map((attempt) => describeAttempt(store, attempt, isForWorker)),
    isForWorker &&
      forModel('Your folder holds the files that they started from. git_read with "show" and that rev also works.'),
    forModel(
      hasChoice
        ? `Then call ${call}, action "approve" and assignee set to the worker whose attempt is to land. "reject" with ${again}.`
        : `Call ${call}: "reject" with ${again}. "requeue" starts them anew, and "cancel" gives up.`,
    ),
    store.joined.get(task.reviewerId)?.leadId === null &&
      forModel(
        `From a shell: teamd task approve ${store.members.nameOf(task.reviewerId)} ${id} --assignee WORKER, or reject with --summary.`,
      ),
  ].filter((part): part is Wording => Boolean(part));
}
