import { EventEmitter } from 'node:events';
import type { EventData, EventType } from '@teamd/shared/events';
import { deliveryState } from '@teamd/shared/operations/mail';
import * as z from 'zod';
import { nextEvent } from '../support/next-event.ts';
import type { Changes } from './changes.ts';
import { count, flag, id, time } from './columns.ts';
import type { Database } from './database.ts';
import type { Events } from './events.ts';
import type { Member } from './members.ts';
import { message, publicId } from './messages.ts';

const delivery = z.object({
  memberId: id,
  messageId: id,
  state: deliveryState,
  /** `never` rides with the next delivery. `deferred` goes with none until it is made due. */
  wake: z.enum(['now', 'never', 'deferred']),
  /** For a dispatch that has no outcome yet: who gets that. */
  owedTo: id.nullable(),
  /** The member only looks on. */
  isCopy: flag,
  isRepeat: flag,
  /** The hand-over that has leased it, until that is released. */
  handover: z.string().nullable(),
  reportId: id.nullable(),
});
const dispatch = delivery.pick({ messageId: true, state: true, isRepeat: true }).extend({ owedTo: id });
const heading = message.pick({ kind: true, taskId: true, preempt: true });
const leased = delivery.extend({ handover: z.string() });

/** One message on its way to one member. */
export type Delivery = z.output<typeof delivery>;
export type Dispatch = z.output<typeof dispatch>;
/** How a delivery ends, if not with being read. Only a worker's own words make it `answered`. */
export type Ending = Exclude<Delivery['state'], 'queued' | 'handed' | 'seen'>;
export type Mailbox = Pick<Member, 'id' | 'teamId'>;

export const isUnread = ({ state }: Delivery) => state === 'queued' || state === 'handed';

// Worded as in the indexes, so that no query reads a mailbox's history.
const UNREAD = `deliveries INDEXED BY unread WHERE memberId = ? AND state IN ('queued', 'handed')`;
const DUE = `deliveries INDEXED BY due WHERE memberId = ? AND state = 'queued' AND wake = 'now'`;
const LEASED = 'deliveries INDEXED BY in_handover WHERE memberId = ? AND handover IS NOT NULL';

export class Deliveries extends EventEmitter<{ queued: [memberId: number] }> {
  constructor(
    private readonly db: Database,
    private readonly events: Events,
    private readonly changes: Changes,
  ) {
    super();
    // One for each call that waits for mail.
    this.setMaxListeners(0);
  }

  add(box: Mailbox, fields: Pick<Delivery, 'messageId' | 'wake' | 'owedTo' | 'isCopy'>): void {
    this.db.insert('deliveries', { memberId: box.id, ...fields });
    // Its gather has a deadline from now on.
    if (fields.wake === 'deferred') this.changes.note(box.teamId);
    this.#announce(box);
  }

  /** Adds it, or changes whether it wakes if it is still queued. */
  ensure(box: Mailbox, messageId: number, wake: Delivery['wake']): void {
    const known = this.get(box.id, messageId);
    if (!known) this.add(box, { messageId, wake, owedTo: null, isCopy: false });
    if (known?.state !== 'queued' || known.wake === wake) return;
    this.#set(box, messageId, { wake });
    this.#announce(box);
  }

  nextQueued(test: (memberId: number) => boolean, signal: AbortSignal): Promise<boolean> {
    return nextEvent(this, 'queued', test, signal);
  }

  get(memberId: number | null, messageId: number | null): Delivery | undefined {
    return this.db.get(delivery, 'SELECT * FROM deliveries WHERE memberId = ? AND messageId = ?', memberId, messageId);
  }

  ofMessage(messageId: number | null): Delivery[] {
    return this.db.all(delivery, 'SELECT * FROM deliveries WHERE messageId = ? ORDER BY memberId', messageId);
  }

  waiting(memberId: number, limit: number): Delivery[] {
    const sql = `SELECT * FROM ${UNREAD} AND state = 'queued' AND wake != 'deferred' ORDER BY messageId LIMIT ?`;
    return this.db.all(delivery, sql, memberId, limit);
  }

