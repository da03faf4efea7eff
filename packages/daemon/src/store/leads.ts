import type { ProcessIdentity } from '@teamd/shared/process-identity';
import type { LeadIdentity } from '@teamd/shared/wire/protocol';
import * as z from 'zod';
import { id } from './columns.ts';
import type { Database } from './database.ts';

const lead = z.object({
  id,
  pid: z.number(),
  startTime: z.string(),
  client: z.string(),
  conversation: z.string().nullable(),
  transcript: z.string().nullable(),
  permissionMode: z.string().nullable(),
});

export type Lead = z.output<typeof lead>;

export class Leads {
  constructor(private readonly db: Database) {}

  add({ client, pid, startTime, conversation }: LeadIdentity): Lead {
    const leadId = this.db.insert('leads', { client, pid, startTime, conversation });
    return this.db.require(lead, 'SELECT * FROM leads WHERE id = ?', leadId);
  }

  get(id: number | null): Lead | undefined {
    return this.db.get(lead, 'SELECT * FROM leads WHERE id = ?', id);
  }

  ofProcess({ pid, startTime }: ProcessIdentity): Lead | undefined {
    return this.db.get(lead, 'SELECT * FROM leads WHERE pid = ? AND startTime = ?', pid, startTime);
  }

  ofConversation(client: string, conversation: string): Lead[] {
    return this.db.all(lead, 'SELECT * FROM leads WHERE client = ? AND conversation = ?', client, conversation);
  }

  all(): Lead[] {
    return this.db.all(lead, 'SELECT * FROM leads');
  }

  update(id: number, changes: Partial<Pick<Lead, 'conversation' | 'transcript' | 'permissionMode'>>): void {
    this.db.update('leads', { id }, changes);
  }

  remove(id: number): void {
    this.db.run('DELETE FROM leads WHERE id = ?', id);
  }
}
