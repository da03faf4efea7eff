import * as z from 'zod';
import { hint, messageId, operation, team } from './operation.ts';

const reason = z.string().max(10_000).optional();
const allowance = z.object({
  id: z.string(),
  /** Absent if it holds for the whole project. */
  team: z.string().optional(),
  subject: z.string(),
  request: z.string(),
  prefix: z.boolean(),
});

export const decisionOperations = {
  approval_answer: operation({
    description: "Answer a worker's request for more rights. Allow only what the user would.",
    callers: ['lead', 'user'],
    input: z.strictObject({
      team,
      id: messageId,
      decision: z.enum(['allow', 'allow_always', 'deny']).describe('allow_always: this exact request, in this team'),
      request: z.string().optional().describe('To allow: its exact text, for the user to see'),
      reason,
    }),
    output: z.object({ ok: z.boolean(), hint }),
  }),

  plan_answer: operation({
    description: "Approve a worker's plan, or reject it with a reason.",
    callers: ['lead', 'user'],
    preApproved: true,
    input: z.strictObject({ team, id: messageId, decision: z.enum(['approve', 'reject']), reason }),
    output: z.object({ ok: z.boolean(), hint }),
  }),

  decide: operation({
    description: "The person's answer to an approval or a plan.",
    callers: ['user'],
    input: z.strictObject({
      id: messageId,
      allow: z.boolean(),
      reason,
      always: z.boolean().optional(),
      prefix: z.string().optional(),
      project: z.boolean().optional(),
    }),
    output: z.object({ ok: z.boolean(), request: z.string().optional() }),
  }),

  allowance_list: operation({
    description: 'What is allowed for good in this project and in its teams.',
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({ allowances: z.array(allowance) }),
  }),

  allowance_withdraw: operation({
    description: 'Take back something that was allowed for good.',
    callers: ['user'],
    input: z.strictObject({ id: z.string() }),
    output: allowance,
  }),
};