  waitingAbout(memberId: number, taskId: number): Delivery[] {
    const sql = `SELECT * FROM ${UNREAD} AND state = 'queued' AND (SELECT taskId FROM messages WHERE id = messageId) = ?`;
    return this.db.all(delivery, sql, memberId, taskId);
  }

  deferredSince(memberId: number): number | undefined {
    const sql = `SELECT createdAt FROM messages WHERE id = (SELECT min(messageId) FROM ${UNREAD} AND wake = 'deferred')`;
    return this.db.value(time, sql, memberId);
  }

  makeDue(box: Mailbox): void {
    this.db.run(
      `UPDATE deliveries INDEXED BY unread SET wake = 'now' WHERE memberId = ? AND state IN ('queued', 'handed') AND wake = 'deferred'`,
      box.id,
    );
    this.#announce(box);
  }

  latest(memberId: number, limit: number): Delivery[] {
    const sql = 'SELECT * FROM deliveries WHERE memberId = ? ORDER BY messageId DESC LIMIT ?';
    return this.db.all(delivery, sql, memberId, limit);
  }

  unreadCount(memberId: number): number {
    return this.db.count(`SELECT count(*) FROM ${UNREAD}`, memberId);
  }

  /**
   * Mail that wakes nobody takes no room from mail that does, or a full mailbox could never be made to read.
   * Counting takes time in proportion, so it is done only if enough messages have come since the oldest unread one.
   */
  hasRoom(memberId: number, limit: number, wake: Delivery['wake']): boolean {
    const sql = `SELECT (SELECT max(id) FROM messages) - messageId + 1 FROM ${UNREAD} ORDER BY messageId LIMIT 1`;
    if ((this.db.value(count, sql, memberId) ?? 0) < limit) return true;
    if (wake === 'never') return this.unreadCount(memberId) < limit;
    return this.db.count(`SELECT count(*) FROM ${UNREAD} AND wake != 'never'`, memberId) < limit;
  }

  hasDue(memberId: number): boolean {
    return this.db.exists(`SELECT 1 FROM ${DUE}`, memberId);
  }

  /** What its due mail is about, each once, in the order in which it came. */
  dueHeadings(memberId: number): z.output<typeof heading>[] {
    const sql = `SELECT kind, taskId, preempt FROM messages WHERE id IN (SELECT messageId FROM ${DUE})
      GROUP BY kind, taskId, preempt ORDER BY min(id)`;
    return this.db.all(heading, sql, memberId);
  }

  /** The mail that last gave it this task, or its review. */
  latestTaskMail(memberId: number, taskId: number): Delivery | undefined {
    const sql = `SELECT * FROM deliveries WHERE memberId = ?
      AND (SELECT kind = 'task' AND taskId = ? FROM messages WHERE id = messageId) ORDER BY messageId DESC LIMIT 1`;
    return this.db.get(delivery, sql, memberId, taskId);
  }

  /** Due, and never handed over before. */
  hasFreshDue(memberId: number): boolean {
    return this.db.exists(`SELECT 1 FROM ${DUE} AND NOT isRepeat`, memberId);
  }

  hasHanded(memberId: number): boolean {
    return this.db.exists(`SELECT 1 FROM ${LEASED} AND state = 'handed'`, memberId);
  }

  hasHandedAbout(memberId: number, taskId: number): boolean {
    const sql = `SELECT 1 FROM ${LEASED} AND state = 'handed' AND (SELECT taskId FROM messages WHERE id = messageId) = ?`;
    return this.db.exists(sql, memberId, taskId);
  }

  /** What is in a hand-over that has not been released, handed or seen. With `handover`, in that one. */
  leased(memberId: number, handover?: string): z.output<typeof leased>[] {
    return handover === undefined
      ? this.db.all(leased, `SELECT * FROM ${LEASED} ORDER BY messageId`, memberId)
      : this.db.all(leased, `SELECT * FROM ${LEASED} AND handover = ? ORDER BY messageId`, memberId, handover);
  }

