import type { Clock } from '../support/clock.ts';
import type { Database, Flag } from './database.ts';

export interface Message {
  id: number;
  teamId: string;
  /** Null for a notice. */
  senderId: number | null;
  sender: string;
  kind: 'dispatch' | 'message' | 'reply' | 'system' | 'approval' | 'plan' | 'task';
  text: string;
  summary: string | null;
  replyTo: number | null;
  /** Null for the message that opens a thread. */
  threadId: number | null;
  taskId: number | null;
  preempt: Flag;
  createdAt: number;
}

export const publicId = (id: number) => `m${id}`;
export const storedId = (id: string) => Number(id.slice(1));

export class Messages {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  add(fields: Omit<Message, 'id' | 'threadId' | 'createdAt'>): Message {
    const threadOf = (id: number) =>
      this.db.column<number>('SELECT coalesce(threadId, id) FROM messages WHERE id = ?', id);
    const threadId = fields.replyTo === null ? null : (threadOf(fields.replyTo)[0] ?? null);
    const row = { ...fields, threadId, createdAt: this.clock.now() };
    return { id: this.db.insert('messages', row), ...row };
  }

  get(id: number): Message | undefined {
    return this.db.get('SELECT * FROM messages WHERE id = ?', id);
  }
}
