import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';

const approval = z.object({
  /** That of the message which asks. */
  id,
  teamId: z.string(),
  workerId: id,
  /** `command`, `outside`, `host`, or a tool's name. */
  subject: z.string(),
  request: z.string(),
  /** How it ended, in words. Null while it is open. */
  ending: z.string().nullable(),
  /** Given with a denial. */
  reason: z.string().nullable(),
});
const allowance = z.object({ subject: z.string(), request: z.string(), isPrefix: flag });

export type Approval = z.output<typeof approval>;
/** What has been allowed for good. */
export type Allowance = z.output<typeof allowance>;

export type Scope = { teamId: string } | { project: string };

const placeOf = (scope: Scope) =>
  'teamId' in scope
    ? { table: 'allowances', column: 'teamId', value: scope.teamId }
    : { table: 'project_allowances', column: 'project', value: scope.project };

export class Approvals {
  constructor(private readonly db: Database) {}

  add(fields: Omit<Approval, 'ending' | 'reason'>): void {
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

  close(id: number, ending: string, reason: string | null): void {
    this.db.update('approvals', { id }, { ending, reason });
  }

  /** What a worker was allowed once no longer counts in `grantedTo`. */
  revoke(teamId: string, subject: string, request: string): void {
    const sql = `UPDATE approvals SET ending = 'withdrawn after it was ' || ending
      WHERE teamId = ? AND subject = ? AND request = ? AND ending GLOB 'allowed*'`;
    this.db.run(sql, teamId, subject, request);
  }

  allow(scope: Scope, allowed: Allowance): void {
    this.db.insert(placeOf(scope).table, { ...scope, ...allowed });
  }

  disallow(scope: Scope, { subject, request, isPrefix }: Allowance): void {
    const { table, column, value } = placeOf(scope);
    const sql = `DELETE FROM ${table} WHERE ${column} = ? AND subject = ? AND request = ? AND isPrefix = ?`;
    this.db.run(sql, value, subject, request, Number(isPrefix));
  }

  allowancesOf(scope: Scope): Allowance[] {
    const { table, column, value } = placeOf(scope);
    return this.db.all(
      allowance,
      `SELECT subject, request, isPrefix FROM ${table} WHERE ${column} = ? ORDER BY rowid`,
      value,
    );
  }
}
