import * as z from 'zod';
import { count, flag, id, json, time } from './columns.ts';
import type { Database } from './database.ts';
import { type Members, member } from './members.ts';

export const budget = z.object({ tokens: z.number().optional(), usd: z.number().optional() });
export const budgetLevel = z.enum(['within', 'warned', 'spent']);
export const usage = z.object({ tokens: count, usd: z.number().nullable() });
const pauseReason = z.enum(['user', 'budget', 'usage_limit', 'vendor', 'peer_messages', 'repeats', 'attached']);

const processIdentity = z.object({ pid: z.number(), startTime: z.string() });
/** The person has its conversation open in a terminal. */
const attachment = z.object({
  /** Names the run that the CLI there belongs to. */
  run: z.string(),
  /** `teamd attach`. */
  command: processIdentity,
  /** The worker's own process has ended, and its folder is left alone. */
  isOpen: z.boolean(),
});

const profile = z.object({
  adapter: z.string(),
  model: z.string().nullable(),
  effort: z.string().nullable(),
  cwd: z.string(),
  systemPrompt: z.string().nullable(),
  /** The `env` argument. */
  env: json(z.record(z.string(), z.string())),
  role: z.string().nullable(),
  access: z.enum(['read-only', 'edit', 'full']),
  /** The role's list of tools. */
  tools: json(z.array(z.string())).nullable(),
  /** Read-only, whatever `access` says, until a plan is approved. */
  isPlanning: flag,
  isIsolated: flag,
  /** The machine that it runs on, if that is another. */
  host: z.string().nullable(),
  /** The names of those that it may run on. */
  hosts: json(z.array(z.string())),
  /** Each of its tasks and reviews has a conversation of its own. */
  isFresh: flag,
  fallback: z.string().nullable(),
  budget: json(budget).nullable(),
});

const state = z.object({
  state: z.enum(['starting', 'running', 'dead', 'failed', 'removed']),
  conversation: z.string().nullable(),
  /** A turn has begun and not ended. It outlasts the process, which is how a turn goes on after a crash. */
  inTurn: flag,
  turnStartedAt: time.nullable(),
  /** In this turn, or in the last. */
  toolCalls: count,
  /** How often a turn was dropped. A process that is older than the last time must end. */
  stops: count,
  /** Since the last turn that ended. */
  crashes: count,
  isLeaving: flag,
  pauses: json(z.array(pauseReason)),
  /** The lead has yet to hear of its pause at `max_peer_messages`. */
  isPauseUntold: flag,
  /** The login that its CLI named when it last started. */
  paysWith: z.string().nullable(),
  /** When it goes on after a pause for `usage_limit` or `vendor`. */
  limitedUntil: time.nullable(),
  /** Since the last dispatch. */
  peerMessages: count,
  lastPeerMessage: id.nullable(),
  /** Who gave it its last job. */
  lastDispatcher: id.nullable(),
  /** The message that answered its last plan. Earlier plans cannot be answered any more. */
  planAnsweredAt: id,
  budgetLevel,
  /** The task for which its usage is counted. */
  chargedTaskId: id.nullable(),
  lastTurn: z.enum(['completed', 'interrupted', 'failed']).nullable(),
  lastWords: z.string().nullable(),
  /** The members that it wrote to in its last turn and may be waiting for. */
  awaits: json(z.array(id)),
  hasBackgroundCommand: flag,
  /** Its turn has ended, and it is not yet decided whether `worker_idle` runs. */
  needsIdleCheck: flag,
  openGate: z.enum(['worker_idle', 'worktree_setup', 'review_folder']).nullable(),
  idleFailures: count,
  /** Where its workspace's changes must be put before it does anything else. */
  asideBranch: z.string().nullable(),
  /** The submission in whose folder it runs. */
  reviewId: id.nullable(),
  /** Its conversation in the folder that it is not in, if its CLI cannot take one along. */
  parkedConversation: z.string().nullable(),
  /** For a fresh worker: the task that its conversation is about. */
  conversationTaskId: id.nullable(),
  attachment: json(attachment).nullable(),
  /** Set while its host is out of reach. It is empty if the cause is not known. */
  hostTrouble: z.string().nullable(),
  /** Its workspace is being taken off a host that is gone, or is still to be made on its new one. */
  relocation: z.enum(['leaving', 'arriving']).nullable(),
});

