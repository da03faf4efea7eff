import * as z from 'zod';
import { budget, hint, kept, name, operation, templateName } from './operation.ts';

const teamFields = {
  id: z.string(),
  name: z.string(),
  cwd: z.string(),
  leadMemberId: z.string(),
  status: z.enum(['active', 'archived']),
  createdAt: z.string(),
  updatedAt: z.string(),
};

export const ownerStatus = z.enum(['alive', 'orphan', 'unbound']);

export const teamOperations = {
  team_create: operation({
    description: 'Create a team that you lead, or resume the unled team of that name.',
    callers: ['lead', 'user'],
    input: z.strictObject({
      name,
      cwd: z.string().optional().describe("Workers' folder; default: yours"),
      overwrite: z.boolean().optional().describe('Archive the team of that name first'),
      budget: budget.optional(),
      template: templateName
        .optional()
        .describe('Start its workers and tasks: build, dev, review, debug, or a file of .teamd/teams'),
      goal: z.string().optional().describe("With template: the workers' job, self-contained"),
      take_over: z.boolean().optional().describe('Take the team from a living lead'),
    }),
    output: z.object({
      ...teamFields,
      web: z.object({ url: z.string() }).optional(),
      resumed: z.boolean().optional(),
      workers: z.array(z.object({ name: z.string(), access: z.string() })).optional(),
      tasks: z.array(z.string()).optional(),
      kept,
      hint,
    }),
  }),

  team_list: operation({
    description: "List this project's teams.",
    callers: ['lead', 'user'],
    preApproved: true,
    input: z.strictObject({}),
    output: z.object({ teams: z.array(z.object({ ...teamFields, ownerStatus, yours: z.boolean() })), hint }),
  }),

  team_delete: operation({
    description: "End a team's workers and archive it.",
    callers: ['lead', 'user'],
    input: z.strictObject({ name, permanent: z.boolean().optional().describe('Erase its history too') }),
    output: z.object({
      ok: z.boolean(),
      name: z.string(),
      archived: z.boolean(),
      deleted: z.boolean(),
      kept,
      shutdown_failures: z.array(z.object({ member: z.string(), reason: z.string() })),
      hint,
    }),
  }),
};
