import * as z from 'zod';
import { budget, name, operation, team, usage } from './operation.ts';

const gates = z.record(z.string(), z.string());
const words = z.array(z.string());
const sandbox = z.object({
  enabled: z.boolean().optional(),
  network: words.optional(),
  ports: z.array(z.number()).optional(),
  read: words.optional(),
  write: words.optional(),
  env: words.optional(),
});
const account = { usage, budget: budget.optional() };

/** The person's own controls over what runs and what is spent. No agent is shown these. */
export const controlOperations = {
  gates_show: operation({
    description: "The project's gates and sandbox settings as its config words them, and as they were accepted.",
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({
      project: z.string(),
      configured: gates,
      accepted: gates,
      /** The user's own gates. */
      own: gates,
      sandbox: z.object({ configured: sandbox, accepted: sandbox }),
      /** The gates and hooks that may run outside the sandbox, in the wording that was accepted for that. */
      outside: gates,
      /** Why this machine has no sandbox, and whether gates may run all the same. */
      obstacle: z.object({ detail: z.string(), fix: z.string(), isAccepted: z.boolean() }).optional(),
      /** What the config files have that is ignored. */
      warnings: z.array(z.string()).optional(),
    }),
  }),

  gates_accept: operation({
    description: "Accepts this wording of the project's gates and sandbox settings. What is left out stays as it was.",
    callers: ['user'],
    input: z.strictObject({
      gates,
      sandbox: sandbox.optional(),
      outside: gates.optional(),
      without_sandbox: z.boolean().optional(),
    }),
    output: z.object({ ok: z.boolean() }),
  }),

  usage: operation({
    description: 'What each team, worker and task has used.',
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      teams: z.array(
        z.object({
          name: z.string(),
          status: z.enum(['active', 'archived']),
          ...account,
          workers: z.array(z.object({ name: z.string(), adapter: z.string(), ...account })),
          tasks: z.array(z.object({ id: z.string(), title: z.string(), usage })),
        }),
      ),
    }),
  }),

  budget_set: operation({
    description: 'Changes the budget of a team, or of one worker.',
    callers: ['user'],
    input: z.strictObject({ team, worker: name.optional(), budget, clear: z.boolean().optional() }),
    output: z.object({ team: z.string(), budget: budget.optional(), paused: z.array(z.string()) }),
  }),
};
