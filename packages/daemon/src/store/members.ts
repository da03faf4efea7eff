import * as z from 'zod';
import { id, json } from './columns.ts';
import type { Database } from './database.ts';

export const member = z.object({
  id,
  teamId: z.string(),
  name: z.string(),
  kind: z.enum(['lead', 'user', 'worker', 'joined', 'former']),
  leadId: id.nullable(),
});

/** Whoever has a mailbox. A `former` member is a lead whose team was taken over, and holds the notice of that. */
export type Member = z.output<typeof member>;

/** The lead and the person direct a team. All others are each other's peers. */
export const directs = ({ kind }: Member) => kind === 'lead' || kind === 'user';

const variables = json(z.record(z.string(), z.string()));

export class Members {
  /** By team. Each text that is stored asks for them, and each worker may have its own. */
  readonly #variables = new Map<string, Record<string, string>[]>();

  constructor(private readonly db: Database) {}

  /** The `env` arguments of a team's workers, of removed ones too. */
  givenVariables(teamId: string): Record<string, string>[] {
    const sql = `SELECT DISTINCT w.env FROM workers w INDEXED BY workers_with_env CROSS JOIN members m USING (id)
      WHERE m.teamId = ? AND w.env != '{}'`;
    const given = this.#variables.get(teamId) ?? this.db.column(variables, sql, teamId);
    this.#variables.set(teamId, given);
    return given;
  }

  /** Again once the transaction is over, since it may be rolled back. */
  forgetVariables(): void {
    this.#variables.clear();
    queueMicrotask(() => this.#variables.clear());
  }

  get(memberId: number | null): Member | undefined {
    return this.db.get(member, 'SELECT * FROM members WHERE id = ?', memberId);
  }

  require(memberId: number): Member {
    return this.db.require(member, 'SELECT * FROM members WHERE id = ?', memberId);
  }

  nameOf(id: number | null): string | undefined {
    return this.get(id)?.name;
  }

  named(teamId: string, name: string): Member | undefined {
    return this.db.get(member, 'SELECT * FROM members WHERE teamId = ? AND name = ? AND isCurrent', teamId, name);
  }

  /** Every team has both. */
  fixed(teamId: string, name: 'lead' | 'user'): Member {
    return this.db.require(member, 'SELECT * FROM members WHERE teamId = ? AND name = ? AND isCurrent', teamId, name);
  }

  everNamed(teamId: string, name: string): number[] {
    return this.db.column(id, 'SELECT id FROM members WHERE teamId = ? AND name = ?', teamId, name);
  }

  /** The mailboxes that a lead's process reads. */
  ofLead(leadId: number): Member[] {
    return this.db.all(
      member,
      `SELECT m.* FROM members m JOIN teams t ON t.id = m.teamId
       WHERE m.leadId = ? AND t.status = 'active' AND NOT t.isOneOff`,
      leadId,
    );
  }

  setLead(id: number, leadId: number | null): void {
    this.db.update('members', { id }, { leadId });
  }

  addFormerLead(teamId: string, leadId: number): Member {
    const id = this.db.insert('members', { teamId, name: 'lead', kind: 'former', isCurrent: false, leadId });
    return this.require(id);
  }

  /** Frees the name. Its next holder has a mailbox of its own. */
  retire(id: number): void {
    this.db.update('members', { id }, { isCurrent: false });
  }
}
