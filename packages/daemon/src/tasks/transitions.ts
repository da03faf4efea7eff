// The only writer of a task's state. Call within a transaction.
import { taskStatus } from '@teamd/shared/operations/tasks';
import type { Store } from '../store/store.ts';
import { type NewTask, type Task, type TaskChanges, taskName } from '../store/tasks.ts';

/** A task's phase while teamd itself works on it, and else its status. */
export type Stage = Task['status'] | NonNullable<Task['phase']>;

export const stageOf = ({ status, phase }: Task): Stage => phase ?? status;

interface Transition {
  from: readonly Stage[];
  /** The stage stays if there is none. */
  to?: Stage;
  /** The word in its `task.changed` event. One without is bookkeeping, and the task does not count as updated. */
  what?: string;
  /** What it always writes. */
  sets?: TaskChanges;
  /** What its caller may give. */
  takes?: readonly (keyof TaskChanges)[];
}

const UNDER_WAY = ['preparing', 'in_progress', 'checking', 'in_review', 'landing'] as const;
const OPEN = ['pending', ...UNDER_WAY] as const;
const STARTED = { status: 'in_progress', escalation: 'none', failures: 0 } as const;
const HANDED_IN = ['summary', 'holderId', 'submissionId'] as const;

const UNHELD = {
  holderId: null,
  summary: null,
  submissionId: null,
  mailId: null,
  failures: 0,
  escalation: 'none',
  isOverridden: false,
} as const;

export const TASK_TRANSITIONS = {
  join_batch: { from: ['vetting'], takes: ['batchId'] },
  admit: { from: ['vetting'], to: 'pending', what: 'created', takes: ['isPaused'] },
  release: { from: ['pending'], what: 'released', sets: { isPaused: false } },
  offer: { from: ['pending'], what: 'offered', takes: ['assigneeId'] },
  start: { from: ['pending'], to: 'in_progress', what: 'handed_out', sets: STARTED, takes: ['holderId'] },
  prepare: { from: ['pending'], to: 'preparing', what: 'handed_out', sets: STARTED, takes: ['holderId'] },
  start_prepared: { from: ['preparing'], to: 'in_progress', what: 'prepared', takes: ['repairsFor'] },
  check: {
    from: ['pending', 'in_progress', 'checking', 'in_review', 'landing'],
    to: 'checking',
    what: 'checking',
    sets: { status: 'in_progress', isOverridden: false },
    takes: [...HANDED_IN, 'startsFrom'],
  },
  submit: {
    from: ['pending', 'in_progress', 'checking'],
    to: 'in_review',
    what: 'submitted',
    sets: { failures: 0 },
    takes: [...HANDED_IN, 'escalation'],
  },
  approve: { from: ['in_review', 'in_progress'], what: 'approved', takes: ['isOverridden'] },
  reject: {
    from: ['in_review'],
    to: 'in_progress',
    what: 'rejected',
    sets: { escalation: 'none' },
    takes: ['notes', 'shownNotes', 'rejections'],
  },
  pause: {
    from: ['in_review'],
    what: 'paused',
    sets: { isPaused: true },
    takes: ['notes', 'shownNotes', 'rejections'],
  },
  enqueue: { from: ['in_review', 'in_progress', 'checking'], to: 'landing', what: 'landing', takes: ['ticket'] },
  land: { from: ['landing'], to: 'publishing', what: 'landed' },
  resubmit: { from: ['in_review', 'checking', 'landing'], takes: ['submissionId'] },
  block: {
    from: ['checking', 'landing'],
    to: 'in_progress',
    what: 'blocked',
    sets: { isOverridden: false },
    takes: ['failures', 'escalation', 'notes', 'shownNotes', 'submissionId'],
  },
  complete: {
    from: ['pending', 'in_progress', 'checking', 'in_review', 'publishing'],
    to: 'completed',
    what: 'completed',
    takes: [...HANDED_IN, 'isUntold'],
  },
  requeue: {
    from: OPEN,
    to: 'pending',
    what: 'requeued',
    sets: UNHELD,
    takes: ['assigneeId', 'declinedBy', 'notes', 'shownNotes', 'rejections'],
  },
  reopen: {
    from: ['completed'],
    to: 'pending',
    what: 'requeued',
    sets: { ...UNHELD, isUntold: false, declinedBy: [], rejections: 0 },
    takes: ['assigneeId', 'notes', 'shownNotes'],
  },
  keep_work: { from: ['preparing', 'in_progress'], takes: ['startsFrom', 'needsWorkspace', 'notes', 'shownNotes'] },
  cancel: { from: OPEN, to: 'cancelled', what: 'cancelled', takes: ['summary'] },

  open_attempts: {
    from: ['pending', 'in_review'],
    to: 'in_progress',
    what: 'attempting',
    sets: UNHELD,
    takes: ['contest', 'reviewerId'],
  },
  offer_attempt: {
    from: ['vetting', 'completed', 'cancelled'],
    to: 'pending',
    what: 'created',
    sets: { ...UNHELD, attempt: null },
    takes: ['title', 'assigneeId', 'startsFrom', 'declinedBy', 'notes', 'shownNotes'],
  },
  note_attempts: { from: OPEN, takes: ['contest', 'attempt', 'declinedBy', 'notes', 'shownNotes', 'rejections'] },
  compare: {
    from: ['in_progress'],
    to: 'in_review',
    what: 'submitted',
    takes: ['reviewerId', 'submissionId', 'escalation'],
  },
  pick: {
    from: ['pending', 'in_progress', 'in_review'],
    what: 'picked',
    sets: { contest: null, needsWorkspace: true },
    takes: [...HANDED_IN, 'startsFrom', 'reviewerId', 'needsWorkspace'],
  },

  edit: { from: OPEN, what: 'edited', takes: ['title', 'assigneeId', 'reviewerId', 'mailId'] },
  unassign: {
    from: ['vetting', ...OPEN, 'publishing'],
    what: 'unassigned',
    sets: { assigneeId: null },
    takes: ['mailId'],
  },
  lose_reviewer: {
    from: ['vetting', ...OPEN, 'publishing'],
    what: 'reviewer_left',
    sets: { escalation: 'none' },
    takes: ['reviewerId', 'isPaused'],
  },
  ask_again: { from: ['in_review'], sets: { escalation: 'unasked' } },
  remind: { from: ['in_progress', 'in_review'], what: 'reminded', sets: { escalation: 'reminded' } },
  escalate: { from: ['in_progress', 'in_review'], what: 'stuck', sets: { escalation: 'lead_told' } },
  ease: { from: ['pending', 'in_progress', 'in_review'], sets: { escalation: 'none' }, takes: ['mailId'] },
  tell_of_silence: { from: ['pending', 'in_progress', 'in_review'], takes: ['toldSilence'] },
  await_files: { from: ['pending'], takes: ['overlaps'] },
  tell_summary: { from: ['completed'], sets: { isUntold: false } },
} as const satisfies Record<string, Transition>;

