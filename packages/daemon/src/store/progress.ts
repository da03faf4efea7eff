import type { EventType } from '@teamd/shared/events';
import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { count, id, time } from './columns.ts';
import type { Database } from './database.ts';
import { eventData } from './events.ts';
import { task } from './tasks.ts';

const moment = z.object({ seq: id, at: time, type: z.string(), data: eventData });
const tally = z.object({ status: task.shape.status, count });
const lostJob = z.object({ messageId: id, state: z.string(), noticeId: id });

export type Moment = z.output<typeof moment>;

const LOST = `('failed', 'unanswered', 'interrupted', 'withdrawn')`;
const JOBS = `deliveries d CROSS JOIN messages m ON m.id = d.messageId WHERE d.memberId = @workerId AND m.kind = 'dispatch'`;

/** What is asked to learn where a team stands. */
export class Progress {
  /** In uptime. */
  readonly openedAt: number;

  constructor(
    private readonly db: Database,
    clock: Clock,
  ) {
    this.openedAt = clock.uptime();
  }

  /** The latest of a team's events that has one of these types. */
  latestIn(teamId: string, ...types: EventType[]): Moment | undefined {
    const sql =
      'SELECT * FROM events INDEXED BY events_by_type WHERE teamId = ? AND type = ? ORDER BY seq DESC LIMIT 1';
    return types.flatMap((type) => this.db.get(moment, sql, teamId, type) ?? []).sort((a, b) => b.seq - a.seq)[0];
  }

  /** The same of one member. It goes back through that member's events. */
  latestOf(memberId: number, ...types: EventType[]): Moment | undefined {
    const sql = `SELECT * FROM events INDEXED BY events_by_member WHERE memberId = ?
      AND type IN (SELECT value FROM json_each(?)) ORDER BY seq DESC LIMIT 1`;
    return this.db.get(moment, sql, memberId, JSON.stringify(types));
  }

  /** The last time that a task went back to its holder with a reason, or else when they got it. */
  lastSetback(holderId: number, task: string): Moment | undefined {
    const sql = `SELECT * FROM events INDEXED BY events_by_member WHERE memberId = ? AND type = 'task.changed'
      AND data ->> 'id' = ? AND (data ->> 'why' IS NOT NULL OR data ->> 'what' GLOB '*handed_out') ORDER BY seq DESC LIMIT 1`;
    return this.db.get(moment, sql, holderId, task);
  }

  /** The position in the log of a worker's last turn that came to its end, or 0. */
  lastCompletedTurn(workerId: number): number {
    const sql = `SELECT seq FROM events INDEXED BY events_by_member WHERE memberId = ? AND type = 'turn.ended'
      AND data ->> 'outcome' = 'completed' ORDER BY seq DESC LIMIT 1`;
    return this.db.count(sql, workerId);
  }

  /** It reads all the team's tasks. */
  taskCounts(teamId: string): { completed: number; cancelled: number; open: number } {
    const sql = `SELECT status, count(*) AS count FROM tasks WHERE teamId = ? AND phase IS NOT 'vetting'
      AND attemptOf IS NULL GROUP BY status`;
    const counts = { completed: 0, cancelled: 0, open: 0 };
    for (const { status, count } of this.db.all(tally, sql, teamId))
      counts[status === 'completed' || status === 'cancelled' ? status : 'open'] += count;
    return counts;
  }

  hasAnsweredJob(teamId: string): boolean {
    const sql = `SELECT 1 FROM members m CROSS JOIN deliveries d ON d.memberId = m.id
      WHERE m.teamId = ? AND m.kind = 'worker' AND d.state = 'answered'`;
    return this.db.exists(sql, teamId);
  }

  /** The id of the last job that a worker was sent, or 0. */
  lastJobOf(workerId: number): number {
    return this.db.count(`SELECT d.messageId FROM ${JOBS} ORDER BY d.messageId DESC LIMIT 1`, { workerId });
  }

  /** The last job that ended without the worker's answer, with the notice that said so. */
  lastLostJobOf(workerId: number): z.output<typeof lostJob> | undefined {
    const notice = `SELECT CAST(substr(data ->> 'by', 2) AS INTEGER) FROM events INDEXED BY events_by_message
      WHERE messageId = d.messageId AND memberId = @workerId AND type = 'mail.answered' ORDER BY seq DESC LIMIT 1`;
    const sql = `SELECT d.messageId, d.state, max(ifnull((${notice}), 0), d.messageId) AS noticeId
      FROM ${JOBS} AND d.state IN ${LOST} ORDER BY d.messageId DESC LIMIT 1`;
    return this.db.get(lostJob, sql, { workerId });
  }

  /** The id of a worker's last message after `afterId` that woke the lead or was for the person. */
  lastWordToDirectors(workerId: number, afterId: number): number | undefined {
    const sql = `SELECT m.id FROM messages m INDEXED BY messages_by_sender CROSS JOIN deliveries d ON d.messageId = m.id
      JOIN members r ON r.id = d.memberId WHERE m.senderId = ? AND m.id > ? AND r.kind IN ('lead', 'user')
      AND NOT d.isCopy AND d.wake != 'never' ORDER BY m.id DESC LIMIT 1`;
    return this.db.value(id, sql, workerId, afterId);
  }

  wasNotified(teamId: string, occasion: string): boolean {
    const sql = `SELECT 1 FROM events e INDEXED BY events_by_type, json_each(e.data, '$.occasions') told
      WHERE e.teamId = ? AND e.type = 'person.notified' AND told.value = ? ORDER BY e.seq DESC`;
    return this.db.exists(sql, teamId, occasion);
  }

  deniedCount(teamId: string): number {
    return this.db.count(`SELECT count(*) FROM approvals WHERE teamId = ? AND ending GLOB 'denied*'`, teamId);
  }
}