export const worker = z.object({ ...member.shape, ...profile.shape, ...state.shape, ...usage.shape });
export const rosterEntry = worker.pick({ id: true, name: true, state: true, isPlanning: true, lastDispatcher: true });

export type Budget = z.output<typeof budget>;
export type BudgetLevel = z.output<typeof budgetLevel>;
export type Usage = z.output<typeof usage>;
export type PauseReason = z.output<typeof pauseReason>;
export type WorkerProfile = z.output<typeof profile>;
export type WorkerChanges = Partial<WorkerProfile & z.output<typeof state>>;
export type Worker = z.output<typeof worker>;

export const PROFILE_KEYS = profile.keyof().options;

export const profileIn = (whole: WorkerProfile) =>
  Object.fromEntries(PROFILE_KEYS.map((key) => [key, whole[key]])) as WorkerProfile;

/** It takes turns, or will once it has started. */
export const isPresent = ({ state }: Pick<Worker, 'state'>) => state === 'running' || state === 'starting';

const FROM = 'FROM workers w JOIN members m USING (id)';
const SELECT = `SELECT m.*, w.* ${FROM}`;

export class Workers {
  constructor(
    private readonly db: Database,
    private readonly members: Members,
  ) {}

  /** For `workers/transitions.ts` alone. */
  insert(teamId: string, name: string, fields: WorkerProfile): Worker {
    const workerId = this.db.insert('members', { teamId, name, kind: 'worker' });
    this.db.insert('workers', { id: workerId, ...fields });
    this.members.forgetVariables();
    return this.require(workerId);
  }

  /** For `workers/transitions.ts` alone. */
  write(workerId: number, changes: WorkerChanges): void {
    this.db.update('workers', { id: workerId }, changes);
    if (changes.env) this.members.forgetVariables();
  }

  get(workerId: number | null): Worker | undefined {
    return workerId === null ? undefined : this.db.get(worker, `${SELECT} WHERE w.id = ?`, workerId);
  }

  require(workerId: number): Worker {
    return this.db.require(worker, `${SELECT} WHERE w.id = ?`, workerId);
  }

  /** A removed one too. */
  named(teamId: string, name: string): Worker | undefined {
    return this.db.get(worker, `${SELECT} WHERE m.teamId = ? AND m.name = ? AND m.isCurrent`, teamId, name);
  }

  inTeam(teamId: string): Worker[] {
    return this.db.all(worker, `${SELECT} WHERE m.teamId = ? AND w.state != 'removed' ORDER BY m.id`, teamId);
  }

  everIn(teamId: string): Worker[] {
    return this.db.all(worker, `${SELECT} WHERE m.teamId = ? ORDER BY m.id`, teamId);
  }

  /** Of removed workers too. */
  usageOf(teamId: string): Usage {
    const sql = `SELECT total(w.tokens) AS tokens, sum(w.usd) AS usd ${FROM} WHERE m.teamId = ?`;
    return this.db.require(usage, sql, teamId);
  }

  /** Whole rows are slow to make. */
  roster(teamId: string): z.output<typeof rosterEntry>[] {
    const sql = `SELECT id, m.name, w.state, w.isPlanning, w.lastDispatcher ${FROM}
      WHERE m.teamId = ? AND w.state != 'removed' ORDER BY id`;
    return this.db.all(rosterEntry, sql, teamId);
  }

  countToolCall(workerId: number): void {
    this.db.run('UPDATE workers SET toolCalls = toolCalls + 1 WHERE id = ?', workerId);
  }

  addUsage(workerId: number, tokens: number, usd: number | undefined): void {
    const sql =
      'UPDATE workers SET tokens = tokens + @tokens, usd = coalesce(usd + @usd, usd, @usd) WHERE id = @workerId';
    this.db.run(sql, { workerId, tokens, usd });
  }
}
