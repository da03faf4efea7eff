import * as z from 'zod';
import { backlog, issue } from './backlog.ts';
import { name, operation, templateName } from './operation.ts';
import { teamOperations } from './teams.ts';

const member = z.object({
  name: z.string(),
  role: z.string().optional(),
  adapter: z.string().optional(),
  model: z.string().optional(),
  access: z.string().optional(),
  isolation: z.string().optional(),
  /** In a plan, where it would go. */
  host: z.string().optional(),
});

const template = z.object({
  name: z.string(),
  source: z.string(),
  description: z.string(),
  manager: z.string().optional(),
  reviewer: z.string().optional(),
  members: z.array(member),
  tasks: z.array(
    z.object({
      title: z.string(),
      assignee: z.string().optional(),
      role: z.string().optional(),
      reviewer: z.string().optional(),
      depends_on: z.array(z.string()).optional(),
    }),
  ),
  notes: z.array(z.string()),
});

export type ShownTemplate = z.output<typeof template>;

const start = z.strictObject({
  template: templateName,
  name: name.optional(),
  overwrite: z.boolean().optional(),
  goal: z.string().optional(),
  backlog: backlog.optional(),
});

export const templateOperations = {
  templates: operation({
    description: 'The templates as they are written, or one of them.',
    callers: ['user'],
    input: z.strictObject({ name: templateName.optional() }),
    output: z.object({ templates: z.array(template), problems: z.array(z.string()) }),
  }),

  template_plan: operation({
    description: 'What team_create would start from a template, and what would stop it. Changes nothing.',
    callers: ['user'],
    input: start,
    output: z.object({
      team: z.string(),
      exists: z.boolean(),
      /** With roles and settings applied, and without what the team has already. */
      template,
      problems: z.array(z.string()),
    }),
  }),

  issues_read: operation({
    description:
      "The open GitHub issues of this folder's repository that have one of these numbers, or all these labels.",
    callers: ['user'],
    input: z.strictObject({
      numbers: z.array(z.int().positive()).optional(),
      labels: z.array(z.string().min(1)).optional(),
    }),
    output: z.object({ issues: z.array(issue), notes: z.array(z.string()) }),
  }),

  template_start: operation({
    description: 'team_create with a template, and with a task for each new item of a backlog.',
    callers: ['user'],
    input: start.extend({ name }),
    output: teamOperations.team_create.output,
  }),
};
