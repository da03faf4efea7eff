import { randomBytes } from 'node:crypto';
import type { Clock } from '../support/clock.ts';
import type { Database, Flag } from './database.ts';
import type { BudgetLevel } from './workers.ts';

export interface Team {
  id: string;
  name: string;
  project: string;
  cwd: string;
  status: 'active' | 'archived';
  /** It holds the one worker of a `run_agent` conversation. */
  isOneOff: Flag;
  /** Set where its caller chose another `retention_days` than the config files give. */
  retentionDays: number | null;
  /** Its workers' steps have not been erased for their age. */
  hasTranscripts: Flag;
  /** What holds its board up, once the lead knows. */
  standstill: string | null;
  /** A worktree has been made for it. */
  hasBranch: Flag;
  /** A `Budget`, as JSON. */
  budget: string | null;
  budgetLevel: BudgetLevel;
  /** The person has halted all its workers, and the lead may add none. */
  isStopped: Flag;
  createdAt: number;
  updatedAt: number;
  leadMemberId: number;
  /** The process that leads it, or last did. Null for a team that the person made. */
  leadId: number | null;
}

const SELECT = `SELECT t.*, m.id AS leadMemberId, m.leadId
  FROM teams t JOIN members m ON m.teamId = t.id AND m.kind = 'lead'`;

/** One-off teams are found only by id and by `oneOffs`. */
const VISIBLE = `${SELECT} WHERE NOT t.isOneOff`;

export class Teams {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  create(fields: Pick<Team, 'name' | 'project' | 'cwd' | 'leadId'> & Partial<Pick<Team, 'isOneOff'>>): Team {
    const { leadId, ...columns } = fields;
    const id = `t${randomBytes(5).toString('hex')}`;
    const now = this.clock.now();
    this.db.insert('teams', { id, ...columns, createdAt: now, updatedAt: now });
    this.db.insert('members', { teamId: id, name: 'lead', kind: 'lead', leadId });
    this.db.insert('members', { teamId: id, name: 'user', kind: 'user' });
    return this.get(id) as Team;
  }

  get(id: string): Team | undefined {
    return this.db.get(`${SELECT} WHERE t.id = ?`, id);
  }

  /** Archived ones too, oldest first. Null stands for every project. */
  inProject(project: string | null): Team[] {
    if (project === null) return this.db.all(`${VISIBLE} ORDER BY t.rowid`);
    return this.db.all(`${VISIBLE} AND t.project = ? ORDER BY t.rowid`, project);
  }

  activeIn(project: string): Team[] {
    return this.db.all(`${VISIBLE} AND t.project = ? AND t.status = 'active' ORDER BY t.rowid`, project);
  }

  active(): Team[] {
    return this.db.all(`${VISIBLE} AND t.status = 'active' ORDER BY t.rowid`);
  }

  latestArchived(limit: number): Team[] {
    return this.db.all(`${VISIBLE} AND t.status = 'archived' ORDER BY t.updatedAt DESC LIMIT ?`, limit);
  }

  archivedWithTranscripts(): Team[] {
    return this.db.all(`${VISIBLE} AND t.status = 'archived' AND t.hasTranscripts`);
  }

  /** Leaves `updatedAt`, which says when it was archived. */
  markTranscriptsErased(id: string): void {
    this.db.update('teams', id, { hasTranscripts: 0 });
  }

  ledBy(leadId: number): Team[] {
    return this.db.all(`${VISIBLE} AND m.leadId = ? AND t.status = 'active' ORDER BY t.rowid`, leadId);
  }

  /** Those of every project, if none is given. */
  oneOffs(project?: string): Team[] {
    return this.db.all(`${SELECT} WHERE t.isOneOff AND t.project = coalesce(?, t.project)`, project ?? null);
  }

  update(
    id: string,
    changes: Partial<
      Pick<
        Team,
        'status' | 'cwd' | 'retentionDays' | 'standstill' | 'hasBranch' | 'budget' | 'budgetLevel' | 'isStopped'
      >
    >,
  ): void {
    this.db.update('teams', id, { ...changes, updatedAt: this.clock.now() });
  }

  erase(id: string): void {
    this.db.run('DELETE FROM teams WHERE id = ?', id);
  }
}
