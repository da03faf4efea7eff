import type { EventData, EventType, LoggedEvent } from '@teamd/shared/events';
import type { Clock } from '../support/clock.ts';
import { Topic } from '../support/topic.ts';
import type { Database } from './database.ts';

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

interface EventRow {
  seq: number;
  at: number;
  type: string;
  team: string | null;
  member: string | null;
  memberId: number | null;
  data: string;
}

const SELECT = `SELECT e.seq, e.at, e.type, e.data, e.memberId, t.name AS team, m.name AS member
  FROM events e LEFT JOIN teams t ON t.id = e.teamId LEFT JOIN members m ON m.id = e.memberId`;

function logged({ seq, at, type, team, member, data }: EventRow): LoggedEvent {
  const subject = { team: team ?? undefined, member: member ?? undefined };
  return { seq, at: new Date(at).toISOString(), type, ...subject, data: JSON.parse(data) as EventData };
}

function condition({ teamIds, memberIds }: EventFilter): [string, ...string[]] {
  if (memberIds) return ['e.memberId IN (SELECT value FROM json_each(?))', JSON.stringify(memberIds)];
  return teamIds ? ['e.teamId IN (SELECT value FROM json_each(?))', JSON.stringify(teamIds)] : ['1'];
}

/** The event log. Each change of state appends to it in the same transaction. */
export class Events {
  readonly appended = new Topic<EventSubject & { type: EventType }>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  append(type: EventType, subject: EventSubject, data: EventData = {}): void {
    const { teamId, memberId, messageId } = subject;
    this.db.insert('events', { at: this.clock.now(), type, teamId, memberId, messageId, data: JSON.stringify(data) });
    this.db.afterCommit(() => this.appended.publish({ type, teamId, memberId, messageId }));
  }

  about(member: { id: number; teamId: string }, type: EventType, data?: EventData): void {
    this.append(type, { teamId: member.teamId, memberId: member.id }, data);
  }

  position(): number {
    return this.db.column<number | null>('SELECT max(seq) FROM events')[0] ?? 0;
  }

  after(position: number, filter: EventFilter, limit: number): LoggedEvent[] {
    const [where, ...values] = condition(filter);
    const sql = `${SELECT} WHERE ${where} AND e.seq > ? ORDER BY e.seq LIMIT ?`;
    return this.db.all<EventRow>(sql, ...values, position, limit).map(logged);
  }

  latest(filter: EventFilter, limit: number): LoggedEvent[] {
    const [where, ...values] = condition(filter);
    const sql = `${SELECT} WHERE ${where} ORDER BY e.seq DESC LIMIT ?`;
    return this.db
      .all<EventRow>(sql, ...values, limit)
      .map(logged)
      .reverse();
  }

  latestSteps(memberId: number, limit: number): LoggedEvent[] {
    const sql = `${SELECT} WHERE e.memberId = ? AND e.type LIKE 'step.%' ORDER BY e.seq DESC LIMIT ?`;
    return this.db.all<EventRow>(sql, memberId, limit).map(logged).reverse();
  }

  /** Returns how many it erased. */
  eraseSteps(teamId: string, limit: number): number {
    const steps = `SELECT seq FROM events WHERE teamId = ? AND type GLOB 'step.*' LIMIT ?`;
    return this.db.run(`DELETE FROM events WHERE seq IN (${steps})`, teamId, limit).changes;
  }

  /** The times of a member's first and last events. */
  span(memberId: number): { first: number | null; last: number | null } {
    const at = (end: string) => `(SELECT at FROM events WHERE memberId = @memberId ORDER BY seq ${end} LIMIT 1)`;
    const sql = `SELECT ${at('ASC')} AS first, ${at('DESC')} AS last`;
    return this.db.get(sql, { memberId }) as { first: number | null; last: number | null };
  }

  ofDelivery(messageId: number, memberId: number): LoggedEvent[] {
    const sql = `${SELECT} WHERE e.messageId = ? AND +e.memberId = ? AND e.type LIKE 'mail.%' ORDER BY e.seq`;
    return this.db.all<EventRow>(sql, messageId, memberId).map(logged);
  }
}
