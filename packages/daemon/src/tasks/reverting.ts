// A revert is a task of its own, which is handed in as it is made. Call within a transaction.
import { TeamdError } from '@teamd/shared/errors';
import { shorten, shortList } from '@teamd/shared/text';
import { directs } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { isOpen, type Task, taskName } from '../store/tasks.ts';
import { type Act, type Effect, refuse } from './act.ts';
import { addOwnTask, enqueueTask } from './steps.ts';
import { moveTask } from './transitions.ts';
import { labelOf } from './wording.ts';

const TITLE_CHARS = 190;
const NAMED_DEPENDENTS = 30;

export const isToRevert = (store: Store, { id, status }: Task) =>
  status === 'completed' &&
  Boolean(store.landings.ofTask(id)) &&
  !store.tasks.revertedBy(id) &&
  !store.tasks.revertsOf(id).some(isOpen);

/** Apart, so that no commit is made for a call that is refused. */
export function checkMayRevert({ store, me, task }: Act): void {
  const id = taskName(task);
  if (!directs(me)) throw new TeamdError('forbidden', `Only the lead or the user may revert ${id}. Tell the lead why.`);
  if (task.status === 'cancelled') throw refuse(`${id} was cancelled and never landed, so there is nothing to revert.`);
  if (isOpen(task))
    throw refuse(`${id} is ${task.status}, and only a completed task can be reverted. Cancel it instead.`);
  if (!store.landings.ofTask(task.id)) {
    const why = task.submissionId === null ? 'was not done in a workspace' : 'changed no file';
    throw refuse(`${id} ${why}, so it has no commit to revert. To undo anything else that it did, create a task.`);
  }
  const done = store.tasks.revertedBy(task.id);
  if (done) throw refuse(`${id} has been reverted already, by ${taskName(done)}. To bring it back, revert that task.`);
  const open = store.tasks.revertsOf(task.id).find(isOpen);
  if (open) throw refuse(`${taskName(open)} is reverting ${id} already. Wait for it, or cancel it.`);
}

function describeDependents(task: Task, dependents: Task[]): string | undefined {
  if (dependents.length === 0) return undefined;
  const named = dependents.map((one) => `${taskName(one)} (${one.status})`);
  return `These depend on ${taskName(task)}, and stay as they are: ${shortList(named, NAMED_DEPENDENTS)}.`;
}

export const standingOn = (store: Store, task: Task) =>
  store.dependencies.builtOn(task.id).filter(({ id }) => !store.tasks.revertedBy(id));

export function revert({ store, me, task, input, submission }: Act): Effect {
  if (!submission) throw new Error(`Nothing was made to revert ${taskName(task)} with.`);
  const dependents = standingOn(store, task);
  const warning = describeDependents(task, dependents);
  const reason = input.summary?.trim();
  const body = [
    `Undo ${labelOf(task)}, and keep the work that has landed since. Its summary was ${JSON.stringify(task.summary)}.`,
    reason && `The reason: ${JSON.stringify(reason)}`,
    warning,
  ];
  const title = `Revert "${shorten(task.title, TITLE_CHARS)}"`;
  const fields = { title, creatorId: me.id, reverts: task.id, needsWorkspace: true };
  const own = addOwnTask(store, task.teamId, fields, body.filter(Boolean).join('\n'));
  const submissionId = store.submissions.insert(own.id, submission);
  const summary = [`This reverts ${taskName(task)}.`, reason].filter(Boolean).join(' ');
  moveTask(store, own.id, 'check', { holderId: me.id, summary, submissionId, startsFrom: submissionId });
  enqueueTask(store, own);
  const advice = warning && `${warning} Revert, edit or cancel those that cannot do without it.`;
  return { taskId: own.id, affected: dependents.map(taskName), hints: [advice] };
}
