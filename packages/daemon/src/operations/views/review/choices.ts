// What the person may do with a task, and the marks that bind a decision to what the page showed.

import { digest } from '@teamd/shared/digest';
import type { Choices, Work } from '@teamd/shared/operations/review';
import type { Store } from '../../../store/store.ts';
import { isOpen, type Task, taskName } from '../../../store/tasks.ts';
import type { Team } from '../../../store/teams.ts';
import { isOverride, isToApprove, isToReject, takesReviewer } from '../../../tasks/actions.ts';
import { isToRevert } from '../../../tasks/reverting.ts';
import { stageOf } from '../../../tasks/transitions.ts';

const RECENT_MOVES = 200;
const IGNORED_SHOWN = 200;

/** A shared folder has no submissions, so the event of its last hand-in stands for one. */
function workMark(store: Store, task: Task): string {
  if (task.submissionId !== null && !task.contest) return `submission ${task.submissionId}`;
  if (task.contest) return `attempts ${store.attempts.at(task.id).map(({ submissionId }) => submissionId)}`;
  if (task.attemptOf !== null) return `attempt ${task.id}`;
  const moves = store.pages.ofTask(task.teamId, 'task.changed', taskName(task), RECENT_MOVES);
  return `edits ${moves.findLast(({ data }) => data.what === 'checking' || data.what === 'submitted')?.seq ?? 0}`;
}

export function workOf(store: Store, task: Task): Work {
  const submission = task.contest ? undefined : store.submissions.get(task.submissionId);
  return {
    mark: workMark(store, task),
    handed_in: task.summary !== null,
    submission: submission?.id,
    held_back: submission?.heldBack ?? [],
    ignored: submission?.ignored.slice(0, IGNORED_SHOWN) ?? [],
    ignored_count: submission?.ignored.length ?? 0,
  };
}

/** The stage is part of it, or an approval of work in review could override a gate that has failed since. */
export const seenMark = (store: Store, task: Task) => `${stageOf(task)}, ${workMark(store, task)}`;

export function textMark(store: Store, { id, title, reviewerId }: Task): string {
  const fields = [title, store.tasks.bodyOf(id), store.dependencies.namesOf(id), reviewerId];
  return digest(JSON.stringify(fields));
}

function commentsOf(store: Store, task: Task): Choices['comments'] {
  if (task.status === 'completed') return 'follow_up';
  if (isToReject(task)) return 'reject';
  const actor = store.members.get(task.actorId);
  return actor && actor.kind !== 'user' ? 'message' : undefined;
}

export function choicesOf(store: Store, team: Team, task: Task): Choices {
  if (team.status !== 'active') return { actions: [] };
  const isChangeable = isOpen(task) && task.phase !== 'publishing';
  const possible = {
    edit: isChangeable,
    choose_reviewer: takesReviewer(task),
    assign: isChangeable,
    requeue: isChangeable && (task.status !== 'pending' || task.declinedBy.length > 0),
    cancel: isChangeable,
    revert: isToRevert(store, task),
  };
  const mayApprove = !task.contest && isToApprove(store, task);
  return {
    approve: mayApprove ? (isOverride(task) ? 'over_gate' : 'as_reviewer') : undefined,
    comments: commentsOf(store, task),
    actions: (Object.keys(possible) as Choices['actions']).filter((action) => possible[action]),
  };
}
