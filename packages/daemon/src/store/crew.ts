import * as z from 'zod';
import type { Lane } from './board.ts';
import { IS_OPEN } from './columns.ts';
import type { Database } from './database.ts';
import { rosterEntry, type Worker, worker } from './workers.ts';

// Worded as in the indexes.
const HAS_SOMETHING_DUE = `(state = 'running' AND (isLeaving OR isPauseUntold OR needsIdleCheck
  OR coalesce(limitedUntil, openGate, asideBranch, reviewId, hostTrouble, relocation) IS NOT NULL) OR state = 'dead' AND asideBranch IS NOT NULL)`;
const IS_RESTING = `state = 'running' AND NOT inTurn AND pauses = '[]' AND coalesce(hostTrouble, relocation) IS NULL`;
const IS_STIRRING = `state IN ('starting', 'running') AND (inTurn OR state = 'starting' OR hasBackgroundCommand
  OR coalesce(openGate, asideBranch, reviewId, hostTrouble, relocation) IS NOT NULL)`;

/** CROSS JOIN keeps the order, so that the small index is walked and not the team. */
const through = (index: string) =>
  `workers w INDEXED BY ${index} CROSS JOIN members m USING (id) WHERE m.teamId = @teamId`;
const among = (ids: string) =>
  `(${ids}) CROSS JOIN workers w USING (id) CROSS JOIN members m USING (id) WHERE m.teamId = @teamId`;
const SELECT = 'SELECT m.*, w.* FROM';

const ACTORS = 'SELECT DISTINCT actorId AS id FROM tasks INDEXED BY tasks_by_actor WHERE actorId IS NOT NULL';
const HAS_NO_TASK = `NOT EXISTS (SELECT 1 FROM tasks INDEXED BY tasks_by_actor WHERE actorId = w.id)
  AND NOT EXISTS (SELECT 1 FROM tasks INDEXED BY held_tasks WHERE teamId = @teamId AND holderId = w.id AND ${IS_OPEN}
    AND (status = 'in_progress' OR EXISTS (
      SELECT 1 FROM workspaces WHERE workerId = w.id AND purpose = 'work' AND state != 'removed')))`;
const STIRRING = [
  `${through('stirring_workers')} AND ${IS_STIRRING}`,
  ...[
    `SELECT DISTINCT memberId AS id FROM deliveries INDEXED BY due WHERE state = 'queued' AND wake = 'now'`,
    `SELECT DISTINCT memberId AS id FROM deliveries INDEXED BY in_handover WHERE handover IS NOT NULL AND state = 'handed'`,
    'SELECT workerId AS id FROM approvals WHERE teamId = @teamId AND ending IS NULL',
    `SELECT workerId AS id FROM workspaces WHERE teamId = @teamId AND state IN ('stale', 'lost', 'linked')`,
    `SELECT holderId AS id FROM tasks INDEXED BY worked_tasks WHERE teamId = @teamId AND phase IS NOT NULL
      AND (phase != 'landing' OR submissionId IS NULL) AND phase = 'preparing'`,
  ].map(among),
];

export type RosterEntry = z.output<typeof rosterEntry>;

/** What each pass and each message asks about a team's workers. None of it reads those whom it does not concern. */
export class Crew {
  constructor(private readonly db: Database) {}

  /** Those for which something other than mail may be due. Most passes find none. */
  withSomethingDue(teamId: string): Worker[] {
    return this.db.all(worker, `${SELECT} ${through('due_workers')} AND ${HAS_SOMETHING_DUE} ORDER BY w.id`, {
      teamId,
    });
  }

  /** Those that are neither paused nor in a turn, although it is their move in a task. */
  restingActors(teamId: string): Worker[] {
    return this.db.all(worker, `${SELECT} ${among(ACTORS)} AND ${IS_RESTING} ORDER BY w.id`, { teamId });
  }

