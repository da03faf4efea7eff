import * as z from 'zod';
import { hint, messageId, name, operation, team } from './operation.ts';
import { taskId, title } from './tasks.ts';

const role = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}]{1,100}$/u, 'use 1 to 100 characters on one line');
const time = z.number();
const status = z.enum(['queued', 'acked', 'in_review', 'completed', 'cancelled']);

const task = z.object({
  id: z.string(),
  title: z.string(),
  body: z.string(),
  created_by: z.string(),
  assigned_to: z.string().nullable(),
  status,
  lease_owner: z.string().nullable(),
  lease_expires_at: time.nullable(),
  result_summary: z.string().nullable(),
  created_at: time,
  updated_at: time,
  completed_at: time.nullable(),
  notes: z.string().optional(),
  builds_on: z.string().optional(),
});

const message = z.object({
  id: z.number(),
  from: z.string(),
  to: z.string(),
  content: z.string(),
  created_at: time,
  read: z.boolean(),
  kind: z.enum(['note', 'task_assigned']),
  task_id: z.string().nullable(),
  reply_to: z.number().nullable(),
  task: task.nullable(),
  /** The person may approve or deny it. */
  needs_decision: z.boolean().optional(),
  possible_repeat: z.boolean().optional(),
});

const agent = z.object({
  id: z.string(),
  role: z.string(),
  joined_at: time,
  last_seen: time.nullable(),
  status: z.enum(['active', 'archived']),
  archived_at: time.nullable(),
  client_type_raw: z.string().nullable(),
  protocol_version_raw: z.number().nullable(),
  effective_client_type: z.string(),
  effective_protocol_version: z.number(),
  supports_task_commands: z.boolean(),
  supports_json_receive: z.boolean(),
  kind: z.enum(['lead', 'worker', 'joined']),
  presence: z.string(),
});

const position = z.tuple([z.int(), z.int()]);
const taskOutcome = z.object({ id: z.string(), title: z.string(), status: z.string() });

/** How results that list workers show those who joined. */
export const joinedMembers = z
  .array(
    z.object({
      name: z.string(),
      role: z.string(),
      presence: z.enum(['active', 'idle', 'stale']),
      last_seen: z.string(),
    }),
  )
  .optional();

/** For members in their own terminals: one tool, and what is behind squad's commands. */
export const memberOperations = {
  team_join: operation({
    description: "Join this project's team as a member, if the user asks.",
    callers: ['lead'],
    input: z.strictObject({
      role: role.optional(),
      name: name.optional(),
      team: name.optional(),
      leave: z.boolean().optional(),
    }),
    output: z.object({ team: z.string(), name: z.string(), instructions: z.string().optional(), hint }),
  }),

  member_join: operation({
    description: 'Joins under a free name.',
    callers: ['user'],
    input: z.strictObject({
      team,
      name,
      role: role.optional(),
      client: name.optional(),
      protocol: z.int().min(0).optional(),
    }),
    output: z.object({ team: z.string(), name: z.string(), role: z.string(), prompt: z.string().optional() }),
  }),

  member_leave: operation({
    description: 'Archives a joined member, and keeps its mail.',
    callers: ['user'],
    input: z.strictObject({ team, name }),
    output: z.object({ name: z.string() }),
  }),

  member_list: operation({
    description: 'Everyone in the team.',
    callers: ['user'],
    input: z.strictObject({ team, all: z.boolean().optional() }),
    output: z.object({ team: z.string().optional(), agents: z.array(agent) }),
  }),

  member_send: operation({
    description: "Sends in a joined member's name.",
    callers: ['user'],
    input: z.strictObject({
      team,
      from: name,
      to: z.string(),
      text: z.string(),
      reply_to: messageId.optional(),
      task_id: taskId.optional(),
    }),
    output: z.object({
      matched_recipients: z.array(z.string()),
      dead_recipients: z.array(z.string()).optional(),
      hint,
    }),
  }),

  member_receive: operation({
    description: "Leases a joined member's unread mail. With wait_until, a time in milliseconds, it waits for some.",
    callers: ['user'],
    input: z.strictObject({ team, name, wait_until: time.optional() }),
    output: z.object({ messages: z.array(message), more: z.boolean() }),
  }),

  member_history: operation({
    description: "A page of the team's mail, oldest first.",
    callers: ['user'],
    input: z.strictObject({
      team,
      member: name.optional(),
      from: name.optional(),
      to: name.optional(),
      since: time.optional(),
      unread_only: z.boolean().optional(),
      after: position.default([0, 0]),
    }),
    output: z.object({ messages: z.array(message), next: position.optional() }),
  }),

  member_task_create: operation({
    description: "Creates a task in a joined member's name.",
    callers: ['user'],
    input: z.strictObject({
      team,
      from: name,
      assignee: name,
      title,
      body: z.string().optional(),
    }),
    output: z.object({ task: taskOutcome.optional(), warning: hint }),
  }),

  member_task_update: operation({
    description: "Acts on a task in a joined member's name.",
    callers: ['user'],
    input: z.strictObject({
      team,
      from: name,
      id: taskId,
      action: z.enum(['claim', 'complete', 'requeue', 'approve', 'reject']),
      summary: z.string().max(10_000).optional(),
      assignee: name.optional(),
    }),
    output: z.object({ task: taskOutcome, hint }),
  }),

  member_tasks: operation({
    description: 'A page of the tasks, oldest first.',
    callers: ['user'],
    input: z.strictObject({ team, agent: name.optional(), status: status.optional(), after: z.int().default(0) }),
    output: z.object({ tasks: z.array(task), next: z.number().optional() }),
  }),

  roles_built_in: operation({
    description: 'The built-in roles, whatever files override them.',
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({ roles: z.array(z.object({ name: z.string(), description: z.string(), prompt: z.string() })) }),
  }),
};
