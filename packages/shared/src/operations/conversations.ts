import * as z from 'zod';
import { messageId, name, operation, team } from './operation.ts';

/** The person's hand in what workers remember. No agent is shown these. */
export const conversationOperations = {
  worker_attach: operation({
    description: 'Pauses a worker for as long as the calling process runs, and readies its CLI for a terminal.',
    callers: ['user'],
    /** `started`: the start time of the calling process. */
    input: z.strictObject({ team, name, started: z.string(), now: z.boolean().optional() }),
    /** `launch`: the path of a `TerminalLaunch`. */
    output: z.object({ team: z.string(), adapter: z.string(), launch: z.string() }),
  }),

  worker_detach: operation({
    description: 'Ends what is left of the CLI that the calling process started, and lets the worker go on.',
    callers: ['user'],
    input: z.strictObject({ team, name }),
    output: z.object({ is_new_conversation: z.boolean(), waiting: z.string().optional() }),
  }),

  pin_list: operation({
    description: "A team's pinned messages, oldest first.",
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      pins: z.array(z.object({ id: z.string(), from: z.string(), created_at: z.string(), text: z.string() })),
    }),
  }),

  pin_remove: operation({
    description: 'Keeps a pinned message from conversations that have not read it.',
    callers: ['user'],
    input: z.strictObject({ team, id: messageId }),
    output: z.object({ ok: z.boolean() }),
  }),
};
