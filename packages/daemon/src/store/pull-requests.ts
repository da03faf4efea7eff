import * as z from 'zod';
import type { Changes } from './changes.ts';
import { count, flag, id, json, time } from './columns.ts';
import type { Database } from './database.ts';

/** The `source` of a task that fixes a pull request. */
export const FIX = 'pull-request';

const row = z.object({
  teamId: z.string(),
  /** Set while the person wants all finished work pushed unasked: their own newest commit that may go with it. */
  acceptedCommit: z.string().nullable(),
  /** It was set when the pull request ended. */
  wasAccepted: flag,
  /** The newest landing that a push of all the work has dealt with, or that its merge has passed by. */
  lastLanding: count,
  /** Who waits for a `work_merge` that is under way. */
  askerId: id.nullable(),
  /** What teamd is to push by itself. */
  due: z.enum(['all', 'fixes']).nullable(),
  /** Why that could not be done. It is tried again once the team's branch has left `refusedTip`, if there is one. */
  refusal: z.string().nullable(),
  refusedTip: z.string().nullable(),

  remote: z.string(),
  /** The branch on that remote. Empty, as are `remote` and `tip`, before the first push. */
  head: z.string(),
  /** Where it was last seen, and since when. */
  tip: z.string(),
  tipSince: time,

  state: z.enum(['unopened', 'open', 'merged', 'closed']),
  /** The address of the repository that it is in. */
  repository: z.string(),
  number: count,
  url: z.string(),
  /** Set from its merge until the person's branch has this commit. */
  mergeCommit: z.string().nullable(),

  /** Of `tip`. `settling`: all have passed once, and one may still start another. */
  checks: z.enum(['pending', 'settling', 'passed', 'none', 'failed']),
  /** What only the person can put right, as of the last look. */
  trouble: z.string().nullable(),
  /** How often tasks were made for it since it was last asked for. */
  rounds: count,
  /** The reviews, and the commits with failed checks, that have been dealt with. */
  handled: json(z.array(z.string())),
  /** The checks that failed, and have not passed since. */
  mending: json(z.array(z.string())),

  /** When GitHub is next asked, and how long the pause before that is. */
  nextAt: time,
  pauseMs: count,
  /** Since when it has not answered. */
  failingSince: time.nullable(),
});

/** A team's latest pull request, from the request for one until its end. */
export type PullRequest = z.output<typeof row>;

export class PullRequests {
  constructor(
    private readonly db: Database,
    private readonly changes: Changes,
  ) {}

  /** Makes the row if there is none. */
  provide(teamId: string): void {
    this.db.run('INSERT OR IGNORE INTO pull_requests (teamId) VALUES (?)', teamId);
  }

  update(teamId: string, changes: Partial<PullRequest>): void {
    this.provide(teamId);
    this.db.update('pull_requests', { teamId }, changes);
    this.changes.note(teamId);
  }

  get(teamId: string): PullRequest | undefined {
    return this.db.get(row, 'SELECT * FROM pull_requests WHERE teamId = ?', teamId);
  }

  require(teamId: string): PullRequest {
    return this.db.require(row, 'SELECT * FROM pull_requests WHERE teamId = ?', teamId);
  }

  hasOpenFix(teamId: string): boolean {
    const sql = `SELECT 1 FROM tasks WHERE teamId = ? AND source = ? AND status NOT IN ('completed', 'cancelled')`;
    return this.db.exists(sql, teamId, FIX);
  }

  hasUnpushedFix(teamId: string): boolean {
    const sql = `SELECT 1 FROM landings l JOIN tasks t ON t.id = l.taskId
      WHERE l.teamId = ? AND NOT isMerged AND NOT isPushed AND t.source = ?`;
    return this.db.exists(sql, teamId, FIX);
  }

  /** Whether work has landed that no open pull request has. A merge into the person's branch does not take it there. */
  hasUnpushed({ teamId, state, lastLanding }: PullRequest): boolean {
    const sql = `SELECT 1 FROM landings WHERE teamId = ? AND (NOT isMerged OR id > ?) AND NOT (isPushed AND ? = 'open')`;
    return this.db.exists(sql, teamId, lastLanding, state);
  }

  newestLanding(teamId: string): number {
    return this.db.count('SELECT max(id) FROM landings WHERE teamId = ?', teamId);
  }
}
