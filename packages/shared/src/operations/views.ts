import * as z from 'zod';
import { deliveryState, messageKind } from './mail.ts';
import { budget, messageId, name, operation, team, usage } from './operation.ts';
import { state } from './state.ts';
import { ownerStatus } from './teams.ts';

const limit = z.int().min(1).max(200).default(50);
const ok = z.object({ ok: z.boolean() });

const member = z.object({
  id: z.number(),
  name: z.string(),
  kind: z.enum(['lead', 'worker', 'joined']),
  activity: z.enum(['starting', 'idle', 'working', 'waiting', 'asleep', 'paused', 'dead', 'failed', 'removed', 'gone']),
  state,
  /** What the person can do with it now. */
  controls: z.array(z.enum(['pause', 'resume', 'interrupt', 'remove'])),
  /** A worker's adapter, or the client of a lead or a joined member. */
  program: z.string().optional(),
  host: z.string().optional(),
  model: z.string().optional(),
  effort: z.string().optional(),
  role: z.string().optional(),
  access: z.string().optional(),
  cwd: z.string().optional(),
  /** Where it works instead, or did. */
  worktree: z.string().optional(),
  branch: z.string().optional(),
  pid: z.number().optional(),
  task: z.string().optional(),
  /** The call that has no result yet. */
  tool: z.object({ name: z.string(), input: z.string() }).optional(),
  /** Only while a turn runs. */
  turn_started_at: z.string().optional(),
  /** In this turn, or in the last. */
  tool_calls: z.number().optional(),
  usage: usage.optional(),
  budget: budget.optional(),
  unread: z.number(),
  /** Paused by the person, so `worker_resume` lets it go on. */
  held: z.boolean().optional(),
});

const ask = z.object({
  id: z.string(),
  kind: z.enum(['approval', 'plan']),
  worker: z.string(),
  /** `command`, a tool's name, or `plan`. */
  subject: z.string(),
  request: z.string(),
  /** `chat` with this id and `whole` has the rest. */
  truncated: z.boolean(),
  at: z.string(),
});

export const chatMessage = z.object({
  id: z.string(),
  from: z.string(),
  kind: messageKind,
  text: z.string(),
  truncated: z.boolean(),
  reply_to: z.string().optional(),
  task_id: z.string().optional(),
  created_at: z.string(),
  to: z.array(z.object({ name: z.string(), state: deliveryState, copy: z.boolean() })),
  approval: z
    .object({ worker: z.string(), subject: z.string(), ending: z.string().optional(), reason: z.string().optional() })
    .optional(),
});

const step = z.object({
  /** Grows along the transcript. */
  position: z.number(),
  at: z.string().optional(),
  kind: z.enum(['turn', 'turn_end', 'input', 'text', 'call', 'result', 'note']),
  /** The words, a call's input, its result, or a turn's outcome. */
  text: z.string(),
  from: z.string().optional(),
  tool: z.string().optional(),
  /** Pairs a result with its call. */
  call: z.string().optional(),
  error: z.boolean().optional(),
  diff: z.string().optional(),
});

export type MemberView = z.output<typeof member>;
export type Ask = z.output<typeof ask>;
export type ChatMessage = z.output<typeof chatMessage>;
export type Step = z.output<typeof step>;

const teamView = z.object({
  id: z.string(),
  name: z.string(),
  project: z.string(),
  cwd: z.string(),
  status: z.enum(['active', 'archived']),
  ownerStatus,
  created_at: z.string(),
  stopped: z.boolean(),
  usage,
  budget: budget.optional(),
  open_tasks: z.number(),
  waiting: z.string().optional(),
  /** `waiting` only lists the open tasks, none of which can run. */
  is_standstill: z.boolean().optional(),
  members: z.array(member),
  /** The workers that an active team has lost, with what it takes to read their transcripts. */
  removed: z.array(member),
  /** Of all workers and joined members ever, in order of arrival, so that each keeps a colour of its own. */
  names: z.array(z.string()),
  asks: z.array(ask),
  /** The tasks that wait for the person's verdict. */
  reviews: z.array(z.object({ id: z.string(), title: z.string(), pick: z.boolean() })),
});

export type TeamView = z.output<typeof teamView>;

/** Behind the web page and the terminal view. No agent is shown these. */
export const viewOperations = {
  overview: operation({
    description: "Every project's teams, with their members and their open approvals and plans.",
    callers: ['user'],
    input: z.strictObject({ archived: z.boolean().default(false) }),
    output: z.object({ teams: z.array(teamView), position: z.number() }),
  }),

  chat: operation({
    description: "A page of a team's messages, oldest first: the latest, or those before or after one.",
    callers: ['user'],
    input: z.strictObject({
      team,
      before: messageId.optional(),
      after: messageId.optional(),
      ids: z.array(messageId).max(200).optional(),
      member: name.optional().describe('Only from or to this member'),
      whole: z.boolean().default(false).describe('With one id: the text uncut'),
      limit,
    }),
    output: z.object({ messages: z.array(chatMessage), more: z.boolean() }),
  }),

  chat_seen: operation({
    description: "Marks the person's own mail as read, up to this message.",
    callers: ['user'],
    input: z.strictObject({ team, through: messageId }),
    output: ok,
  }),

  transcript: operation({
    description: "A page of a member's steps, oldest first: the latest, or those before or after a position.",
    callers: ['user'],
    input: z.strictObject({
      member_id: z.int().positive(),
      before: z.int().min(0).optional(),
      after: z.int().min(0).optional(),
      limit,
    }),
    output: z.object({ steps: z.array(step), more: z.boolean(), unavailable: z.string().optional() }),
  }),

  worker_interrupt: operation({
    description: "Ends a worker's turn.",
    callers: ['user'],
    input: z.strictObject({ team, name }),
    output: ok,
  }),

  worker_pause: operation({
    description: 'Halts a worker after its current tool call, until the person resumes it.',
    callers: ['user'],
    input: z.strictObject({ team, name }),
    output: ok,
  }),

  worker_resume: operation({
    description: 'Lets a paused worker go on.',
    callers: ['user'],
    input: z.strictObject({ team, name }),
    output: ok,
  }),

  team_stop: operation({
    description: 'Halts every worker at once and ends their commands. Nothing is lost.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: ok,
  }),

  team_resume: operation({
    description: 'Lets a stopped team go on.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: ok,
  }),
};
