import * as z from 'zod';
import { messageId, name, operation, usage } from './operation.ts';
import { taskStatus } from './tasks.ts';
import { chatMessage } from './views.ts';

const team = name.optional().describe('A name in this project, or the id of any team');
const place = { team: z.string(), team_id: z.string(), archived: z.boolean() };

const task = z.object({
  id: z.string(),
  title: z.string(),
  status: taskStatus,
  created_by: z.string(),
  assignee: z.string().optional(),
  reviewer: z.string().optional(),
  depends_on: z.array(z.string()),
  body: z.string().optional(),
  summary: z.string().optional(),
  created_at: z.string(),
  updated_at: z.string(),
});

const member = z.object({
  id: z.number(),
  name: z.string(),
  kind: z.enum(['worker', 'joined']),
  role: z.string().optional(),
  program: z.string().optional(),
  model: z.string().optional(),
  access: z.string().optional(),
  usage: usage.optional(),
});

/** `text` is what its recipients got, and `shown_text` what people read, where that differs. */
const recordedMessage = chatMessage.extend({ shown_text: z.string().optional() });

export type RecordedMessage = z.output<typeof recordedMessage>;
export type RecordedTask = z.output<typeof task>;

/** What live and archived teams have said and done. */
export const historyOperations = {
  search: operation({
    description: 'The messages and tasks that hold every word of the query, newest first.',
    callers: ['user'],
    input: z.strictObject({
      query: z.string().max(1_000, 'a search may have 1,000 characters'),
      team,
      all: z.boolean().default(false).describe("With no team: every project's teams, not only this one's"),
      before: messageId.optional().describe('For the next page, which has messages only'),
      limit: z.int().min(1).max(200).default(20),
    }),
    output: z.object({
      messages: z.array(chatMessage.extend({ ...place, excerpt: z.string() })),
      tasks: z.array(task.pick({ id: true, title: true, status: true }).extend({ ...place, excerpt: z.string() })),
      more: z.boolean(),
    }),
  }),

  export_team: operation({
    description: 'A team and everyone who was ever in it.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      id: z.string(),
      name: z.string(),
      project: z.string(),
      status: z.enum(['active', 'archived']),
      created_at: z.string(),
      members: z.array(member),
    }),
  }),

  export_tasks: operation({
    description: "A page of a team's tasks, uncut and oldest first.",
    callers: ['user'],
    input: z.strictObject({ team, after: z.int().min(0) }),
    output: z.object({ rows: z.array(task), next: z.number().optional() }),
  }),

  export_messages: operation({
    description: "A page of a team's messages, uncut and oldest first.",
    callers: ['user'],
    input: z.strictObject({ team, after: z.int().min(0) }),
    output: z.object({ rows: z.array(recordedMessage), next: z.number().optional() }),
  }),
};
