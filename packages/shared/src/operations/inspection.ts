import * as z from 'zod';
import type { LoggedEvent } from '../events.ts';
import { deliveryState } from './mail.ts';
import { joinedMembers } from './members.ts';
import { messageId, name, operation } from './operation.ts';
import { state } from './state.ts';
import { taskId, taskStatus } from './tasks.ts';
import { ownerStatus } from './teams.ts';
import { activity, sessionState } from './workers.ts';

const queuedTask = z.object({ id: z.string(), title: z.string(), place: z.number(), gate_running: z.boolean() });

/** Behind the person's own commands. No agent is shown these. */
export const inspectionOperations = {
  status: operation({
    description: 'The daemon and every active team.',
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({
      running: z.boolean(),
      pid: z.number(),
      version: z.string(),
      socket: z.string(),
      /** What was lost with a damaged store, for as long as its file is kept. */
      damage: z.string().optional(),
      teams: z.array(
        z.object({
          /** An older daemon gives none. */
          id: z.string().optional(),
          name: z.string(),
          project: z.string(),
          ownerStatus,
          lead: z
            .object({ client: z.string(), pid: z.number(), unread: z.number(), unwakeable: z.boolean() })
            .optional(),
          waiting: z.string().optional(),
          workers: z.array(
            z.object({
              name: z.string(),
              host: z.string().optional(),
              pid: z.number().nullable(),
              activity,
              sessionState,
              /** Unless it is simply at work, or has nothing to do. */
              state: state.optional(),
            }),
          ),
          members: joinedMembers,
          /** The landing queue, in its order. */
          queue: z.array(queuedTask).optional(),
          running_gates: z.array(z.string()).optional(),
        }),
      ),
    }),
  }),

  why: operation({
    description: "A message's path to each recipient, and what it waits for.",
    callers: ['user'],
    input: z.strictObject({ id: messageId }),
    output: z.object({
      id: z.string(),
      team: z.string(),
      from: z.string(),
      stored_at: z.string(),
      recipients: z.array(
        z.object({
          name: z.string(),
          state: deliveryState,
          steps: z.array(z.object({ at: z.string(), what: z.string() })),
          waiting: z.string().optional(),
        }),
      ),
    }),
  }),

  why_task: operation({
    description: 'What a task waits for, with the landing queue of its team.',
    callers: ['user'],
    input: z.strictObject({ team: name.optional(), id: taskId }),
    output: z.object({
      id: z.string(),
      team: z.string(),
      title: z.string(),
      status: taskStatus,
      state,
      waits_for: z.string().optional(),
      /** The output of the check that sent it back, or the conflict. */
      failure: z.string().optional(),
      queue: z.array(queuedTask).optional(),
      running_gates: z.array(z.string()).optional(),
    }),
  }),

  events: operation({
    description: 'The event log: the latest entries, or those after a position.',
    callers: ['user'],
    input: z.strictObject({
      team: name.optional(),
      worker: name.optional(),
      after: z.int().min(0).optional(),
      limit: z.int().min(1).max(500).default(100),
      wait: z.boolean().default(false),
    }),
    output: z.object({ events: z.array(z.custom<LoggedEvent>()), position: z.number() }),
  }),

  settings_check: operation({
    description: 'Reads the settings that hold in this project.',
    callers: ['user'],
    input: z.strictObject({}),
    output: z.object({
      warnings: z.array(z.string()),
      sandbox: z.object({
        isEnabled: z.boolean(),
        obstacle: z.object({ detail: z.string(), fix: z.string() }).optional(),
      }),
      adapters: z.array(
        z.object({
          name: z.string(),
          command: z.string(),
          isDefault: z.boolean(),
          path: z.string().optional(),
          fix: z.string(),
        }),
      ),
    }),
  }),
};