  owed(memberId: number): Dispatch[] {
    const sql = `SELECT messageId, state, isRepeat, owedTo FROM deliveries INDEXED BY owed
      WHERE memberId = ? AND owedTo IS NOT NULL ORDER BY messageId`;
    return this.db.all(dispatch, sql, memberId);
  }

  /** The oldest dispatches that have never been handed over. */
  unbegun(memberId: number, limit: number): Dispatch[] {
    const sql = `SELECT messageId, state, isRepeat, owedTo FROM deliveries INDEXED BY owed WHERE memberId = ?
      AND owedTo IS NOT NULL AND reportId IS NULL AND state = 'queued' AND NOT isRepeat ORDER BY messageId LIMIT ?`;
    return this.db.all(dispatch, sql, memberId, limit);
  }

  /** The ids of the dispatches that a report is still to answer. */
  owedBy(report: { id: number; workerId: number }): number[] {
    const sql =
      'SELECT messageId FROM deliveries INDEXED BY owed WHERE memberId = ? AND owedTo IS NOT NULL AND reportId = ?';
    return this.db.column(id, sql, report.workerId, report.id);
  }

  hand(box: Mailbox, messageId: number, handover: string, to: string): void {
    this.#set(box, messageId, { state: 'handed', handover });
    this.#record('mail.handed', box, messageId, { to });
  }

  see(box: Mailbox, messageId: number): void {
    this.#set(box, messageId, { state: 'seen' });
    this.#record('mail.seen', box, messageId);
  }

  /** Ends the lease of what has been seen, in one hand-over or in all. */
  release(box: Mailbox, handover?: string): void {
    // Asked first, since most hooks have nothing to release and a write takes the store's lock.
    if (!this.db.exists(`SELECT 1 FROM ${LEASED} AND state = 'seen'`, box.id)) return;
    this.db.run(
      `UPDATE deliveries INDEXED BY in_handover SET handover = NULL
       WHERE memberId = ? AND handover IS NOT NULL AND state = 'seen' AND handover = coalesce(?, handover)`,
      box.id,
      handover,
    );
  }

  attach(box: Mailbox, messageId: number, reportId: number): void {
    this.#set(box, messageId, { reportId });
  }

  /** Gives each of these dispatches its one outcome. */
  conclude(box: Mailbox, messageIds: number[], state: Ending, outcomeId: number): void {
    const sql = `UPDATE deliveries SET state = ?, owedTo = NULL, handover = NULL, reportId = NULL
      WHERE memberId = ? AND messageId IN (SELECT value FROM json_each(?))`;
    this.db.run(sql, state, box.id, JSON.stringify(messageIds));
    this.events.appendForMessages('mail.answered', box, messageIds, { by: publicId(outcomeId), state });
  }

  /** For what was settled before this member got it. */
  withdraw(box: Mailbox, messageId: number, by: string): void {
    if (this.get(box.id, messageId)?.state !== 'queued') return;
    this.#set(box, messageId, { state: 'withdrawn', owedTo: null });
    this.#record('mail.answered', box, messageId, { by, state: 'withdrawn' });
  }

  /** The only way back to `queued`. */
  requeue(
    box: Mailbox,
    { messageId, isRepeat }: Pick<Delivery, 'messageId' | 'isRepeat'>,
    reason: string,
    mayHaveArrived: boolean,
  ): void {
    this.#set(box, messageId, {
      state: 'queued',
      handover: null,
      reportId: null,
      isRepeat: mayHaveArrived || isRepeat,
    });
    this.#record('mail.requeued', box, messageId, { reason });
    this.#announce(box);
  }

  #announce(box: Mailbox): void {
    this.changes.noteMail(box.teamId, box.id);
    this.db.afterCommit(() => this.emit('queued', box.id));
  }

  #set(box: Mailbox, messageId: number, changes: Partial<Delivery>): void {
    this.db.update('deliveries', { memberId: box.id, messageId }, changes);
  }

  #record(type: EventType, box: Mailbox, messageId: number, data: EventData = {}): void {
    this.events.append(type, { teamId: box.teamId, memberId: box.id, messageId }, { id: publicId(messageId), ...data });
  }
}
