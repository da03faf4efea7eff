import * as z from 'zod';
import { joinedMembers } from './members.ts';
import { budget, hint, kept, name, operation, team, usage, vendorWord } from './operation.ts';

export const sessionState = z.enum(['starting', 'running', 'dead', 'failed']);
export const activity = z.enum(['idle', 'working', 'waiting', 'asleep', 'paused']);

const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'not a variable name')
  .refine((key) => !/^TEAMD_/i.test(key), "TEAMD_ variables are teamd's own");

export const workerOperations = {
  worker_add: operation({
    description: 'Start a worker, and return once it is ready. It sees none of your conversation.',
    callers: ['lead', 'user'],
    input: z.strictObject({
      team,
      name,
      task: z.string().optional().describe('Its first job, self-contained'),
      system_prompt: z.string().optional().describe('Its standing role'),
      role: z.string().max(100).optional().describe('explore (read-only), coder, inspector, or a role file'),
      access: z.enum(['read-only', 'edit', 'full']).optional(),
      plan_approval: z.boolean().optional().describe('Read-only until you approve its plan'),
      adapter: name.optional().describe('claude-code (default), codex, gemini-cli, opencode, cursor'),
      model: vendorWord.optional(),
      effort: vendorWord.optional(),
      cwd: z.string().optional(),
      env: z.record(variableName, z.string().regex(/^[^\0]*$/, 'a value cannot hold a NUL')).optional(),
      isolation: z.enum(['worktree']).optional().describe("Its own git clone; completed tasks land on the team's"),
      host: z
        .union([name, z.array(name).min(1).max(100)])
        .optional()
        .describe('Machines from the config, or local'),
      count: z.int().min(1).max(1000).optional().describe('Adds NAME-1 to NAME-N'),
      fresh: z.boolean().optional().describe('A new conversation for each task'),
      budget: budget.optional(),
      fallback: name.optional().describe('Adapter to go on under at a usage limit'),
      gather: z.boolean().optional(),
      on_existing: z
        .enum(['error', 'overwrite', 'reuse'])
        .optional()
        .describe('reuse: go on with a removed or dead worker and its memory'),
    }),
    whenEmpty: () => ({ access: { refuse: 'pass "read-only", "edit" or "full", or leave it out for the default' } }),
    output: z.object({
      team: z.string(),
      name: z.string(),
      sessionState,
      mode: z.enum(['create', 'overwrite', 'reuse']),
      access: z.string(),
      host: z.string().optional(),
      branch: z.string().optional(),
      /** With `count`: the names that started on each host, that did not, and that were running before. */
      started: z.record(z.string(), z.array(z.string())).optional(),
      failed: z.array(z.string()).optional(),
      existing: z.array(z.string()).optional(),
      revived_from_dead: z.boolean().optional(),
      message_id: z.string().optional(),
      hint,
    }),
  }),

  worker_list: operation({
    description: 'List the workers with their state and usage.',
    callers: ['lead', 'worker', 'user'],
    preApproved: true,
    input: z.strictObject({
      team,
      name: name.optional().describe("Adds this worker's last steps"),
      offset: z.int().min(0).optional(),
    }),
    notForWorkers: ['name'],
    output: z.object({
      members: joinedMembers,
      workers: z.array(
        z.object({
          name: z.string(),
          adapter: z.string(),
          host: z.string().optional(),
          waits_for: z.string().optional(),
          sessionState,
          activity,
          access: z.string(),
          pays_with: z.string().optional(),
          /** In tokens, as of its last model call. */
          context: z.object({ used: z.number(), size: z.number().optional() }).optional(),
          usage,
          budget: budget.optional(),
          task: z.string().optional(),
          recent: z.array(z.string()).optional(),
        }),
      ),
      usage,
      budget: budget.optional(),
      hint,
    }),
  }),

  worker_remove: operation({
    description: 'End a worker and its commands. Its profile and memory are kept.',
    callers: ['lead', 'user'],
    input: z.strictObject({
      team,
      name,
      graceful: z.boolean().optional().describe('Let it finish its turn and say last words'),
    }),
    output: z.object({ ok: z.boolean(), team: z.string(), name: z.string(), kept, hint }),
  }),
};
