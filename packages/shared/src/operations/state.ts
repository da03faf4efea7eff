import * as z from 'zod';
import { name, operation } from './operation.ts';
import { taskId } from './tasks.ts';

/** Where a task or a member stands, in words for people. The page, `top`, `status` and `why` all show this. */
export const state = z.object({
  /** What is `waiting` goes on by itself. What is `stuck` has gone wrong, and what `needs_person` awaits a decision. */
  kind: z.enum(['running', 'needs_person', 'stuck', 'waiting', 'done', 'cancelled']),
  label: z.string(),
  /** Whole sentences, which may quote an agent or a vendor. */
  reason: z.string().optional(),
  /** What the person can do about it. */
  remedy: z.string().optional(),
  /** The remedy for someone who has the page open, where that has a control for it. */
  on_page: z.string().optional(),
  /** The same for all that one thing holds up. Work that runs or waits its turn has none. */
  cause: z.string().optional(),
  /** It can end with no event that concerns states, so a view must look again. */
  lapses: z.boolean().optional(),
});

export type State = z.output<typeof state>;

/** One cause, with all that it holds up. */
const holdup = z.object({ state, workers: z.array(z.string()), tasks: z.array(z.string()) });

export type Holdup = z.output<typeof holdup>;

export const stateOperations = {
  task_states: operation({
    description: 'Where each of these tasks stands, by its id.',
    callers: ['user'],
    input: z.strictObject({ team: name.optional(), ids: z.array(taskId).max(1_000) }),
    output: z.object({ states: z.record(z.string(), state) }),
  }),

  holdups: operation({
    description: "What holds up a team's workers and tasks, and what to do about it. The most pressing comes first.",
    callers: ['user'],
    input: z.strictObject({ team: name.optional() }),
    output: z.object({ holdups: z.array(holdup), more: z.number() }),
  }),
};
