// Each change of a task's status, with the mail that goes with it. Call within a transaction.
import { shorten } from '@teamd/shared/text';
import { post, postNotice } from '../mail/post-office.ts';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import { recordStop } from '../workers/lifecycle.ts';
import type { BoardContext } from './context.ts';
import { tellLead } from './summaries.ts';
import { assignmentText, labelOf, reviewText, summaryLine } from './wording.ts';

const NOTES_CHARS = 6_000;

export function change(store: Store, task: Task, what: string, changes: Parameters<Store['tasks']['update']>[1]): Task {
  const stamped = { ...changes, updatedAt: store.clock.now() };
  store.tasks.update(task.id, stamped);
  const changed = { ...task, ...stamped };
  const subject = { teamId: task.teamId, memberId: changed.holderId ?? undefined };
  store.events.append('task.changed', subject, { id: taskName(task), what, status: changed.status });
  return changed;
}

/** The latest notes are the ones that are kept. */
export const withNote = (task: Task, note: string) => [task.notes, note].filter(Boolean).join('\n').slice(-NOTES_CHARS);

/** Gives a worker its part in a task. What it uses from now on is counted for that task. */
export function mailTask(store: Store, task: Task, workerId: number, text: string): void {
  const { id, name } = store.members.get(workerId) as Member;
  const sender = store.members.get(task.creatorId);
  const message = post(store, { teamId: task.teamId, sender, kind: 'task', text, taskId: task.id }, [
    { id, name, wake: 'now' },
  ]);
  store.tasks.update(task.id, { mailId: message.id, pressure: 'none' });
  const isPeers = sender !== undefined && !directs(sender);
  store.workers.update(id, { chargedTaskId: task.id, idleFailures: 0, ...(!isPeers && { peerMessages: 0 }) });
}

/** A worker in a worktree is told once that has the team's latest work. */
export function startTask(store: Store, task: Task, holderId: number, how: 'handed_out' | 'claimed'): Task {
  const phase = store.worktrees.ofWorker(holderId) ? 'preparing' : null;
  const started = change(store, task, how, { status: 'in_progress', holderId, phase, pressure: 'none', failures: 0 });
  if (directs(store.members.get(holderId) as Member) || phase) return started;
  if (how === 'handed_out') mailTask(store, started, holderId, assignmentText(store, started));
  else store.workers.update(holderId, { chargedTaskId: task.id });
  return started;
}

export function askLeadToReview(store: Store, task: Task): void {
  tellLead(store, task.teamId, reviewText(store, task), { to: task.reviewerId ?? undefined });
}

export function startReview(store: Store, task: Task): Task {
  const isByWorker = store.workers.get(task.reviewerId ?? 0) !== undefined;
  const changed = change(store, task, 'submitted', {
    status: 'in_review',
    phase: null,
    failures: 0,
    pressure: isByWorker ? 'unasked' : 'none',
  });
  if (!isByWorker) askLeadToReview(store, changed);
  return changed;
}

export function finishTask(store: Store, task: Task): Task {
  const creator = store.members.get(task.creatorId) as Member;
  const isLeads = creator.kind === 'lead' || isStandingIn(store, creator);
  const isUntold = store.workers.get(task.holderId ?? 0) || (isLeads && store.joined.get(task.holderId)) ? 1 : 0;
  const changed = change(store, task, 'completed', { status: 'completed', phase: null, isUntold });
  if (!isLeads && creator.id !== task.holderId) {
    postNotice(store, task.teamId, `Completed: ${summaryLine(store, changed)}`, { to: creator.id, taskId: task.id });
  }
  return changed;
}

/** The person reads the lead's mail in a team that has none, and need not get a summary twice. */
function isStandingIn(store: Store, creator: Member): boolean {
  return creator.kind === 'user' && store.teams.get(creator.teamId)?.leadId === null;
}

