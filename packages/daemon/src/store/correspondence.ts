import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';
import type { Message } from './messages.ts';

export interface CorrespondenceFilter {
  /** As sender or recipient. */
  member?: string;
  from?: string;
  to?: string;
  since?: number;
  unreadOnly?: boolean;
}

const addressed = z.object({ messageId: id, memberId: id, recipient: z.string(), isRead: flag });

export type Addressed = z.output<typeof addressed>;

/** Who was sent what, across a team's mailboxes. */
export class Correspondence {
  constructor(private readonly db: Database) {}

  /** Oldest first, one row for each recipient. */
  after(teamId: string, position: [Message['id'], number], filter: CorrespondenceFilter, limit: number): Addressed[] {
    const { member, from, to, since = 0, unreadOnly } = filter;
    const [messageId, memberId] = position;
    return this.db.all(
      addressed,
      `SELECT d.messageId, d.memberId, r.name AS recipient, d.state NOT IN ('queued', 'handed') AS isRead
       FROM messages m CROSS JOIN deliveries d ON d.messageId = m.id JOIN members r ON r.id = d.memberId
       WHERE m.teamId = @teamId AND m.id >= @messageId AND (m.id > @messageId OR d.memberId > @memberId)
       AND NOT d.isCopy AND m.createdAt >= @since AND NOT (@unreadOnly AND d.state NOT IN ('queued', 'handed'))
       AND (@member IS NULL OR @member IN (m.sender, r.name))
       AND m.sender = coalesce(@from, m.sender) AND r.name = coalesce(@to, r.name)
       ORDER BY m.id, d.memberId LIMIT @limit`,
      { teamId, messageId, memberId, member, from, to, since, unreadOnly: unreadOnly ? 1 : 0, limit },
    );
  }
}
