import * as z from 'zod';
import { operation, team } from './operation.ts';

export const standingState = z.enum(['working', 'done', 'stuck', 'needs_person']);

export const progressOperations = {
  standing: operation({
    description: 'Where a team stands: working, done, stuck, or in need of the person.',
    callers: ['user'],
    input: z.strictObject({
      team,
      /** The `mark` of an earlier answer. This one comes once something is different. */
      after: z.string().max(100).optional(),
      /** The caller tells the person of requests, so a headless lead's are not denied for want of anyone to ask. */
      attends: z.boolean().default(false),
    }),
    output: z.object({
      team: z.string(),
      team_id: z.string(),
      state: standingState,
      text: z.string(),
      reasons: z.array(z.object({ state: standingState, text: z.string() })),
      tasks: z.object({ completed: z.number(), cancelled: z.number(), open: z.number() }),
      /** The person's mail, with the lead's if the team has none. */
      unread: z.number(),
      mark: z.string(),
    }),
  }),
};
