import * as z from 'zod';
import { type EmptyRule, hint, idWith, name, operation, team, usage } from './operation.ts';

export const MAX_TASKS_PER_CALL = 200;
export const TITLE_CHARS = 200;

const MAX_ATTEMPTS = 8;

export const taskStatus = z.enum(['pending', 'in_progress', 'in_review', 'completed', 'cancelled']);
export const taskId = idWith('t').regex(/^t\d{1,9}$/, 'a task id looks like "t3"');

export const title = z.string().trim().min(1).max(TITLE_CHARS);
const references = z.array(z.string().max(200)).max(MAX_TASKS_PER_CALL);
const ATTEMPTS_ARE = `give 2 to ${MAX_ATTEMPTS} workers' names in a list, or such a number`;
const isFitCount = (count: number) => count >= 2 && count <= MAX_ATTEMPTS;
const attempts = z
  .union([z.int().min(2), z.array(name)], ATTEMPTS_ARE)
  .refine((given) => isFitCount(Array.isArray(given) ? given.length : given), ATTEMPTS_ARE);
const fields = {
  body: z.string().optional(),
  assignee: name.optional(),
  role: z.string().trim().toLowerCase().max(100).optional(),
  depends_on: references.optional(),
  files: z.array(z.string().min(1).max(500)).max(200).optional(),
  reviewer: name.optional(),
  attempts: attempts.optional(),
};

export const taskEntry = z.strictObject({ key: z.string().max(200).optional(), title, ...fields });

export const attempt = z.object({
  assignee: z.string().nullable(),
  status: z.enum(['pending', 'in_progress', 'handed_in', 'picked', 'failed']),
  why: z.string().optional(),
  summary: z.string().optional(),
  gate: z.enum(['passed', 'failed', 'none']).optional(),
  size: z.object({ files: z.number(), added: z.number(), removed: z.number() }).optional(),
  usage,
  commit: z.string().optional(),
  branch: z.string().optional(),
});

const task = z.object({
  id: z.string(),
  title: z.string(),
  status: taskStatus,
  assignee: z.string().nullable(),
  blocked_by: z.array(z.string()),
  waits_for: z.string().optional(),
  reviewer: z.string().optional(),
  summary: z.string().optional(),
  body: z.string().optional(),
  notes: z.string().optional(),
  gate_overridden: z.boolean().optional(),
  commit: z.string().optional(),
  files: z.array(z.string()).optional(),
  attempts: z.array(attempt).optional(),
  reverts: z.string().optional(),
  reverted_by: z.string().optional(),
});

/** `depends_on: ""` is left to the schema to refuse, since only `[]` plainly clears the list. */
const EMPTY_IN_EDIT: Record<string, EmptyRule> = {
  body: 'clears',
  depends_on: 'clears',
  assignee: { refuse: 'leave it out to keep the assignee, or use requeue to let any worker take the task' },
};

const merge = {
  input: z.strictObject({
    team,
    name: name.optional().describe("Also this worker's files as they are"),
    into: z.string().min(1).max(200).optional().describe('Another branch, or a new one'),
    squash: z.boolean().optional(),
    dry_run: z.boolean().optional(),
    pull_request: z.boolean().optional().describe('Push and open a draft instead, if the user approves'),
  }),
  output: z.object({
    merged: z.boolean(),
    commit: z.string().optional(),
    branch: z.string().optional(),
    commits: z.array(z.object({ commit: z.string(), subject: z.string() })).optional(),
    files: z.array(z.string()).optional(),
    conflicts: z.array(z.string()).optional(),
    url: z.string().optional(),
    hint,
  }),
};

export const taskOperations = {
  task_create: operation({
    description:
      'Put a task, or a whole graph in `tasks`, on the board. Each goes by itself to its assignee or an idle worker of its role, once its dependencies are complete. Tasks whose `files` overlap take turns. With `attempts`, several workers each try it and you pick. You are woken for decisions and at the end.',
    workerDescription: "Put a task on the team's board. Its completion comes to you as mail.",
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({
      team,
      title: title.optional(),
      ...fields,
      tasks: z
        .array(taskEntry)
        .min(1)
        .max(MAX_TASKS_PER_CALL)
        .optional()
        .describe("depends_on may name another entry's key or title"),
    }),
    notForWorkers: ['tasks', 'attempts'],
    output: z.object({ task: task.optional(), tasks: z.array(task).optional(), gates: z.array(z.string()), hint }),
  }),

  task_update: operation({
    description:
      'Act on a task. approve and reject answer a review, and approve also lands a task whose gate keeps failing. revert undoes a landed one.',
    workerDescription:
      'complete your task with a summary, requeue it if you cannot do it, or approve or reject (with the reason in summary) one that you review.',
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({
      team,
      id: taskId.optional(),
      action: z.enum(['claim', 'complete', 'requeue', 'cancel', 'approve', 'reject', 'edit', 'revert']),
      summary: z.string().max(10_000).optional(),
      assignee: name.optional(),
      body: z.string().optional(),
      depends_on: references.optional(),
      include: z
        .array(z.string().min(1).max(1_000))
        .max(200)
        .optional()
        .describe('Held-back files that belong to the work'),
    }),
    whenEmpty: ({ action }) => (action === 'edit' ? EMPTY_IN_EDIT : {}),
    output: z.object({
      task,
      affected: z.array(z.string()).optional(),
      files: z.array(z.string()).optional(),
      held_back: z.array(z.string()).optional(),
      hint,
    }),
  }),

  task_list: operation({
    description: 'List the tasks, or show one in full.',
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({ team, status: taskStatus.optional(), assignee: name.optional(), id: taskId.optional() }),
    output: z.object({ tasks: z.array(task), running_gates: z.array(z.string()).optional(), hint }),
  }),

  work_merge: operation({
    description: "Bring the team's commits onto the user's branch, once the gate passes on the result.",
    callers: ['lead', 'user'],
    ...merge,
    whenEmpty: () => ({
      into: { refuse: "name a branch, or leave it out to use the user's" },
      dry_run: { refuse: 'pass true or false' },
    }),
  }),
};

/** Behind `teamd merge`. No agent is shown it. */
export const mergeOperations = {
  work_merge_wait: operation({ description: '`work_merge`, however long it takes.', callers: ['user'], ...merge }),
};