type Name = keyof typeof TASK_TRANSITIONS;
export type Given<Of extends Name> = (typeof TASK_TRANSITIONS)[Of] extends {
  takes: readonly (infer Key extends keyof TaskChanges)[];
}
  ? Pick<TaskChanges, Key>
  : Record<string, never>;

const isStatus = (stage: Stage): stage is Task['status'] => Object.hasOwn(taskStatus.enum, stage);

/** A pause ends with the stage. */
function columnsOf(stage: Stage): TaskChanges {
  return { isPaused: false, ...(isStatus(stage) ? { status: stage, phase: null } : { phase: stage }) };
}

function actorOf({ status, phase, holderId, reviewerId, isPaused }: Task): number | null {
  if (phase !== null || isPaused) return null;
  return status === 'in_review' ? reviewerId : status === 'in_progress' ? holderId : null;
}

/** A new task is hidden until it is admitted. */
export function enterTask(
  store: Store,
  fields: Omit<NewTask, 'phase'>,
  body: string | undefined,
  files: string[],
): Task {
  const task = store.tasks.insert({ ...fields, phase: 'vetting' });
  if (body) store.tasks.setBody(task.id, body);
  if (files.length > 0) store.tasks.setFiles(task.id, files);
  return task;
}

/** For one that was never admitted. */
export function discardTask(store: Store, { id, teamId }: Task): void {
  store.tasks.erase(id);
  store.changes.note(teamId);
}

/** What a task's history says of a move. */
export interface Story {
  /** In the place of the transition's own. */
  word?: string;
  by?: string;
  why?: string;
  /** What blocked it. */
  cause?: 'gate' | 'conflict';
}

/** Checks the guard against the stored row, writes it and appends the event. Returns the task as it is now. */
export function moveTask<Of extends Name>(
  store: Store,
  taskId: number,
  name: Of,
  given?: Given<Of>,
  story: string | Story = {},
): Task {
  const { word, by, why, cause }: Story = typeof story === 'string' ? { word: story } : story;
  const { from, to, what, sets }: Transition = TASK_TRANSITIONS[name];
  const task = store.tasks.require(taskId);
  if (!from.includes(stageOf(task))) throw new Error(`${taskName(task)} is ${stageOf(task)}, and cannot ${name}.`);
  const changes: TaskChanges = { ...(to && columnsOf(to)), ...sets, ...given };
  if (changes.summary) changes.summary = store.redactorOf(task.teamId)(changes.summary);
  const moved = store.tasks.write(
    taskId,
    { ...changes, actorId: actorOf({ ...task, ...changes }) },
    what !== undefined,
  );
  if (task.phase !== null) store.changes.noteTask(task.teamId, taskId);
  if (to === 'completed') store.dependencies.satisfy(taskId);
  if (name === 'reopen') store.dependencies.unsatisfy(taskId);
  if (what) {
    const subject = { teamId: task.teamId, memberId: moved.holderId ?? undefined };
    // An attempt goes by its task's name, and its end must not pass for that task's.
    const { status } = store.tasks.get(task.attemptOf) ?? moved;
    const said = `${task.attemptOf === null ? '' : 'attempt_'}${word ?? what}`;
    const told = { by, cause, why: why && store.redactorOf(task.teamId)(why) };
    store.events.append('task.changed', subject, { id: taskName(task), what: said, status, ...told });
  }
  return moved;
}
