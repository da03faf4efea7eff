import * as z from 'zod';
import { count, id, json } from './columns.ts';
import type { Database } from './database.ts';

const version = z.object({ mode: z.string(), id: z.string() }).optional();
export const openConflicts = z.object({
  /** Whose work the worker's met. */
  with: z.enum(['team', 'user']),
  /** What their markers hold. */
  labels: z.array(z.string()),
  files: z.array(z.object({ path: z.string(), kinds: z.array(z.string()), theirs: version, own: version })),
});

const row = z.object({
  path: z.string(),
  teamId: z.string(),
  workerId: id,
  /** A reviewer has a second one, which shows the submission. */
  purpose: z.enum(['work', 'review']),
  /** Who is told about it. */
  ownerId: id,
  /** The person's checkout. */
  checkout: z.string(),
  /**
   * `stale`: its work has been saved, and its files are yet to become those of `start`.
   * `lost`: its host no longer has the folder.
   * `linked`: it is a git worktree of the person's repository, from store format 1.
   */
  state: z.enum(['stale', 'ready', 'lost', 'linked', 'removed']),
  /** Of a linked one. */
  gitDir: z.string().nullable(),
  branch: z.string(),
  /** What a submission counts from. */
  base: z.string(),
  /** The files that it was handed: those of `base`, or with work that was carried over. */
  start: z.string(),
  /** The task that its changes are for. */
  taskId: id.nullable(),
  /** The branch that gets its changes if they never land. */
  keptAs: z.string(),
  /** What it held when it was removed. */
  leftCommit: z.string().nullable(),
  conflicts: json(openConflicts).nullable(),
  /** What its worker has passed in `include` for this task. */
  included: json(z.array(z.string())),
  /** The first of its ten. */
  port: count.nullable(),
  /** The set-up command that last passed in it, and on which files. */
  setUpFor: z.string().nullable(),
  /** The machine that has its folder, if that is another. `path` then stands for the same place there. */
  host: z.string().nullable(),
  /** On another machine: the tree of its files as they were last seen, since they were those of `start`. */
  savedTree: z.string().nullable(),
  /** How many turns have ended there since. */
  unsavedTurns: count,
});

/** Written before the folder is made, and it outlasts its team, so that no folder or work is ever lost track of. */
export type Workspace = z.output<typeof row>;
export type OpenConflicts = z.output<typeof openConflicts>;

const place = row.pick({ path: true, workerId: true });
type Place = z.output<typeof place>;

type Optional =
  | 'gitDir'
  | 'taskId'
  | 'leftCommit'
  | 'conflicts'
  | 'included'
  | 'port'
  | 'setUpFor'
  | 'host'
  | 'savedTree'
  | 'unsavedTurns';

const IS_THERE = `state != 'removed'`;

export class Workspaces {
  constructor(private readonly db: Database) {}

  put(workspace: Omit<Workspace, Optional> & Partial<Workspace>): Workspace {
    this.db.transaction(() => {
      this.db.run('DELETE FROM workspaces WHERE path = ?', workspace.path);
      this.db.insert('workspaces', workspace);
    });
    return this.at(workspace.path);
  }

  update(path: string, changes: Partial<Workspace>): Workspace {
    this.db.update('workspaces', { path }, changes);
    return this.at(path);
  }

  at(path: string): Workspace {
    return this.db.require(row, 'SELECT * FROM workspaces WHERE path = ?', path);
  }

  ofWorker(workerId: number | null, purpose: Workspace['purpose'] = 'work'): Workspace | undefined {
    const last = this.lastOf(workerId, purpose);
    return last?.state === 'removed' ? undefined : last;
  }

  /** A removed one too. */
  lastOf(workerId: number | null, purpose: Workspace['purpose'] = 'work'): Workspace | undefined {
    return this.db.get(row, 'SELECT * FROM workspaces WHERE workerId = ? AND purpose = ?', workerId, purpose);
  }

  allOf(workerId: number): Workspace[] {
    return this.db.all(row, `SELECT * FROM workspaces WHERE workerId = ? AND ${IS_THERE}`, workerId);
  }

  /** Those that its workers have, or have last had, a workspace on. */
  hostsOf(teamId: string): string[] {
    const sql = 'SELECT DISTINCT host FROM workspaces WHERE teamId = ? AND host IS NOT NULL';
    return this.db.column(z.string(), sql, teamId);
  }

  noteTurnEnd(workerId: number): void {
    const sql = `UPDATE workspaces SET unsavedTurns = unsavedTurns + 1
      WHERE workerId = ? AND purpose = 'work' AND host IS NOT NULL AND ${IS_THERE}`;
    this.db.run(sql, workerId);
  }

  unsaved(teamId: string): Place[] {
    return this.db.all(place, 'SELECT path, workerId FROM workspaces WHERE teamId = ? AND unsavedTurns > 0', teamId);
  }

  inTeam(teamId: string): Workspace[] {
    return this.db.all(row, `SELECT * FROM workspaces WHERE teamId = ? AND ${IS_THERE}`, teamId);
  }

  /** Those that a crash, a host or an upgrade has left to be put in order. */
  unready(teamId: string): Place[] {
    return this.db.all(
      place,
      `SELECT path, workerId FROM workspaces WHERE teamId = ? AND state IN ('stale', 'lost', 'linked') AND (purpose = 'work' OR state = 'lost')`,
      teamId,
    );
  }

  hasPort(host: string | null, port: number): boolean {
    return this.db.exists(`SELECT 1 FROM workspaces WHERE port = ? AND host IS ? AND ${IS_THERE}`, port, host);
  }

  forgetTeam(teamId: string): void {
    this.db.run('DELETE FROM workspaces WHERE teamId = ?', teamId);
  }
}
