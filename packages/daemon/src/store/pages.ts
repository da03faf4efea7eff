import type { EventType } from '@teamd/shared/events';
import * as z from 'zod';
import { IS_OPEN, id, time } from './columns.ts';
import type { Database } from './database.ts';
import { eventData } from './events.ts';
import { worker } from './workers.ts';

/** The rows just after `after`, or else the last ones before `before`. */
export interface Range {
  before?: number;
  after?: number;
  limit: number;
}

export interface Page<Row> {
  /** Oldest first. */
  rows: Row[];
  /** There are further rows in the direction that was read. */
  more: boolean;
}

const idRow = z.object({ id });
const downtime = z.object({ seq: id, from: time, to: time });
const removedWorker = worker.pick({ id: true, name: true, adapter: true, host: true, cwd: true });
const pastEvent = z.object({
  seq: id,
  at: time,
  type: z.custom<EventType>((type) => typeof type === 'string'),
  memberId: id.nullable(),
  messageId: id.nullable(),
  data: eventData,
});

export type PastEvent = z.output<typeof pastEvent>;

/** What the views read. Each query follows an index, so that a long history costs no more than a short one. */
export class Pages {
  constructor(private readonly db: Database) {}

  /** Ids, since a page of long texts must not be read at once. */
  messageIds(teamId: string, range: Range): Page<{ id: number }> {
    const sql = (within: (column: string) => string) =>
      `SELECT id FROM messages WHERE teamId = @teamId AND ${within('id')}`;
    return this.#page(idRow, sql, { teamId }, range);
  }

  /** From or to a member. */
  messageIdsOf(memberId: number, range: Range): Page<{ id: number }> {
    const sql = (within: (column: string) => string) => `SELECT id FROM messages WHERE id IN (
      SELECT * FROM (SELECT id FROM messages WHERE senderId = @memberId AND ${within('id')})
      UNION SELECT * FROM (SELECT messageId FROM deliveries WHERE memberId = @memberId AND NOT isCopy AND ${within('messageId')})
    ) AND ${within('id')}`;
    return this.#page(idRow, sql, { memberId }, range);
  }

  events(memberId: number, types: EventType[], range: Range): Page<PastEvent> {
    const sql = (within: (column: string) => string) => `SELECT * FROM events
      WHERE memberId = @memberId AND type IN (SELECT value FROM json_each(@types)) AND ${within('seq')}`;
    return this.#page(pastEvent, sql, { memberId, types: JSON.stringify(types) }, range);
  }

  latestOfType(teamId: string, type: EventType, limit: number): PastEvent[] {
    const sql = 'SELECT * FROM events WHERE teamId = ? AND type = ? ORDER BY seq DESC LIMIT ?';
    return this.db.all(pastEvent, sql, teamId, type, limit).reverse();
  }

  ofTask(teamId: string, type: 'task.changed' | 'gate.ran', task: string, limit: number): PastEvent[] {
    const sql = `SELECT * FROM events WHERE teamId = ? AND type = ? AND coalesce(data ->> 'task', data ->> 'id') = ?
      ORDER BY seq DESC LIMIT ?`;
    return this.db.all(pastEvent, sql, teamId, type, task, limit).reverse();
  }

  tasks(teamId: string, range: Range): Page<{ id: number; number: number }> {
    const sql = (within: (column: string) => string) => `SELECT id, number FROM tasks
      WHERE teamId = @teamId AND phase IS NOT 'vetting' AND attemptOf IS NULL AND ${within('number')}`;
    return this.#page(idRow.extend({ number: z.number() }), sql, { teamId }, range);
  }

  openTaskIds(teamId: string): number[] {
    const sql = `SELECT id FROM tasks INDEXED BY open_tasks WHERE teamId = ? AND phase IS NOT 'vetting'
      AND attemptOf IS NULL AND ${IS_OPEN} ORDER BY number`;
    return this.db.column(id, sql, teamId);
  }

  /** Each time that no daemon ran, from the last event before it. `seq` is that of the next daemon's start. */
  downtimes(since: number, limit: number): z.output<typeof downtime>[] {
    const sql = `SELECT seq, at AS "to", ifnull((SELECT at FROM events WHERE seq < e.seq ORDER BY seq DESC LIMIT 1), at) AS "from"
      FROM events e WHERE teamId IS NULL AND type = 'daemon.started' AND at > ? ORDER BY seq DESC LIMIT ?`;
    return this.db.all(downtime, sql, since, limit).reverse();
  }

  removedWorkers(teamId: string): z.output<typeof removedWorker>[] {
    const sql = `SELECT id, name, adapter, host, cwd FROM members m JOIN workers w USING (id)
      WHERE m.teamId = ? AND w.state = 'removed' ORDER BY id`;
    return this.db.all(removedWorker, sql, teamId);
  }

  names(teamId: string): string[] {
    const sql = `SELECT name FROM members WHERE teamId = ? AND kind IN ('worker', 'joined') GROUP BY name ORDER BY min(id)`;
    return this.db.column(z.string(), sql, teamId);
  }

  #page<Row>(
    schema: z.ZodType<Row>,
    sql: (within: (column: string) => string) => string,
    values: object,
    range: Range,
  ): Page<Row> {
    const { before = Number.MAX_SAFE_INTEGER, after, limit } = range;
    const order = after === undefined ? 'DESC' : 'ASC';
    const within = (column: string) =>
      `${column} > @after AND ${column} < @before ORDER BY ${column} ${order} LIMIT @limit`;
    const found = this.db.all(schema, sql(within), { ...values, before, after: after ?? 0, limit: limit + 1 });
    const rows = found.slice(0, limit);
    return { rows: after === undefined ? rows.reverse() : rows, more: found.length > limit };
  }
}
