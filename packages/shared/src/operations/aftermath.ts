import * as z from 'zod';
import { operation, team, usage } from './operation.ts';
import { standingState } from './progress.ts';

const taskFields = { id: z.string(), title: z.string(), worker: z.string().optional() };

const completedTask = z.object({
  ...taskFields,
  at: z.string(),
  summary: z.string().optional(),
  /** The address of the issue that it was made of. */
  issue: z.string().optional(),
  reverted_by: z.string().optional(),
  gate_overridden: z.boolean().optional(),
  held_back: z.array(z.string()).optional(),
  usage,
});

const leftover = z.object({
  /** `ending`: the workspaces and the repository of a team whose end was cut off. */
  kind: z.enum(['branch', 'folder', 'ending']),
  /** A branch's name, or a path. */
  name: z.string(),
  repository: z.string().optional(),
  commit: z.string().optional(),
  team: z.string().optional(),
  /** `spare`: nothing is lost with it. `unmerged`: it may hold the only copy of some work. `yours`: it is never removed. */
  state: z.enum(['spare', 'unmerged', 'yours']),
  why: z.string(),
});

const teamReport = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(['active', 'archived']),
  standing: standingState,
  /** `text` says how it stands, and `waiting` why it needs the person. */
  pull_request: z.object({ url: z.string(), state: z.enum(['open', 'merged', 'closed']), text: z.string() }).optional(),
  landed: z.array(
    completedTask.extend({
      commit: z.string(),
      merged: z.boolean(),
      files: z.array(z.string()),
      file_count: z.number(),
    }),
  ),
  /** With no commit: in a shared folder, or with no change. */
  completed: z.array(completedTask),
  failed: z.array(z.object({ ...taskFields, status: z.string(), why: z.string() })),
  failed_workers: z.array(z.object({ name: z.string(), why: z.string() })),
  open: z.array(z.object({ ...taskFields, status: z.string(), waits_for: z.string().optional() })),
  /** What the person has to do. */
  waiting: z.array(z.string()),
  unmerged: z.object({
    /** All of them, whenever they landed. */
    tasks: z.array(z.string()),
    /** The branch that has those. */
    branch: z.string().optional(),
    /** Work that never landed. */
    kept: z.array(leftover.pick({ kind: true, name: true, why: true })),
  }),
  cost: usage.extend({
    workers: z.array(usage.extend({ name: z.string(), adapter: z.string(), host: z.string().optional() })),
  }),
  /** What this report could not find out, or leaves out. */
  notes: z.array(z.string()),
});

export type Leftover = z.output<typeof leftover>;
export type TeamReport = z.output<typeof teamReport>;

const pruneScope = { team, all: z.boolean().optional() };

/** What came of a team's work, and what it left. No agent is shown these. */
export const aftermathOperations = {
  report: operation({
    description: "What landed, failed, waits, is unmerged and was spent, for this project's teams.",
    callers: ['user'],
    input: z.strictObject({ team, since: z.number().optional() }),
    output: z.object({ since: z.string().optional(), teams: z.array(teamReport) }),
  }),

  prune_list: operation({
    description: 'What ended teams have left. Changes nothing.',
    callers: ['user'],
    input: z.strictObject(pruneScope),
    output: z.object({ leftovers: z.array(leftover), notes: z.array(z.string()) }),
  }),

  prune: operation({
    description: 'Removes those of these leftovers that are still as prune_list showed them.',
    callers: ['user'],
    input: z.strictObject({ ...pruneScope, leftovers: z.array(leftover) }),
    output: z.object({ removed: z.array(leftover), failed: z.array(z.object({ name: z.string(), why: z.string() })) }),
  }),
};
