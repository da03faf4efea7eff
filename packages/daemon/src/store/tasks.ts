import { taskStatus } from '@teamd/shared/operations/tasks';
import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { count, flag, id, json, time } from './columns.ts';
import type { Database } from './database.ts';
import { usage } from './workers.ts';

const fileList = json(z.array(z.string()));

const contest = z.object({
  /** For each attempt, the worker that it is for, or null for any. */
  attempterIds: z.array(id.nullable()),
  /** As it was named. The lead picks if there is none. */
  reviewerId: id.nullable(),
  /** The commit that every attempt starts from. */
  base: z.string().optional(),
  /** When the first attempt began, and when the first had passed its checks. */
  begunAt: time.optional(),
  passedAt: time.optional(),
  /** How much of the time between those the person held that one up. */
  heldMs: z.number().optional(),
});

const attempt = z.object({
  begunAt: time.optional(),
  /** Since when the person holds it up, and for how long they did before. */
  heldAt: time.optional(),
  heldMs: z.number().optional(),
  /** Where its work is in the person's repository. */
  branch: z.string().optional(),
  /** What its last checks found, and of which submission. */
  checked: z
    .object({ submissionId: id, gate: z.enum(['passed', 'failed', 'none']), added: count, removed: count })
    .optional(),
  /** Why it ended with nothing to pick. */
  ending: z.string().optional(),
});

/** Its body and its `files` are kept apart, since they may have 1 MiB and 100 kB. */
export const task = z.object({
  id,
  teamId: z.string(),
  /** Counts within the team. An attempt's lies between its task's and the next, which gives it that name and place. */
  number: count,
  title: z.string(),
  status: taskStatus,
  /**
   * What teamd itself is doing with it: running `task_created`, making a workspace ready, checking a completion,
   * taking it through the landing queue, or copying the branch that it has landed on. A new daemon takes that up again.
   */
  phase: z.enum(['vetting', 'preparing', 'checking', 'landing', 'publishing']).nullable(),
  /** The first task of the call that created it. */
  batchId: id.nullable(),
  creatorId: id,
  /** Whom it is meant for. */
  assigneeId: id.nullable(),
  /** Who has it, or completed it. */
  holderId: id.nullable(),
  reviewerId: id.nullable(),
  /** Whose move it is: the holder's, the reviewer's, or nobody's. */
  actorId: id.nullable(),
  /** The message that gave it to whoever must act on it. */
  mailId: id.nullable(),
  role: z.string().nullable(),
  /** An entry of another task's `files` that these overlap. It waits while a task with that entry is under way. */
  overlaps: z.string().nullable(),
  /** How many of its dependencies are not complete. */
  blockerCount: count,
  /** The members that gave it back. */
  declinedBy: json(z.array(id)),
  summary: z.string().nullable(),
  /** What is known from earlier tries. */
  notes: z.string().nullable(),
  /** What people read of them, where they also hold instructions for a model. */
  shownNotes: z.string().nullable(),
  /** How far whoever must act on it has been pressed. */
  escalation: z.enum(['unasked', 'none', 'reminded', 'lead_told']),
  failures: count,
  /** By its reviewer, since the lead or the person last had a say in it. */
  rejections: count,
  /** It waits for the lead: in review at `max_rejections`, or pending at `max_worker_tasks`. */
  isPaused: flag,
  /** The lead landed it although its gate failed. */
  isOverridden: flag,
  /** The last that was handed in from a workspace. */
  submissionId: id.nullable(),
  /** The lowest goes first in the landing queue. */
  ticket: count.nullable(),
  /** The target's commit that this task brings the team's work onto. */
  repairsFor: z.string().nullable(),
  /** Where it came from: `plan:KEY`, an issue's URL, or `pull-request`. */
  source: z.string().nullable(),
  /** It changes the team's branch, so a worker in the shared folder cannot do it. */
  needsWorkspace: flag,
  /** Several workers attempt it, and none has been picked. */
  contest: json(contest).nullable(),
  /** The task that this row is one attempt at. See `Attempts`. */
  attemptOf: id.nullable(),
  attempt: json(attempt).nullable(),
  /** A submission that no workspace holds: a picked attempt, or a revert. A worker that gets the task starts with it. */
  startsFrom: id.nullable(),
  /** The task that it undoes. */
  reverts: id.nullable(),
  /** Completed, and the lead has not had its summary. */
  isUntold: flag,
  ...usage.shape,
  createdAt: time,
  updatedAt: time,
  /** The start of the silence of a joined member that has been reported. */
  toldSilence: time.nullable(),
});

export type Task = z.output<typeof task>;
export type Contest = z.output<typeof contest>;
export type TaskChanges = Partial<Omit<Task, 'id' | 'teamId' | 'number' | 'blockerCount' | 'tokens' | 'usd'>>;
export type NewTask = Pick<Task, 'teamId' | 'title' | 'phase' | 'creatorId' | 'assigneeId' | 'reviewerId' | 'role'> &
  Partial<Pick<Task, 'repairsFor' | 'source' | 'needsWorkspace' | 'contest' | 'attemptOf' | 'reverts'>>;

export const taskName = ({ number }: Pick<Task, 'number'>) => `t${Math.floor(number)}`;

/** What it has handed in is in no workspace, so its holder may be at other work. */
export const isCarried = ({ startsFrom, submissionId }: Task) => startsFrom !== null && startsFrom === submissionId;

export const isOpen = ({ status }: Pick<Task, 'status'>) => status !== 'completed' && status !== 'cancelled';

export const isReady = ({ status, phase, blockerCount, isPaused }: Task) =>
  status === 'pending' && phase === null && blockerCount === 0 && !isPaused;

