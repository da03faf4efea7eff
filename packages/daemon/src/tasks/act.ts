// One call of task_update, and what its actions share.
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { NewSubmission } from '../store/submissions.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';

/** The page also edits what the tool does not. A `reviewer` of null is none. */
export type Update = InputOf<'task_update'> & { title?: string; reviewer?: string | null };

export interface Act {
  store: Store;
  team: Team;
  me: Member;
  task: Task;
  input: Update;
  hasGate: boolean;
  maxRejections: number;
  /** `me` acts through commands, not tools. */
  isFromShell: boolean;
  /** For `complete` in a workspace, and for `revert`. */
  submission?: NewSubmission;
}

export interface Effect {
  /** Of the task that the result is about, if that may be another. */
  taskId?: number;
  affected?: string[];
  hints?: (string | false | undefined)[];
}

export const refuse = (why: string) => new TeamdError('conflict', why);

/** The lead and the user may do what any member may. */
export function checkIs({ me, task, input }: Act, allowedId: number | null, who: string): void {
  if (directs(me) || me.id === allowedId) return;
  throw new TeamdError('forbidden', `Only its ${who} or the lead may ${input.action} ${taskName(task)}.`);
}

export function summaryOf({ input }: Act, what: string): string {
  if (input.summary?.trim()) return input.summary;
  throw new TeamdError('invalid', `${input.action} needs \`summary\`: ${what}.`);
}
