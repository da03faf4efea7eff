import * as z from 'zod';
import { operation, team } from './operation.ts';
import { state } from './state.ts';

const into = z.string().min(1).max(200).optional();

const named = z.object({ id: z.string(), title: z.string(), worker: z.string().optional() });
const commit = z.object({ commit: z.string(), subject: z.string() });

const landed = named.partial({ id: true }).extend({
  commit: z.string(),
  pushed: z.boolean(),
  gate_overridden: z.boolean(),
  reverted_by: z.string().optional(),
  can_revert: z.boolean(),
});

/** The merge or push that is under way, or else how the page's last one ended. */
const delivery = z.object({
  outcome: z.enum(['running', 'done', 'nothing', 'failed']),
  title: z.string(),
  text: z.string().optional(),
  /** When it began, or ended. */
  at: z.number().optional(),
});

const liveGate = z.object({
  id: z.string(),
  gate: z.string(),
  task: z.string().optional(),
  what: z.string().optional(),
  /** It checks a merge or a push. */
  for_delivery: z.boolean(),
  host: z.string().optional(),
  since: z.number(),
  output: z.string(),
});

const push = z.object({
  remote: z.string(),
  addresses: z.array(z.string()),
  /** The branch that is pushed. */
  head: z.string(),
  repository: z.string(),
  /** Of the pull request that would be updated. */
  url: z.string().optional(),
  /** The person's own commits that would go with it. */
  own_commits: z.array(commit),
  workflows: z.array(z.string()),
  rounds: z.number(),
});

const plan = z.object({
  /** Stands for all of this. `merge_start` takes it, and refuses if any of it has changed. */
  seen: z.string(),
  /** The branch that gets the work, or the pull request's base. */
  into: z.string(),
  place: z.enum(['checked_out', 'elsewhere', 'new_branch', 'remote']),
  from: z.string(),
  to: z.string(),
  commits: z.array(commit),
  is_empty: z.boolean(),
  conflict: z
    .object({
      task: z.string().optional(),
      files: z.array(z.string()),
      /** The task that mends it, or else whether one can be made. */
      repair: z.string().optional(),
      can_repair: z.boolean(),
    })
    .optional(),
  /** The person's uncommitted or ignored files that it would write over. */
  in_the_way: z.array(z.string()),
  push: push.optional(),
});

export type Landed = z.output<typeof landed>;
export type DeliveryView = z.output<typeof delivery>;
export type LiveGateView = z.output<typeof liveGate>;
export type MergePlan = z.output<typeof plan>;

/** Behind the page's Land view. No agent is shown these. */
export const landOperations = {
  land: operation({
    description: "A team's landing queue, what has landed and is not merged, and its pull request.",
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      /** The team's own branch. It has none until a worker has a workspace. */
      branch: z.string().optional(),
      queue: z.array(named.extend({ state })),
      queue_total: z.number(),
      /** Open tasks whose last check has failed. */
      sent_back: z.array(named.extend({ gate: z.string(), ending: z.string(), output: z.string(), at: z.number() })),
      landed: z.array(landed),
      landed_total: z.number(),
      delivery: delivery.optional(),
      pull_request: z.object({ url: z.string(), number: z.number(), is_open: z.boolean(), state }).optional(),
    }),
  }),

  live_gates: operation({
    description: 'The gates, hooks and set-up that are running, with what they have printed so far.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({ gates: z.array(liveGate) }),
  }),

  merge_preview: operation({
    description: 'What a merge or a pull request would bring. No gate runs, and no branch changes.',
    callers: ['user'],
    input: z.strictObject({ team, into, pull_request: z.boolean().optional() }),
    /** With no `plan`, `obstacle` or `is_busy`, no branch is given and the team has no target. */
    output: z.object({
      plan: plan.optional(),
      obstacle: z.string().optional(),
      is_busy: z.boolean().optional(),
      current_branch: z.string().optional(),
    }),
  }),

  merge_start: operation({
    description: 'Begins the `work_merge` that was previewed. `land` tells how it goes.',
    callers: ['user'],
    input: z.strictObject({
      team,
      into,
      seen: z.string().max(100),
      squash: z.boolean().optional(),
      pull_request: z.boolean().optional(),
    }),
    output: z.object({ ok: z.boolean() }),
  }),
};