  /** The resting ones with no task in hand that a ready task is assigned to. */
  idleAssignees(teamId: string, afterId: number, limit: number): Worker[] {
    const assignees = `SELECT DISTINCT assigneeId AS id FROM tasks INDEXED BY ready_tasks WHERE status = 'pending'
      AND phase IS NULL AND blockerCount = 0 AND NOT isPaused AND teamId = @teamId AND assigneeId > @afterId`;
    const sql = `${SELECT} ${among(assignees)} AND ${IS_RESTING} AND ${HAS_NO_TASK} ORDER BY w.id LIMIT @limit`;
    return this.db.all(worker, sql, { teamId, afterId, limit });
  }

  /** The resting ones with no task in hand that may be of this role. SQLite folds the case of ASCII alone. */
  idleFor(teamId: string, role: Lane['role'], isIsolatedOnly: boolean, afterId: number, limit: number): Worker[] {
    const sql = `${SELECT} ${through('resting_workers')} AND ${IS_RESTING} AND w.id > @afterId
      AND iif(@role IS NULL, access != 'read-only', lower(w.role) = @role OR w.role GLOB '*[^ -~]*')
      AND isIsolated >= @isolated AND ${HAS_NO_TASK} ORDER BY w.id LIMIT @limit`;
    return this.db.all(worker, sql, { teamId, role, isolated: Number(isIsolatedOnly), afterId, limit });
  }

  /** Asks all that are busy, starting or running a command, and a few more, until one fits. `fits` must not write. */
  someStirring(teamId: string, fits: (one: Worker) => boolean): boolean {
    return STIRRING.some((source) => this.db.some(worker, `${SELECT} ${source}`, fits, { teamId }));
  }

  /** The same for the resting ones whose last turn wrote to another worker. */
  someAwaitingPeer(teamId: string, fits: (one: Worker) => boolean): boolean {
    const sql = `${SELECT} ${through('resting_workers')} AND ${IS_RESTING} AND awaits != '[]'
      AND EXISTS (SELECT 1 FROM json_each(w.awaits) a JOIN workers peer ON peer.id = a.value)`;
    return this.db.some(worker, sql, fits, { teamId });
  }

  hasPaused(teamId: string, reason: Worker['pauses'][number]): boolean {
    const sql = `SELECT 1 FROM ${through('paused_workers')} AND pauses != '[]' AND state != 'removed'
      AND instr(pauses, json_quote(@reason))`;
    return this.db.exists(sql, { teamId, reason });
  }

  /** The oldest that are starting or running. */
  presentNames(teamId: string, limit: number): string[] {
    const sql = `SELECT name FROM members m INDEXED BY members_by_team CROSS JOIN workers w USING (id)
      WHERE teamId = ? AND kind = 'worker' AND state IN ('starting', 'running') ORDER BY m.id LIMIT ?`;
    return this.db.column(z.string(), sql, teamId, limit);
  }

  presentCount(teamId: string): number {
    const sql = `SELECT count(*) FROM members JOIN workers USING (id)
      WHERE teamId = ? AND state IN ('starting', 'running')`;
    return this.db.count(sql, teamId);
  }

  /** Of all teams: the workers that take up a slot. */
  countsByHost(): { host: string | null; count: number }[] {
    const sql = `SELECT host, count(*) AS count FROM workers WHERE state IN ('starting', 'running') GROUP BY host`;
    return this.db.all(z.object({ host: z.string().nullable(), count: z.number() }), sql);
  }

  /** Of all teams. */
  runningOn(host: string): Worker[] {
    const sql = `${SELECT} workers w JOIN members m USING (id) WHERE state IN ('starting', 'running') AND host = ?`;
    return this.db.all(worker, `${sql} AND state = 'running' ORDER BY w.id`, host);
  }

  entryNamed(teamId: string, name: string): RosterEntry | undefined {
    const sql = `SELECT id, name, state, isPlanning, lastDispatcher FROM members JOIN workers USING (id)
      WHERE teamId = ? AND name = ? AND isCurrent AND state != 'removed'`;
    return this.db.get(rosterEntry, sql, teamId, name);
  }
}