/** Rows of tasks by id or by page. `Board` has the questions that a pass asks. */
export class Tasks {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** For `tasks/transitions.ts` alone, as are `write` and `erase`. */
  insert(fields: NewTask): Task {
    const counting = 'UPDATE teams SET tasksMade = tasksMade + 1 WHERE id = ? RETURNING tasksMade';
    const number = fields.attemptOf ? this.#attemptNumber(fields.attemptOf) : this.db.count(counting, fields.teamId);
    const now = this.clock.now();
    return this.require(this.db.insert('tasks', { ...fields, number, createdAt: now, updatedAt: now }));
  }

  /** With `isNews`, it counts as updated now. */
  write(taskId: number, changes: TaskChanges, isNews: boolean): Task {
    this.db.update('tasks', { id: taskId }, isNews ? { ...changes, updatedAt: this.clock.now() } : changes);
    return this.require(taskId);
  }

  setBody(taskId: number, body: string | null): void {
    if (body) this.db.run('REPLACE INTO task_bodies (taskId, body) VALUES (?, ?)', taskId, body);
    else this.db.run('DELETE FROM task_bodies WHERE taskId = ?', taskId);
  }

  setFiles(taskId: number, files: string[]): void {
    this.db.insert('task_files', { taskId, files });
  }

  erase(taskId: number): void {
    this.db.run('DELETE FROM tasks WHERE id = ?', taskId);
  }

  get(taskId: number | null): Task | undefined {
    return taskId === null ? undefined : this.db.get(task, 'SELECT * FROM tasks WHERE id = ?', taskId);
  }

  require(taskId: number): Task {
    return this.db.require(task, 'SELECT * FROM tasks WHERE id = ?', taskId);
  }

  bodyBytes(taskId: number): number {
    return this.db.count('SELECT octet_length(body) FROM task_bodies WHERE taskId = ?', taskId);
  }

  bodyOf(taskId: number): string | undefined {
    return this.db.value(z.string(), 'SELECT body FROM task_bodies WHERE taskId = ?', taskId);
  }

  /** Paths and globs. */
  filesOf(taskId: number): string[] {
    return this.db.value(fileList, 'SELECT files FROM task_files WHERE taskId = ?', taskId) ?? [];
  }

  numbered(teamId: string, number: number): Task | undefined {
    return this.db.get(task, 'SELECT * FROM tasks WHERE teamId = ? AND number = ?', teamId, number);
  }

  /** Newest first. */
  latest(teamId: string, limit: number, filter: { status?: string; memberId?: number } = {}): Task[] {
    return this.db.all(
      task,
      `SELECT * FROM tasks WHERE teamId = @teamId AND phase IS NOT 'vetting' AND attemptOf IS NULL
       AND (@status IS NULL OR status = @status)
       AND (@memberId IS NULL OR coalesce(holderId, assigneeId) = @memberId OR contest IS NOT NULL AND EXISTS (
         SELECT 1 FROM tasks a WHERE a.attemptOf = tasks.id AND coalesce(a.holderId, a.assigneeId) = @memberId
       )) ORDER BY number DESC LIMIT @limit`,
      { teamId, limit, status: filter.status, memberId: filter.memberId },
    );
  }

  /** Oldest first. */
  after(teamId: string, number: number, limit: number, filter: { status?: string; member?: string }): Task[] {
    return this.db.all(
      task,
      `SELECT t.* FROM tasks t LEFT JOIN members m ON m.id = coalesce(t.holderId, t.assigneeId)
       WHERE t.teamId = @teamId AND t.number > @number AND t.phase IS NOT 'vetting' AND t.attemptOf IS NULL
       AND t.status = coalesce(@status, t.status) AND (@member IS NULL OR m.name = @member) ORDER BY t.number LIMIT @limit`,
      { teamId, number, limit, status: filter.status, member: filter.member },
    );
  }

  /** Oldest first, and hidden ones too. */
  withSource(teamId: string): Task[] {
    return this.db.all(task, 'SELECT * FROM tasks WHERE teamId = ? AND source IS NOT NULL ORDER BY number', teamId);
  }

  hasSource(teamId: string, source: string): boolean {
    return this.db.exists('SELECT 1 FROM tasks WHERE teamId = ? AND source = ?', teamId, source);
  }

  hasTitle(teamId: string, titles: string[]): boolean {
    const sql = `SELECT 1 FROM tasks WHERE teamId = ? AND phase IS NOT 'vetting' AND title IN (SELECT value FROM json_each(?))`;
    return this.db.exists(sql, teamId, JSON.stringify(titles));
  }

  /** The tasks that were made to undo this one, newest first. */
  revertsOf(taskId: number): Task[] {
    return this.db.all(task, 'SELECT * FROM tasks WHERE reverts = ? ORDER BY number DESC', taskId);
  }

  /** The task that has undone this one, unless that has been undone in turn. */
  revertedBy(taskId: number): Task | undefined {
    const sql = 'SELECT t.* FROM tasks t JOIN landings l ON l.taskId = t.id WHERE t.reverts = ? ORDER BY l.id DESC';
    return this.db.all(task, sql, taskId).find((revert) => !this.revertedBy(revert.id));
  }

  /** What an attempt uses counts for its task too. */
  addUsage(taskId: number, tokens: number, usd: number | undefined): void {
    const sql = `UPDATE tasks SET tokens = tokens + @tokens, usd = coalesce(usd + @usd, usd, @usd)
      WHERE id IN (@taskId, (SELECT attemptOf FROM tasks WHERE id = @taskId))`;
    this.db.run(sql, { taskId, tokens, usd });
  }

  #attemptNumber(taskId: number): number {
    const earlier = this.db.count('SELECT count(*) FROM tasks WHERE attemptOf = ?', taskId);
    return this.require(taskId).number + 1 - 1 / (earlier + 2);
  }
}
