// `teamd task requeue` also reopens a completed task, as squad's command does. The tool does not, since a lead's
// requeue may arrive just after the worker has finished. Call within a transaction.
import { shorten, shortList } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import { refuse } from './act.ts';
import { checkNotOwnReviewer, participant } from './lookup.ts';
import { withNote } from './steps.ts';
import { moveTask } from './transitions.ts';

const SUMMARY_CHARS = 1_000;
const NAMED_DEPENDENTS = 10;

export function reopenTask(store: Store, team: Team, task: Task, assignee: string | undefined): Task {
  const cannot = (why: string) => refuse(`${taskName(task)} cannot be reopened, since ${why}. Create a new task.`);
  // A task lands as one commit, once.
  if (task.submissionId !== null || store.attempts.at(task.id).length > 0) throw cannot('it was done in a workspace');
  const dependents = store.dependencies.builtOn(task.id).map(taskName);
  if (dependents.length > 0) throw cannot(`other tasks build on it: ${shortList(dependents, NAMED_DEPENDENTS)}`);
  const assigneeId = assignee === undefined ? null : participant(store, team, assignee).id;
  checkNotOwnReviewer(assigneeId, task.reviewerId);
  const why = `The user reopened it. Its summary was ${JSON.stringify(shorten(task.summary ?? '', SUMMARY_CHARS))}.`;
  return moveTask(store, task.id, 'reopen', { assigneeId, ...withNote(task, why) }, { by: 'user', why });
}
