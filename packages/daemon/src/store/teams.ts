import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { flag, id, json, time } from './columns.ts';
import type { Database } from './database.ts';
import { budget, budgetLevel } from './workers.ts';

/** A notice about a login or an API, which stands for all the workers that use it. */
const accountNotice = z.object({
  account: z.string(),
  topic: z.enum(['login', 'usage_limit', 'model', 'overloaded', 'fallback', 'near_limit', 'paid_extra', 'link']),
  detail: z.string(),
  to: id,
  messageId: id.nullable(),
  /** Those that have met it. */
  workerIds: z.array(id),
  until: time,
  /** It has been read, and a job was sent after that. */
  isAnswered: z.boolean(),
});

const team = z.object({
  id: z.string(),
  name: z.string(),
  project: z.string(),
  cwd: z.string(),
  status: z.enum(['active', 'archived']),
  /** It holds the one worker of a `run_agent` conversation. */
  isOneOff: flag,
  /** Set where its caller chose another `retention_days` than the config files give. */
  retentionDays: z.number().nullable(),
  /** Its workers' steps have not been erased for their age. */
  hasTranscripts: flag,
  /** What holds its board up, once the lead knows. */
  standstill: z.string().nullable(),
  /** The lead is being sent more summaries than one pass can post. */
  hasSummariesDue: flag,
  /** The name of its template's manager. */
  manager: z.string().nullable(),
  /** The lead has yet to hear of the tasks that are paused at `max_worker_tasks`. */
  isPauseUntold: flag,
  budget: json(budget).nullable(),
  budgetLevel,
  /** The person has paused all its workers, and those that are added. */
  isStopped: flag,
  accountNotices: json(z.array(accountNotice)),
  createdAt: time,
  updatedAt: time,
  leadMemberId: id,
  /** The process that leads it, or last did. Null for a team that the person made. */
  leadId: id.nullable(),
});

export type AccountNotice = z.output<typeof accountNotice>;
export type Team = z.output<typeof team>;

const SELECT = `SELECT t.*, m.id AS leadMemberId, m.leadId
  FROM teams t JOIN members m ON m.teamId = t.id AND m.kind = 'lead' AND t.status != 'erased'`;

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
    return this.require(id);
  }

  require(id: string): Team {
    return this.db.require(team, `${SELECT} WHERE t.id = ?`, id);
  }

  get(id: string): Team | undefined {
    return this.db.get(team, `${SELECT} WHERE t.id = ?`, id);
  }

  /** Archived ones too, oldest first. Null stands for every project. */
  inProject(project: string | null): Team[] {
    if (project === null) return this.db.all(team, `${VISIBLE} ORDER BY t.rowid`);
    return this.db.all(team, `${VISIBLE} AND t.project = ? ORDER BY t.rowid`, project);
  }

  activeIn(project: string): Team[] {
    return this.db.all(team, `${VISIBLE} AND t.project = ? AND t.status = 'active' ORDER BY t.rowid`, project);
  }

  active(): Team[] {
    return this.db.all(team, `${VISIBLE} AND t.status = 'active' ORDER BY t.rowid`);
  }

  latestArchived(limit: number): Team[] {
    return this.db.all(team, `${VISIBLE} AND t.status = 'archived' ORDER BY t.updatedAt DESC LIMIT ?`, limit);
  }

  archivedWithTranscripts(): Team[] {
    return this.db.all(team, `${VISIBLE} AND t.status = 'archived' AND t.hasTranscripts`);
  }

  /** Leaves `updatedAt`, which says when it was archived. */
  markTranscriptsErased(id: string): void {
    this.db.update('teams', { id }, { hasTranscripts: false });
  }

  ledBy(leadId: number): Team[] {
    return this.db.all(team, `${VISIBLE} AND m.leadId = ? AND t.status = 'active' ORDER BY t.rowid`, leadId);
  }

  /** Those of every project, if none is given. */
  oneOffs(project?: string): Team[] {
    return this.db.all(team, `${SELECT} WHERE t.isOneOff AND t.project = coalesce(?, t.project)`, project ?? null);
  }

  update(
    id: string,
    changes: Partial<
      Pick<
        Team,
        | 'status'
        | 'cwd'
        | 'retentionDays'
        | 'standstill'
        | 'hasSummariesDue'
        | 'budget'
        | 'budgetLevel'
        | 'isStopped'
        | 'manager'
        | 'accountNotices'
        | 'isPauseUntold'
      >
    >,
  ): void {
    this.db.update('teams', { id }, { ...changes, updatedAt: this.clock.now() });
  }

  /** The lead or the person has spoken, so the tasks that workers make are counted anew. */
  noteWord(id: string): void {
    this.db.run('UPDATE teams SET tasksAtLastWord = tasksMade WHERE id = ? AND tasksAtLastWord != tasksMade', id);
  }

  /** No query finds it from now on, and the store's eraser removes it. */
  markErased(id: string): void {
    this.db.update('teams', { id }, { status: 'erased' });
  }
}
