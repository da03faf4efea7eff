import { messageKind } from '@teamd/shared/operations/mail';
import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { flag, id, time } from './columns.ts';
import type { Database } from './database.ts';

export const message = z.object({
  id,
  teamId: z.string(),
  /** Null for a notice. */
  senderId: id.nullable(),
  sender: z.string(),
  kind: messageKind,
  text: z.string(),
  /** What people read, where `text` also holds instructions for a model. */
  shownText: z.string().nullable(),
  summary: z.string().nullable(),
  replyTo: id.nullable(),
  /** Null for the message that opens a thread. */
  threadId: id.nullable(),
  taskId: id.nullable(),
  preempt: flag,
  createdAt: time,
});

const kindOnly = message.pick({ kind: true });

export type Message = z.output<typeof message>;

/** Tells a model that teamd itself is writing. */
export const NOTICE_MARK = '[SYSTEM] ';

/** What people read of a message. */
export function shownText({ sender, text, shownText }: Pick<Message, 'sender' | 'text' | 'shownText'>): string {
  const shown = shownText ?? text;
  return sender === 'system' && shown.startsWith(NOTICE_MARK) ? shown.slice(NOTICE_MARK.length) : shown;
}

export const publicId = (id: number) => `m${id}`;
export const storedId = (id: string) => Number(id.slice(1));

export class Messages {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  add(fields: Omit<Message, 'id' | 'threadId' | 'createdAt'>): Message {
    const thread = 'SELECT coalesce(threadId, id) FROM messages WHERE id = ?';
    const threadId = fields.replyTo === null ? null : (this.db.value(id, thread, fields.replyTo) ?? null);
    const row = { ...fields, threadId, createdAt: this.clock.now() };
    return { id: this.db.insert('messages', row), ...row };
  }

  get(messageId: number | null): Message | undefined {
    return this.db.get(message, 'SELECT * FROM messages WHERE id = ?', messageId);
  }

  require(messageId: number): Message {
    return this.db.require(message, 'SELECT * FROM messages WHERE id = ?', messageId);
  }

  /** Without its text, which may have 1 MiB. */
  kindOf(messageId: number): Message['kind'] {
    return this.db.require(kindOnly, 'SELECT kind FROM messages WHERE id = ?', messageId).kind;
  }

  /** The plans of a planning worker that have not been answered, oldest first. */
  openPlanIds(worker: { id: number; isPlanning: boolean; planAnsweredAt: number }): number[] {
    const sql = `SELECT id FROM messages WHERE senderId = ? AND id > ? AND kind = 'plan' ORDER BY id`;
    return worker.isPlanning ? this.db.column(id, sql, worker.id, worker.planAnsweredAt) : [];
  }
}
