import { EventEmitter } from 'node:events';
import type { EventData, EventType, LoggedEvent } from '@teamd/shared/events';
import { isRecord } from '@teamd/shared/wire/lines';
import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { nextEvent } from '../support/next-event.ts';
import type { Changes } from './changes.ts';
import { id, json, time } from './columns.ts';
import type { Database } from './database.ts';
import { type Usage, usage } from './workers.ts';

export interface EventSubject {
  teamId?: string;
  memberId?: number;
  messageId?: number;
}

export interface EventFilter {
  /** All teams when undefined. */
  teamIds?: string[];
  memberIds?: number[];
}

export type Appended = EventSubject & { type: EventType };

export type Announced = EventSubject & { type: 'gate.started' | 'gate.ended' | 'gates.host_changed' };

export const eventData = json(z.custom<EventData>(isRecord));
const name = z.string().nullable();
const eventRow = z.object({ seq: id, at: time, type: z.string(), team: name, member: name, data: eventData });
const span = z.object({ first: time.nullable(), last: time.nullable() });

/** Nothing falls due by these, so they call for no pass. New mail is noted for each recipient. */
const IDLE_EVENTS =
  /^(step\.|usage\.|message\.|mail\.(handed|seen)|lead\.moved|worker\.started|files\.|gates\.(held|released))/;

const SELECT = `SELECT e.seq, e.at, e.type, e.data, t.name AS team, m.name AS member
  FROM events e LEFT JOIN teams t ON t.id = e.teamId LEFT JOIN members m ON m.id = e.memberId`;

function logged({ seq, at, type, team, member, data }: z.output<typeof eventRow>): LoggedEvent {
  const subject = { team: team ?? undefined, member: member ?? undefined };
  return { seq, at: new Date(at).toISOString(), type, ...subject, data };
}

function condition({ teamIds, memberIds }: EventFilter): [string, ...string[]] {
  if (memberIds) return ['e.memberId IN (SELECT value FROM json_each(?))', JSON.stringify(memberIds)];
  return teamIds ? ['e.teamId IN (SELECT value FROM json_each(?))', JSON.stringify(teamIds)] : ['1'];
}

/** The event log. Each change of state appends to it in the same transaction. */
export class Events extends EventEmitter<{ appended: [event: Appended]; announced: [event: Announced] }> {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly changes: Changes,
  ) {
    super();
    // One for each call or page that waits for news.
    this.setMaxListeners(0);
  }

  append(type: EventType, subject: EventSubject, data: EventData = {}): void {
    const { teamId, memberId, messageId } = subject;
    this.db.insert('events', { at: this.clock.now(), type, teamId, memberId, messageId, data });
    if (teamId && !IDLE_EVENTS.test(type)) this.changes.note(teamId, memberId);
    this.db.afterCommit(() => this.emit('appended', { type, teamId, memberId, messageId }));
  }

  /** `append` for each of a member's messages, which may be 10,000. Each event's data begins with its message's `id`. */
  appendForMessages(
    type: EventType,
    member: { id: number; teamId: string },
    messageIds: number[],
    data: EventData,
  ): void {
    if (messageIds.length === 0) return;
    const { id: memberId, teamId } = member;
    this.db.run(
      `INSERT INTO events (at, type, teamId, memberId, messageId, data)
       SELECT @at, @type, @teamId, @memberId, value, json_patch(json_object('id', 'm' || value), @data) FROM json_each(@ids)`,
      { at: this.clock.now(), type, teamId, memberId, data: JSON.stringify(data), ids: JSON.stringify(messageIds) },
    );
    if (!IDLE_EVENTS.test(type)) this.changes.note(teamId, memberId);
    this.db.afterCommit(() => {
      for (const messageId of messageIds) this.emit('appended', { type, teamId, memberId, messageId });
    });
  }

  /** Tells open pages of a change that is only in memory. It makes no row, and calls for no pass. */
  announce(type: Announced['type'], teamId: string): void {
    this.emit('announced', { type, teamId });
  }

  about(member: { id: number; teamId: string }, type: EventType, data?: EventData): void {
    this.append(type, { teamId: member.teamId, memberId: member.id }, data);
  }

  next(test: (event: Appended) => boolean, signal?: AbortSignal): Promise<boolean> {
    return nextEvent(this, 'appended', test, signal);
  }

  position(): number {
    return this.db.count('SELECT max(seq) FROM events');
  }

  after(position: number, filter: EventFilter, limit: number): LoggedEvent[] {
    const [where, ...values] = condition(filter);
    const sql = `${SELECT} WHERE ${where} AND e.seq > ? ORDER BY e.seq LIMIT ?`;
    return this.db.all(eventRow, sql, ...values, position, limit).map(logged);
  }

  latest(filter: EventFilter, limit: number): LoggedEvent[] {
    const [where, ...values] = condition(filter);
    const sql = `${SELECT} WHERE ${where} ORDER BY e.seq DESC LIMIT ?`;
    return this.db
      .all(eventRow, sql, ...values, limit)
      .map(logged)
      .reverse();
  }

  latestSteps(memberId: number, limit: number): LoggedEvent[] {
    const sql = `${SELECT} WHERE e.memberId = ? AND e.type LIKE 'step.%' ORDER BY e.seq DESC LIMIT ?`;
    return this.db.all(eventRow, sql, memberId, limit).map(logged).reverse();
  }

  /** Returns how many it erased. */
  eraseSteps(teamId: string, limit: number): number {
    const steps = `SELECT seq FROM events WHERE teamId = ? AND type GLOB 'step.*' LIMIT ?`;
    return this.db.run(`DELETE FROM events WHERE seq IN (${steps})`, teamId, limit).changes;
  }

  /** What a worker has used from this time on. */
  usageSince(memberId: number, since: number): Usage {
    const sql = `SELECT total(data ->> 'tokens') AS tokens, sum(data ->> 'usd') AS usd FROM events
      WHERE memberId = ? AND type = 'usage.counted' AND at >= ?`;
    return this.db.require(usage, sql, memberId, since);
  }

  /** The times of a member's first and last events. */
  span(memberId: number): z.output<typeof span> {
    const at = (end: string) => `(SELECT at FROM events WHERE memberId = @memberId ORDER BY seq ${end} LIMIT 1)`;
    const sql = `SELECT ${at('ASC')} AS first, ${at('DESC')} AS last`;
    return this.db.require(span, sql, { memberId });
  }

  ofDelivery(messageId: number, memberId: number): LoggedEvent[] {
    const sql = `${SELECT} WHERE e.messageId = ? AND +e.memberId = ? AND e.type LIKE 'mail.%' ORDER BY e.seq`;
    return this.db.all(eventRow, sql, messageId, memberId).map(logged);
  }
}
