import * as z from 'zod';
import { IS_OPEN, id } from './columns.ts';
import type { Database } from './database.ts';
import { type Task, task } from './tasks.ts';

/** The member has been told that the task is its to do or to review. */
export const ASKED: Task['escalation'][] = ['none', 'reminded', 'lead_told'];

/** The ready tasks that are for one member, for one role, or for anyone. */
export type Lane = Pick<Task, 'assigneeId' | 'role'>;

// Worded as in the indexes.
const OPEN = `tasks INDEXED BY open_tasks WHERE teamId = ? AND ${IS_OPEN}`;
const READY = `tasks INDEXED BY ready_tasks WHERE status = 'pending' AND phase IS NULL AND blockerCount = 0 AND NOT isPaused`;
const HELD = `tasks INDEXED BY held_tasks WHERE teamId = ? AND holderId IS NOT NULL AND ${IS_OPEN}`;
const QUEUED = `tasks INDEXED BY queued_tasks WHERE teamId = ? AND phase = 'landing' AND submissionId IS NOT NULL`;
const WORKED = `tasks INDEXED BY worked_tasks WHERE teamId = ? AND phase IS NOT NULL
  AND (phase != 'landing' OR submissionId IS NULL)`;
const UNTOLD = 'tasks INDEXED BY untold_tasks WHERE teamId = ? AND isUntold';

const holding = task.pick({ id: true, holderId: true });
const parties = task.pick({ creatorId: true, holderId: true, reviewerId: true, phase: true });

/** Questions about a team's open tasks. Each follows an index, so that a long board costs no more than a short one. */
export class Board {
  constructor(private readonly db: Database) {}

  /** Oldest first. */
  open(teamId: string, limit = -1): Task[] {
    return this.db.all(task, `SELECT * FROM ${OPEN} AND attemptOf IS NULL ORDER BY number LIMIT ?`, teamId, limit);
  }

  openCount(teamId: string): number {
    return this.db.count(`SELECT count(*) FROM ${OPEN} AND attemptOf IS NULL`, teamId);
  }

