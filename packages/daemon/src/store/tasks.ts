import type { Clock } from '../support/clock.ts';
import type { Database, Flag } from './database.ts';

export interface Task {
  id: number;
  teamId: string;
  /** Counts within the team. */
  number: number;
  title: string;
  body: string | null;
  status: 'pending' | 'in_progress' | 'in_review' | 'completed' | 'cancelled';
  /**
   * What teamd itself is doing with it: running `task_created`, bringing a worktree up to date, checking a completion,
   * or landing an approved one. A new daemon takes that up again.
   */
  phase: 'vetting' | 'preparing' | 'checking' | 'landing' | null;
  /** The first task of the call that created it. */
  batchId: number | null;
  creatorId: number;
  /** Whom it is meant for. */
  assigneeId: number | null;
  /** Who has it, or completed it. */
  holderId: number | null;
  reviewerId: number | null;
  /** The message that gave it to whoever must act on it. */
  mailId: number | null;
  role: string | null;
  /** Paths and globs, as JSON. */
  files: string;
  /** The workers that gave it back, as JSON. */
  declinedBy: string;
  summary: string | null;
  /** What is known from earlier tries. */
  notes: string | null;
  /** How far whoever must act on it has been pressed. */
  pressure: 'unasked' | 'none' | 'reminded' | 'lead_told';
  failures: number;
  /** The lead landed it although its gate failed. */
  isOverridden: Flag;
  /** The commit that last passed its gate. */
  checkedCommit: string | null;
  /** The tip of the team's branch that `checkedCommit` was built on. */
  baseCommit: string | null;
  /** Completed, and the lead has not had its summary. */
  isUntold: Flag;
  tokens: number;
  usd: number | null;
  createdAt: number;
  updatedAt: number;
  /** The start of the silence of a joined member that has been reported. */
  toldSilence: number | null;
}

export type NewTask = Pick<
  Task,
  'teamId' | 'title' | 'body' | 'phase' | 'creatorId' | 'assigneeId' | 'reviewerId' | 'role' | 'files'
>;

export const taskName = ({ number }: Pick<Task, 'number'>) => `t${number}`;

export const isOpen = ({ status }: Pick<Task, 'status'>) => status !== 'completed' && status !== 'cancelled';

export class Tasks {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  add(task: NewTask): Task {
    const [number] = this.db.column<number>(
      'UPDATE teams SET tasksMade = tasksMade + 1 WHERE id = ? RETURNING tasksMade',
      task.teamId,
    );
    const now = this.clock.now();
    return this.get(this.db.insert('tasks', { ...task, number, createdAt: now, updatedAt: now })) as Task;
  }

  get(id: number): Task | undefined {
    return this.db.get('SELECT * FROM tasks WHERE id = ?', id);
  }

  numbered(teamId: string, number: number): Task | undefined {
    return this.db.get('SELECT * FROM tasks WHERE teamId = ? AND number = ?', teamId, number);
  }

  open(teamId: string): Task[] {
    return this.db.all(
      `SELECT * FROM tasks INDEXED BY open_tasks
       WHERE teamId = ? AND status IN ('pending', 'in_progress', 'in_review') ORDER BY number`,
      teamId,
    );
  }

  /** Newest first. */
  latest(teamId: string, limit: number, filter: { status?: string; memberId?: number } = {}): Task[] {
    return this.db.all(
      `SELECT * FROM tasks WHERE teamId = @teamId AND phase IS NOT 'vetting' AND (@status IS NULL OR status = @status)
       AND (@memberId IS NULL OR coalesce(holderId, assigneeId) = @memberId) ORDER BY number DESC LIMIT @limit`,
      { teamId, limit, status: filter.status, memberId: filter.memberId },
    );
  }

  /** Oldest first. */
  after(teamId: string, number: number, limit: number, filter: { status?: string; member?: string }): Task[] {
    return this.db.all(
      `SELECT t.* FROM tasks t LEFT JOIN members m ON m.id = coalesce(t.holderId, t.assigneeId)
       WHERE t.teamId = @teamId AND t.number > @number AND t.phase IS NOT 'vetting'
       AND t.status = coalesce(@status, t.status) AND (@member IS NULL OR m.name = @member) ORDER BY t.number LIMIT @limit`,
      { teamId, number, limit, status: filter.status, member: filter.member },
    );
  }

  untold(teamId: string): Task[] {
    return this.db.all(
      'SELECT * FROM tasks INDEXED BY untold_tasks WHERE teamId = ? AND isUntold ORDER BY number',
      teamId,
    );
  }

  update(id: number, changes: Partial<Omit<Task, 'id' | 'teamId' | 'number'>>): void {
    this.db.update('tasks', id, changes);
  }

  /** Whoever must act on these has new word from the lead, and gets a new reminder before the lead is told again. */
  easePressure(teamId: string, memberId: number): void {
    for (const task of this.open(teamId)) {
      if (task.pressure !== 'unasked' && actorOf(task) === memberId) this.update(task.id, { pressure: 'none' });
    }
  }

  addUsage(id: number, tokens: number, usd: number | undefined): void {
    this.db.run('UPDATE tasks SET tokens = tokens + @tokens, usd = coalesce(usd + @usd, usd, @usd) WHERE id = @id', {
      id,
      tokens,
      usd,
    });
  }

  erase(id: number): void {
    this.db.run('DELETE FROM tasks WHERE id = ?', id);
  }

  dependencies(id: number): Task[] {
    return this.db.all(
      'SELECT t.* FROM dependencies d JOIN tasks t ON t.id = d.neededId WHERE d.taskId = ? ORDER BY t.number',
      id,
    );
  }

  dependents(id: number): Task[] {
    return this.db.all(
      'SELECT t.* FROM dependencies d JOIN tasks t ON t.id = d.taskId WHERE d.neededId = ? ORDER BY t.number',
      id,
    );
  }

  /** The dependencies that are not complete. */
  blockers(id: number): Pick<Task, 'number' | 'status'>[] {
    return this.db.all(
      `SELECT t.number, t.status FROM dependencies d JOIN tasks t ON t.id = d.neededId
       WHERE d.taskId = ? AND t.status != 'completed' ORDER BY t.number`,
      id,
    );
  }

  setDependencies(id: number, neededIds: number[]): void {
    this.db.run('DELETE FROM dependencies WHERE taskId = ?', id);
    for (const neededId of new Set(neededIds)) this.db.insert('dependencies', { taskId: id, neededId });
  }
}

/** The member whose move it is. */
export function actorOf(task: Task): number | null {
  if (task.phase !== null) return null;
  if (task.status === 'in_review') return task.reviewerId;
  return task.status === 'in_progress' ? task.holderId : null;
}
