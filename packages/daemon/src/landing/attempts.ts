// What attempts need from git: one base, checks on that base, and a branch each.

import { codeOf } from '@teamd/shared/errors';
import { branchRef } from '../git/git.ts';
import { joinWords } from '../mail/wording.ts';
import type { Submission } from '../store/submissions.ts';
import type { Task } from '../store/tasks.ts';
import { canBePicked, checksOf } from '../tasks/attempts/standing.ts';
import { moveTask } from '../tasks/transitions.ts';
import { gatesOf } from '../workers/gates.ts';
import { dropCopy, publishKept } from './branch/copies.ts';
import { candidateOf, checkCandidate, groundOf } from './candidates.ts';
import type { JobResult } from './jobs.ts';
import { sendBack, stillAsItWas } from './sending-back.ts';
import type { TeamRepository } from './team-repository.ts';
import { describeLeftOut } from './workspaces/submitting.ts';

const HANDED_IN = 'Your attempt is handed in. One is picked later, and you hear more only if there is more to do.';

/** The first attempt to begin fixes it for the others. */
export function baseOfAttempt(home: TeamRepository, attempt: Task): string {
  const { store } = home.services;
  const { tip } = home.branch;
  const { id, contest, status } = store.tasks.require(attempt.attemptOf ?? attempt.id);
  if (!contest || status !== 'in_progress') return tip;
  const { base = tip, begunAt = store.clock.now() } = contest;
  store.transaction(() => moveTask(store, id, 'note_attempts', { contest: { ...contest, base, begunAt } }));
  return base;
}

/** In lines. A binary file has none. */
async function sizeOf({ repository }: TeamRepository, { base, commitId }: Submission) {
  const lines = await repository.git.lines(['diff-tree', '-r', '-M', '--numstat', base, commitId]);
  const sum = (column: number) => lines.reduce((total, line) => total + (Number(line.split('\t')[column]) || 0), 0);
  return { added: sum(0), removed: sum(1) };
}

/** On its own base, so that what has landed meanwhile counts against none of them. The queue checks the pick on that. */
export async function checkAttempt(home: TeamRepository, attempt: Task, cancelled: AbortSignal): Promise<JobResult> {
  const { services } = home;
  const { store, verdicts } = services;
  const submission = store.submissions.require(attempt.submissionId);
  const candidate = await candidateOf(home, attempt, submission.base);
  const passedOn = await groundOf(home, submission.base);
  const hasGate = Boolean(gatesOf(services, home.team).task_completed);
  const { failure, isForLead, message } = await checkCandidate(home, candidate, [], cancelled);
  const gate = failure ? 'failed' : hasGate ? 'passed' : 'none';
  const checked = { submissionId: submission.id, gate, ...(await sizeOf(home, submission)) } as const;
  const name = attempt.attempt?.branch;
  cancelled.throwIfAborted();
  const branch = name && (await publishKept(home, name, submission.commitId));
  const record = () => {
    if (!stillAsItWas(store, attempt)) return;
    moveTask(store, attempt.id, 'note_attempts', { attempt: { ...attempt.attempt, branch, checked } });
    if (failure) {
      const why = joinWords([failure, describeLeftOut(submission)], '\n');
      return sendBack(services, attempt, { why, isForLead });
    }
    store.submissions.notePass(submission.id, passedOn, message ?? candidate.messages[0] ?? '');
    moveTask(store, attempt.id, 'submit');
    verdicts.answer(attempt.id, { passed: true, text: HANDED_IN });
  };
  return { record };
}

/** A commit with the files that the attempts began from. It has each of them as a parent, so a clone of it can show them. */
export async function commitForComparing(
  { services: { store }, repository }: TeamRepository,
  task: Task,
): Promise<string> {
  const { base } = store.submissions.require(task.submissionId);
  const checked = store.attempts.at(task.id).filter(checksOf);
  const commits = checked.map(({ submissionId }) => store.submissions.require(submissionId).commitId);
  const parents = [...new Set([base, ...commits])];
  return repository.commit({
    tree: await repository.treeOf(base),
    parents,
    message: 'The files that the attempts began from',
  });
}

/** The branch of an attempt that has landed as it was would pass for unmerged work. Nothing waits for this. */
export async function dropBranchOfPick(home: TeamRepository, task: Task): Promise<void> {
  const attempts = home.services.store.attempts.at(task.id).filter(canBePicked);
  const branch = attempts.find(({ submissionId }) => submissionId === task.submissionId)?.attempt?.branch;
  if (!branch) return;
  const { commitId } = home.services.store.submissions.require(task.submissionId);
  const drop = async () => (await home.project.commitOf(branchRef(branch))) === commitId && dropCopy(home, branch);
  await drop().catch((error: unknown) => {
    if (codeOf(error) === 'store') throw error;
  });
}