  hasOpen(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${OPEN}`, teamId);
  }

  hasOpenFrom(creatorId: number): boolean {
    return this.db.exists(`SELECT 1 FROM tasks INDEXED BY created_tasks WHERE creatorId = ? AND ${IS_OPEN}`, creatorId);
  }

  /** Those that a member is named in, as assignee, holder or reviewer. */
  involving(teamId: string, memberId: number): Task[] {
    const sql = `SELECT * FROM ${OPEN} AND ? IN (assigneeId, holderId, reviewerId) ORDER BY number`;
    return this.db.all(task, sql, teamId, memberId);
  }

  /** All who are named in one. */
  memberIds(teamId: string): number[] {
    const sql = `SELECT DISTINCT value FROM (SELECT json_array(assigneeId, holderId, reviewerId) AS named FROM ${OPEN}),
      json_each(named) WHERE value IS NOT NULL`;
    return this.db.column(id, sql, teamId);
  }

  /** Whether a worker whose move it is has a turn running. */
  hasActorInTurn(teamId: string): boolean {
    const sql = `SELECT 1 FROM ${HELD} AND EXISTS (SELECT 1 FROM workers w WHERE w.id = actorId AND w.inTurn AND w.pauses = '[]')`;
    return this.db.exists(sql, teamId);
  }

  /** Those that teamd itself is working on. */
  inPhase(teamId: string): Task[] {
    const sql = 'SELECT * FROM tasks INDEXED BY tasks_in_phase WHERE teamId = ? AND phase IS NOT NULL ORDER BY number';
    return this.db.all(task, sql, teamId);
  }

  /** Those of them that have a job of their own, or belong to one: all that are not in the queue or past it. */
  withJobs(teamId: string): z.output<typeof holding>[] {
    return this.db.all(holding, `SELECT id, holderId FROM ${WORKED} AND phase != 'publishing' ORDER BY number`, teamId);
  }

  publishing(teamId: string): Task[] {
    return this.db.all(task, `SELECT * FROM ${WORKED} AND phase = 'publishing' ORDER BY number`, teamId);
  }

  /** The landing queue, in its order. */
  queued(teamId: string, limit = -1): Task[] {
    return this.db.all(task, `SELECT * FROM ${QUEUED} ORDER BY ticket, number LIMIT ?`, teamId, limit);
  }

  /** Changes whenever the queue does. */
  queueMark(teamId: string): string | undefined {
    const sql = `SELECT group_concat(submissionId) FROM (SELECT submissionId FROM ${QUEUED} ORDER BY ticket, number)`;
    return this.db.value(z.string(), sql, teamId);
  }

  hasQueued(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${QUEUED}`, teamId);
  }

  openRepair(teamId: string): Task | undefined {
    const sql = `SELECT * FROM tasks INDEXED BY repair_tasks WHERE teamId = ? AND repairsFor IS NOT NULL AND ${IS_OPEN}`;
    return this.db.get(task, sql, teamId);
  }

  hasAnyInPhase(teamId: string): boolean {
    return this.db.exists(
      'SELECT 1 FROM tasks INDEXED BY tasks_in_phase WHERE teamId = ? AND phase IS NOT NULL',
      teamId,
    );
  }

  /** The oldest task in which it is this member's move, among those that are pressed so far. */
  nextMoveOf(memberId: number, escalations?: Task['escalation'][]): Task | undefined {
    const sql = `SELECT * FROM tasks INDEXED BY tasks_by_actor WHERE actorId = @memberId
      AND (@escalations IS NULL OR escalation IN (SELECT value FROM json_each(@escalations))) ORDER BY number LIMIT 1`;
    return this.db.get(task, sql, { memberId, escalations: escalations && JSON.stringify(escalations) });
  }

  movesOf(memberId: number, escalations: Task['escalation'][] = ['unasked', ...ASKED]): Task[] {
    const sql = `SELECT * FROM tasks INDEXED BY tasks_by_actor WHERE actorId = ?
      AND escalation IN (SELECT value FROM json_each(?)) ORDER BY number`;
    return this.db.all(task, sql, memberId, JSON.stringify(escalations));
  }

  /** The oldest open task that a member holds, or the oldest with this status. One that is being prepared goes first. */
  heldBy(teamId: string, memberId: number, status?: Task['status']): Task | undefined {
    const sql = `SELECT * FROM ${HELD} AND holderId = ? AND status = coalesce(?, status)
      ORDER BY phase IS NOT 'preparing', number LIMIT 1`;
    return this.db.get(task, sql, teamId, memberId, status);
  }

  /** Attempts aside. */
  hasHeld(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${HELD} AND attemptOf IS NULL`, teamId);
  }

  /** Those with `files` that are under way outside any workspace. */
  claimingFiles(teamId: string): Task[] {
    const sql = `SELECT * FROM ${HELD} AND EXISTS (SELECT 1 FROM task_files WHERE taskId = id)
      AND NOT EXISTS (SELECT 1 FROM workspaces WHERE workerId = holderId AND purpose = 'work') ORDER BY number`;
    return this.db.all(task, sql, teamId);
  }

  awaitedFiles(teamId: string): string[] {
    return this.db.column(
      z.string(),
      `SELECT DISTINCT overlaps FROM ${READY} AND teamId = ? AND overlaps IS NOT NULL`,
      teamId,
    );
  }

  hasReady(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${READY} AND teamId = ?`, teamId);
  }

  /** The roles of the ready tasks that are assigned to nobody. Null, which is for anyone, comes last. */
  readyRoles(teamId: string): Lane['role'][] {
    const sql = `SELECT DISTINCT role FROM ${READY} AND teamId = ? AND assigneeId IS NULL ORDER BY role DESC`;
    return this.db.column(task.shape.role, sql, teamId);
  }

  /** Whether such a task is ready. With `claimedFiles`, one that a worker in the shared folder could start. */
  hasReadyFor(teamId: string, role: Lane['role'], claimedFiles?: string[]): boolean {
    const sql = `SELECT 1 FROM ${READY} AND teamId = @teamId AND assigneeId IS NULL AND role IS @role AND (@claimed IS NULL
      OR (overlaps IS NULL OR overlaps NOT IN (SELECT value FROM json_each(@claimed))) AND NOT needsWorkspace)`;
    return this.db.exists(sql, { teamId, role, claimed: claimedFiles && JSON.stringify(claimedFiles) });
  }

  /** The ids of a lane's ready tasks that one of these members may take, oldest first. */
  readyIds(teamId: string, lane: Lane, takerIds: number[], limit: number, claimedFiles: string[] = []): number[] {
    const within =
      lane.assigneeId === null
        ? `assigneeId IS NULL AND role IS @role AND reviewerId IS NOT @onlyTaker AND (declinedBy = '[]' OR EXISTS (
            SELECT 1 FROM json_each(@takers) t
            WHERE t.value IS NOT reviewerId AND t.value NOT IN (SELECT value FROM json_each(declinedBy))))`
        : 'assigneeId = @assigneeId';
    const sql = `SELECT id FROM ${READY} AND teamId = @teamId AND ${within}
      AND (NOT needsWorkspace OR EXISTS (SELECT 1 FROM json_each(@takers) t JOIN workers w ON w.id = t.value WHERE w.isIsolated))
      AND (overlaps IS NULL OR overlaps NOT IN (SELECT value FROM json_each(@claimed))) ORDER BY number LIMIT @limit`;
    const takers = { takers: JSON.stringify(takerIds), onlyTaker: takerIds.length === 1 ? takerIds[0] : -1 };
    return this.db.column(id, sql, { teamId, ...lane, ...takers, limit, claimed: JSON.stringify(claimedFiles) });
  }

  /** The ready tasks that are meant for a member, and that it has not been told of. */
  unoffered(teamId: string, memberId: number, claimedFiles: string[]): Task[] {
    const sql = `SELECT * FROM ${READY} AND teamId = ? AND assigneeId = ? AND mailId IS NULL
      AND (overlaps IS NULL OR overlaps NOT IN (SELECT value FROM json_each(?))) ORDER BY number`;
    return this.db.all(task, sql, teamId, memberId, JSON.stringify(claimedFiles));
  }

  /** Of the tasks that a member has been offered or must act on, the longest unchanged whose wait is not reported. */
  longestWaitingOn(teamId: string, { id, seenAt }: { id: number; seenAt: number }): Task | undefined {
    const sql = `SELECT * FROM tasks WHERE id IN (
        SELECT id FROM tasks INDEXED BY tasks_by_actor WHERE actorId = @id
        UNION ALL SELECT id FROM ${READY} AND teamId = @teamId AND assigneeId = @id AND mailId IS NOT NULL
      ) AND toldSilence IS NOT max(updatedAt, @seenAt) ORDER BY updatedAt, number LIMIT 1`;
    return this.db.get(task, sql, { teamId, id, seenAt });
  }

  hasOffers(teamId: string): boolean {
    return this.db.exists(`SELECT 1 FROM ${READY} AND teamId = ? AND mailId IS NOT NULL`, teamId);
  }

  /** Those that wait for the lead at a limit, oldest first. */
  paused(teamId: string, status: 'pending' | 'in_review', limit = -1): Task[] {
    const sql = `SELECT * FROM tasks INDEXED BY paused_tasks WHERE teamId = ? AND isPaused AND status = ?
      ORDER BY number LIMIT ?`;
    return this.db.all(task, sql, teamId, status, limit);
  }

  /** Those that workers have made since the last word from the lead or the person, closed ones too. */
  madeByWorkers(teamId: string): z.output<typeof parties>[] {
    const sql = `SELECT creatorId, holderId, reviewerId, phase FROM tasks WHERE teamId = @teamId AND phase IS NOT 'vetting'
      AND number > (SELECT tasksAtLastWord FROM teams WHERE id = @teamId) AND creatorId IN (SELECT id FROM workers)`;
    return this.db.all(parties, sql, { teamId });
  }

  /** Completed, and the lead has not had their summaries. */
  untoldIds(teamId: string, limit: number): number[] {
    return this.db.column(id, `SELECT id FROM ${UNTOLD} ORDER BY number LIMIT ?`, teamId, limit);
  }

  untoldCount(teamId: string): number {
    return this.db.count(`SELECT count(*) FROM ${UNTOLD}`, teamId);
  }

  hasUntold(teamId: string, holderId?: number): boolean {
    return holderId === undefined
      ? this.db.exists(`SELECT 1 FROM ${UNTOLD}`, teamId)
      : this.db.exists(`SELECT 1 FROM ${UNTOLD} AND holderId = ?`, teamId, holderId);
  }
}
