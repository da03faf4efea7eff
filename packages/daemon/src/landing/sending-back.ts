import { bothEnds } from '@teamd/shared/output';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, mapWords, modelText, peopleText, type Wording, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';
import { isCarried, type Task, taskName } from '../store/tasks.ts';
import { isPresent } from '../store/workers.ts';
import { endAttempt, requeueTask, withNote } from '../tasks/steps.ts';
import { tellLead } from '../tasks/summaries.ts';
import { moveTask } from '../tasks/transitions.ts';
import { labelOf } from '../tasks/wording.ts';
import { MAX_FAILURES } from './checks/gate-runs.ts';
import type { Uses } from './services.ts';

export interface Setback {
  why: Wording;
  /** That is nobody's fault, and leaves nothing that could be landed all the same. */
  isConflict?: boolean;
  /** No worker can fix it. */
  isForLead?: boolean;
}

const shortened = (why: Wording, chars: number) => mapWords(why, (text) => bothEnds(text, chars));

/** The task as it is now. Undefined if something else has become of it, or other work was handed in for it. */
export function stillAsItWas(store: Store, task: Task): Task | undefined {
  return [store.tasks.get(task.id)].find(
    (latest) => latest?.phase === task.phase && latest.submissionId === task.submissionId,
  );
}

/** No workspace holds it, so it is handed out with its files: a picked attempt to its own worker, if that is there. */
function handOutAgain({ store, verdicts }: Uses<'store' | 'verdicts'>, task: Task, { why }: Setback): void {
  const worker = store.workers.get(task.holderId);
  const assignee = worker && isPresent(worker) && worker.isIsolated ? worker : undefined;
  requeueTask(store, task, words`It could not land as it was. ${shortened(why, 2_000)}`, {
    assigneeId: assignee?.id ?? null,
  });
  const reverted = store.tasks.get(task.reverts);
  const text = joinWords(
    [
      `${taskName(task)} could not land${reverted ? `, so ${taskName(reverted)} is not reverted yet` : ''}.`,
      `It goes to ${assignee?.name ?? 'a worker with a workspace'}, to be fixed.`,
      why,
    ],
    ' ',
  );
  if (!verdicts.answer(task.id, { passed: true, text: modelText(text) }))
    postNotice(store, task.teamId, text, { wake: 'never' });
}

/** Gives a task back to its holder, from its checks or from the queue. Call within a transaction. */
export function sendBack(services: Uses<'store' | 'verdicts'>, known: Task, setback: Setback): void {
  const { store, verdicts } = services;
  const task = stillAsItWas(store, known);
  if (!task || task.holderId === null) return;
  if (isCarried(task)) return void handOutAgain(services, task, setback);
  const { teamId, holderId } = task;
  const { why, isConflict } = setback;
  const id = taskName(task);
  const worker = store.workers.get(holderId);
  if (!worker && task.submissionId !== null) {
    moveTask(store, task.id, 'cancel', { summary: bothEnds(modelText(why), 1_000) });
    const text = words`The user's commit ${labelOf(task)} on the team's branch cannot land, and is kept on a branch beside it. ${why}`;
    tellLead(store, teamId, text);
    return;
  }
  const failures = task.failures + Number(!isConflict);
  const isForLead = worker !== undefined && (setback.isForLead === true || (failures >= MAX_FAILURES && !isConflict));
  const blocked = moveTask(
    store,
    task.id,
    'block',
    {
      failures,
      escalation: isForLead ? 'lead_told' : 'none',
      ...withNote(task, shortened(why, 1_000)),
      submissionId: isConflict ? null : task.submissionId,
    },
    { why: peopleText(why), cause: isConflict ? 'conflict' : 'gate' },
  );
  if (isForLead && task.attemptOf !== null) {
    const ending = setback.isForLead
      ? `it could not be checked: ${JSON.stringify(bothEnds(modelText(why), 600))}`
      : `it failed its checks ${failures} times.`;
    endAttempt(store, blocked, ending);
    verdicts.answer(task.id, {
      passed: false,
      text: `Your attempt at ${id} has failed, and is over. End your turn.\n${modelText(why)}`,
    });
    return;
  }
  if (isForLead && task.escalation !== 'lead_told') {
    const what = setback.isForLead ? 'cannot complete' : `has failed ${failures} times in a row to complete`;
    const choices = words`Write to it, requeue or cancel the task, or land it all the same${forModel(' with task_update approve')}.`;
    tellLead(store, teamId, words`${worker.name} ${what} ${labelOf(task)}. ${choices}\n${why}`);
  }
  const next = isForLead
    ? words` The lead has been told, and will decide.${forModel(' End your turn.')}`
    : forModel(' Fix that, and complete it again.');
  const verdict = words`${id} is not complete.${next}\n${why}`;
  if (task.status !== 'in_review' && !task.isOverridden) {
    verdicts.refuse(task, holderId, verdict);
    return;
  }
  // Whoever approved it is waiting, and it is the holder who must act.
  verdicts.answer(task.id, { passed: true, text: `${id} could not land, and has gone back to its worker.` });
  postNotice(store, teamId, verdict, { to: holderId, taskId: task.id });
}