export function rejectTask(store: Store, task: Task, by: Member, reason: string): Task {
  const note = `${by.name} rejected it: ${JSON.stringify(reason)}`;
  const changed = change(store, task, 'rejected', {
    status: 'in_progress',
    notes: withNote(task, note),
    checkedCommit: null,
    pressure: 'none',
  });
  if (store.workers.get(task.holderId ?? 0) || store.joined.get(task.holderId))
    mailTask(store, changed, task.holderId as number, assignmentText(store, changed));
  else postNotice(store, task.teamId, `${labelOf(task)} is yours again. ${note}`, { to: task.holderId ?? undefined });
  return changed;
}

/** A member in a terminal cannot be stopped. It is told, unless it has not read of the task yet. */
export function recallFromMember(store: Store, task: Task, by: Member, what: string): void {
  const isOffer = task.status === 'pending';
  const member = store.joined.present(
    task.status === 'in_review' ? task.reviewerId : (task.holderId ?? task.assigneeId),
  );
  if (!member || member.id === by.id) return;
  const offer = store.deliveries.get(member.id, task.mailId ?? 0);
  if (offer) store.deliveries.withdraw(member, offer.messageId, `${taskName(task)} being ${what}`);
  if (isOffer && (!offer || offer.state === 'queued')) return;
  const notice = `${by.name} ${what} ${labelOf(task)}. Do no more on it.`;
  postNotice(store, task.teamId, notice, { to: member.id, taskId: task.id });
}

/** Takes a task from the worker whose move it is: its turn on it is stopped, and its unread mail about it withdrawn. */
export function recall({ store, supervisor }: BoardContext, task: Task, by: Member, what: string): void {
  recallFromMember(store, task, by, what);
  const worker = store.workers.get((task.status === 'in_review' ? task.reviewerId : task.holderId) ?? 0);
  if (!worker || worker.id === by.id) return;
  const notice = `${by.name} ${what} ${labelOf(task)}. Do no more on it.`;
  const isOnIt = worker.chargedTaskId === task.id;
  if (isOnIt && (worker.inTurn || store.deliveries.hasHanded(worker.id))) {
    recordStop(store, worker, {
      notice: `${worker.name} was stopped when ${taskName(task)} was ${what}.`,
      causedBy: by.id,
    });
    store.afterCommit(() => supervisor.runner(worker.id).restart());
  }
  for (const { messageId } of store.deliveries.waitingAbout(worker.id, task.id)) {
    store.deliveries.withdraw(worker, messageId, `${taskName(task)} being ${what}`);
  }
  postNotice(store, task.teamId, notice, { to: worker.id, wake: !isOnIt && worker.inTurn ? 'now' : 'never' });
}

/** What a worktree holds of an unfinished task must not land with the next one. Returns where it will be. */
export function leaveBehind(store: Store, task: Task): string | undefined {
  const worker = store.workers.get(task.holderId ?? 0);
  const worktree = store.worktrees.ofWorker(task.holderId);
  if (!worker || !worktree?.branch || task.phase === 'preparing') return undefined;
  if (worker.state !== 'running') return worktree.branch;
  const asideBranch = `${worktree.branch}+${taskName(task)}+${store.events.position()}`;
  store.workers.update(worker.id, { asideBranch });
  return asideBranch;
}

export function requeueTask(
  store: Store,
  task: Task,
  why: string,
  changes: Pick<Task, 'assigneeId' | 'declinedBy'>,
): Task {
  const holder = store.workers.get(task.holderId ?? 0);
  const branch = changes.assigneeId === task.holderId ? undefined : leaveBehind(store, task);
  const known = [
    why,
    task.summary && `Its summary was ${JSON.stringify(shorten(task.summary, 1_000))}.`,
    holder?.chargedTaskId === task.id &&
      holder.lastWords &&
      `${holder.name} last said ${JSON.stringify(holder.lastWords)}.`,
    holder &&
      (branch
        ? `What ${holder.name} changed, if anything, is kept on the branch ${branch}.`
        : 'Some of the work may be done, so look first.'),
  ];
  const notes = withNote(task, known.filter(Boolean).join(' '));
  const cleared = { holderId: null, phase: null, summary: null, checkedCommit: null, mailId: null, failures: 0 };
  return change(store, task, 'requeued', {
    ...changes,
    ...cleared,
    notes,
    status: 'pending',
    pressure: 'none',
    isOverridden: 0,
  });
}
