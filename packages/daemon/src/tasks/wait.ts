// The one answer to "what does this task wait for".

import { counted } from '@teamd/shared/text';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import { isOpen, type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { isAway, isBusyWith, type Wait, waitOf } from '../workers/wait.ts';
import { Claims } from './claims.ts';
import { suits } from './handout.ts';
import { isOverdue } from './joined-members.ts';
import { limitOf } from './wording.ts';

const NAMED = 8;

export type TaskWait =
  | { for: 'nothing' }
  /** It is paused at a limit. */
  | { for: 'lead'; holder?: string }
  | { for: 'teamd'; phase: NonNullable<Task['phase']> }
  /** `ahead`: the tasks that land first. */
  | { for: 'queue'; ahead: Task[]; isGated: boolean }
  | { for: 'dependencies'; blockers: string[]; cancelled: string[] }
  /** Whose move it is, or whom it is meant for. A worker may itself wait. */
  | { for: 'member'; member: Member; itsWait?: Wait; isSilent: boolean }
  | { for: 'files'; of: Task }
  /** Those that are not over, each with what it waits for. */
  | { for: 'attempts'; open: { attempt: Task; wait: TaskWait }[] }
  /** One of those that may take it. There may be none. */
  | { for: 'worker'; able: Worker[] };

/** What is read once for all the tasks of a team. */
export interface BoardView {
  store: Store;
  workers: Worker[];
  claims: Claims;
  queue: Task[];
  /** The ids of the tasks whose gates are running in a checkout. */
  gated: number[];
}

export const viewOf = (store: Store, team: Team, gated: number[] = []): BoardView => ({
  store,
  queue: store.board.queued(team.id),
  gated,
  workers: store.workers.inTeam(team.id),
  claims: new Claims(store, team),
});

function waitFor(store: Store, task: Task, memberId: number): TaskWait {
  const worker = store.workers.get(memberId);
  const itsWait = worker && waitOf(store, worker);
  const joined = store.joined.present(itsWait?.for === 'answer' ? itsWait.from.id : memberId);
  if (joined) return { for: 'member', member: joined, isSilent: isOverdue(task, joined) };
  return { for: 'member', member: store.members.require(memberId), itsWait, isSilent: false };
}

export function taskWait(view: BoardView, task: Task): TaskWait {
  const { store, workers, claims, queue, gated } = view;
  if (!isOpen(task)) return { for: 'nothing' };
  const place = queue.findIndex(({ id }) => id === task.id);
  if (place >= 0) return { for: 'queue', ahead: queue.slice(0, place), isGated: gated.includes(task.id) };
  if (task.phase) return { for: 'teamd', phase: task.phase };
  if (task.isPaused) return { for: 'lead', holder: store.members.nameOf(task.holderId) };
  if (task.actorId !== null) return waitFor(store, task, task.actorId);
  if (task.blockerCount > 0)
    return {
      for: 'dependencies',
      blockers: store.dependencies.blockersOf(task),
      cancelled: store.dependencies.cancelledOf(task.id),
    };
  if (task.contest) {
    const open = store.attempts.at(task.id).filter((attempt) => isOpen(attempt) && attempt.status !== 'in_review');
    return { for: 'attempts', open: open.map((attempt) => ({ attempt, wait: taskWait(view, attempt) })) };
  }
  const clash = task.mailId === null && claims.knownClashOf(task);
  if (clash) return { for: 'files', of: clash.with };
  const able = workers.filter((worker) => suits(task, worker));
  return able.length === 0 && task.assigneeId !== null
    ? waitFor(store, task, task.assigneeId)
    : { for: 'worker', able };
}

const PHASES = {
  vetting: 'the task_created gate',
  preparing: 'its workspace to be brought up to date',
  checking: 'its checks',
  landing: 'its landing',
  publishing: 'its landing',
};

const some = (names: string[], joint: string) =>
  `${names.slice(0, NAMED).join(joint)}${names.length > NAMED ? `${joint}${names.length - NAMED} more` : ''}`;

function stateOf({ itsWait, isSilent }: Extract<TaskWait, { for: 'member' }>): string {
  if (isSilent) return ', who has gone silent';
  if (itsWait?.for === 'host') return ', who waits for its host';
  if (!itsWait || isBusyWith(itsWait)) return '';
  if (itsWait.for === 'resumption') return `, who is paused${itsWait.reason === 'repeats' ? ' at max_repeats' : ''}`;
  if (itsWait.for === 'teammate') return `, who waits for ${itsWait.from.name}`;
  if (itsWait.for === 'command') return ', who waits for a background command';
  if (itsWait.for === 'plan_answer') return ', who waits for the answer to its plan';
  return itsWait.for === 'answer' ? `, who waits for the ${itsWait.from.name}'s answer` : ', who has stopped';
}

/** In words that can follow "waits for". */
export function describeWait(task: Task, wait: TaskWait): string | undefined {
  switch (wait.for) {
    case 'nothing':
      return undefined;
    case 'lead':
      return `the lead: it is paused at ${limitOf(task)}, until ${wait.holder ? `a message to ${wait.holder} or a verdict` : 'the next message or task'}`;
    case 'teamd':
      return PHASES[wait.phase];
    case 'queue': {
      const behind = wait.ahead.length > 0 ? `, behind ${some(wait.ahead.map(taskName), ', ')}` : '';
      return `${wait.isGated ? 'its gate, which is running' : 'its turn'}, at place ${wait.ahead.length + 1} in the landing queue${behind}`;
    }
    case 'dependencies':
      return some(
        wait.blockers.map((name) => (wait.cancelled.includes(name) ? `${name} (cancelled)` : name)),
        ', ',
      );
    case 'member':
      return `${wait.member.name}${stateOf(wait)}`;
    case 'attempts': {
      const each = wait.open.map(({ attempt, wait: its }) => describeWait(attempt, its));
      return each.length > 0 ? `${counted(each.length, 'attempt')} (${each.join('; ')})` : 'its attempts';
    }
    case 'files':
      return `${taskName(wait.of)}, which has files in common with it`;
    case 'worker': {
      if (wait.able.length > 0)
        return some(
          wait.able.map((one) => (isAway(one) ? `${one.name} (who waits for its host)` : one.name)),
          ' or ',
        );
      const editor = task.needsWorkspace ? 'that may edit and has a workspace' : 'that may edit';
      const wanted = task.role === null ? editor : `of the role ${JSON.stringify(task.role)}`;
      return `${task.declinedBy.length === 0 ? 'a' : 'another'} worker ${wanted}`;
    }
  }
}
