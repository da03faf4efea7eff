import * as z from 'zod';
import { name, operation, team } from './operation.ts';
import { attempt, MAX_TASKS_PER_CALL, taskId, title } from './tasks.ts';
import { boardTask } from './web.ts';

const target = { team, id: taskId };
const strings = z.array(z.string());
/** The task that the call was about, or the one that it made. */
const outcome = z.object({ task: z.object({ id: z.string() }).optional() });

const work = z.object({
  /** Differs for each hand-in. */
  mark: z.string(),
  handed_in: z.boolean(),
  /** None until it is handed in from a workspace. */
  submission: z.number().optional(),
  held_back: z.array(z.object({ path: z.string(), why: z.string() })),
  /** The first of the new files that git ignores. */
  ignored: strings,
  ignored_count: z.number(),
});

const comparedAttempt = attempt.extend({
  key: z.number(),
  program: z.string().optional(),
  begun_at: z.number().optional(),
  ended_at: z.number().optional(),
  work,
  can_pick: z.boolean(),
});

/** `did` follows `who`, and is a sentence of its own without one. */
const move = z.object({
  seq: z.number(),
  at: z.string(),
  who: z.string().optional(),
  did: z.string(),
  why: z.string().optional(),
  setback: z.boolean(),
  by_gate: z.boolean(),
});

const choices = z.object({
  approve: z.enum(['as_reviewer', 'over_gate']).optional(),
  /** What comments become if they are sent now. */
  comments: z.enum(['reject', 'message', 'follow_up']).optional(),
  actions: z.array(z.enum(['edit', 'choose_reviewer', 'assign', 'requeue', 'cancel', 'revert'])),
});

const gateRun = z.object({
  seq: z.number(),
  gate: z.string(),
  worker: z.string().optional(),
  at: z.string(),
  passed: z.boolean(),
  ending: z.string(),
  output: z.string(),
});

const detail = z.object({
  task: boardTask,
  /** Whole, since an edit starts from it. */
  body: z.string().optional(),
  summary: z.string().optional(),
  role: z.string().optional(),
  files: strings,
  commit: z.string().optional(),
  reverts: z.string().optional(),
  reverted_by: z.string().optional(),
  reverting: z.string().optional(),
  paused: z.boolean(),
  /** The tasks that a cancellation or a revert would leave without it. */
  dependents: strings,
  work,
  attempts: z.array(comparedAttempt),
  /** It has attempts, or will have, and none was picked. */
  contested: z.boolean(),
  gates: z.array(gateRun),
  history: z.array(move),
  has_earlier: z.object({ gates: z.boolean(), history: z.boolean() }),
  can: choices,
  /** For `task_review`. */
  seen: z.string(),
  /** For `task_edit`. */
  seen_text: z.string(),
});

const comment = z.strictObject({
  path: z.string(),
  side: z.enum(['old', 'new']),
  line: z.int().min(0),
  text: z.string(),
  comment: z.string().trim().min(1),
  /** It was written on work that has been replaced since. */
  earlier: z.boolean().default(false),
});

export type Work = z.output<typeof work>;
export type Attempt = z.output<typeof comparedAttempt>;
export type Move = z.output<typeof move>;
export type Choices = z.output<typeof choices>;
export type TaskDetail = z.output<typeof detail>;

/** Behind the page's review of a task. No agent is shown these. */
export const reviewOperations = {
  task_detail: operation({
    description: "A task's text, attempts, gate runs and history, and what you can do with it now.",
    callers: ['user'],
    input: z.strictObject(target),
    output: detail,
  }),

  task_options: operation({
    description: 'The members, roles and open tasks that a task can name.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      members: strings,
      roles: strings,
      tasks: z.array(z.object({ id: z.string(), title: z.string() })),
    }),
  }),

  task_review: operation({
    description: 'Approves a task, picks an attempt or sends comments, unless the work has changed since it was shown.',
    callers: ['user'],
    input: z.strictObject({
      ...target,
      verdict: z.enum(['approve', 'pick', 'reject', 'message', 'follow_up']),
      seen: z.string().describe("`seen` from task_detail, or for a pick the mark of the attempt's work"),
      attempt: name.optional().describe('The worker whose attempt is picked, or sent back alone'),
      text: z.string().default(''),
      comments: z.array(comment).default([]),
    }),
    output: outcome,
  }),

  task_edit: operation({
    description: 'Edits a task, unless somebody has done so since it was shown.',
    callers: ['user'],
    input: z.strictObject({
      ...target,
      seen: z.string().describe('`seen_text` from task_detail'),
      title: title.optional(),
      body: z.string().optional(),
      depends_on: z.array(taskId).max(MAX_TASKS_PER_CALL).optional(),
      reviewer: z
        .union([name, z.literal('')])
        .optional()
        .describe('Empty for none'),
    }),
    output: outcome,
  }),

  task_steer: operation({
    description: 'Assigns, requeues, cancels or reverts a task, and does not wait for its checks.',
    callers: ['user'],
    input: z.strictObject({
      ...target,
      action: z.enum(['assign', 'requeue', 'cancel', 'revert']),
      assignee: name.optional().describe('With none, any worker may take it'),
      reason: z.string().max(10_000).optional(),
    }),
    output: outcome,
  }),
};
