import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';

const approval = z.object({
  /** That of the message which asks. */
  id,
  teamId: z.string(),
  workerId: id,
  /** `command` for any vendor's shell, else the tool's name. */
  subject: z.string(),
  request: z.string(),
  /** How it ended, in words. Null while it is open. */
  ending: z.string().nullable(),
});
const allowance = z.object({ teamId: z.string(), subject: z.string(), request: z.string(), isPrefix: flag });

export type Approval = z.output<typeof approval>;
/** What has been allowed for good in a team. */
export type Allowance = z.output<typeof allowance>;

export class Approvals {
  constructor(private readonly db: Database) {}

  add(fields: Omit<Approval, 'ending'>): void {
    this.db.insert('approvals', fields);
  }

  get(id: number): Approval | undefined {
    return this.db.get(approval, 'SELECT * FROM approvals WHERE id = ?', id);
  }

  require(id: number): Approval {
    return this.db.require(approval, 'SELECT * FROM approvals WHERE id = ?', id);
  }

  openIn(teamId: string): Approval[] {
    return this.db.all(approval, 'SELECT * FROM approvals WHERE teamId = ? AND ending IS NULL ORDER BY id', teamId);
  }

  firstOpenId({ id: workerId, teamId }: { id: number; teamId: string }): number | undefined {
    const sql = 'SELECT id FROM approvals WHERE teamId = ? AND ending IS NULL AND workerId = ? ORDER BY id';
    return this.db.value(id, sql, teamId, workerId);
  }

  grantedTo({ id: workerId, teamId }: { id: number; teamId: string }, subject: string): string[] {
    const sql = "SELECT * FROM approvals WHERE teamId = ? AND workerId = ? AND subject = ? AND ending GLOB 'allowed*'";
    return this.db.all(approval, sql, teamId, workerId, subject).map(({ request }) => request);
  }

  close(id: number, ending: string): void {
    this.db.update('approvals', { id }, { ending });
  }

  allow(fields: Allowance): void {
    this.db.insert('allowances', fields);
  }

  allowances(teamId: string, subject: string): Allowance[] {
    return this.db.all(allowance, 'SELECT * FROM allowances WHERE teamId = ? AND subject = ?', teamId, subject);
  }
}
