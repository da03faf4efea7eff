import * as z from 'zod';
import { operation, team, usage } from './operation.ts';
import { state } from './state.ts';
import { taskId, taskStatus } from './tasks.ts';

export const boardTask = z.object({
  id: z.string(),
  title: z.string(),
  status: taskStatus,
  state,
  /** What teamd itself is doing with it. */
  phase: z.enum(['vetting', 'preparing', 'checking', 'landing', 'publishing']).optional(),
  assignee: z.string().optional(),
  reviewer: z.string().optional(),
  depends_on: z.array(z.string()),
  blocked_by: z.array(z.string()),
  /** Tries in a row that its gate or a conflict has blocked. */
  failures: z.number(),
  gate_overridden: z.boolean(),
  usage,
});

/** `host` is where its worker runs or ran, which may be `local`. */
const boardRow = boardTask.extend({ host: z.string().optional() });

/** Times are in milliseconds since 1970. A span that still lasts has no end. */
const span = z.object({ kind: z.enum(['working', 'waiting', 'paused']), from: z.number(), to: z.number().optional() });

export type BoardTask = z.output<typeof boardTask>;
export type BoardRow = z.output<typeof boardRow>;
export type Span = z.output<typeof span>;

/** Behind the web page. No agent is shown these. */
export const webOperations = {
  web_link: operation({
    description: 'A sign-in link for the web page, or with `open` the page in a browser if there is a desktop.',
    callers: ['user'],
    input: z.strictObject({ open: z.boolean().default(false) }),
    /** No link comes back if a browser got it. */
    output: z.object({ url: z.string(), link: z.string().optional() }),
  }),

  board: operation({
    description:
      "A team's open tasks and its latest closed ones, with their dependencies. Or older ones, or some by id.",
    callers: ['user'],
    input: z.strictObject({ team, before: taskId.optional(), ids: z.array(taskId).max(1_000).optional() }),
    output: z.object({
      tasks: z.array(boardRow),
      /** The `before` of the next older page, if there is one. */
      from: z.string().optional(),
      closed: z.object({ completed: z.number(), cancelled: z.number() }),
    }),
  }),

  timeline: operation({
    description: "When each worker worked and waited, and how the team's usage grew.",
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      from: z.number(),
      /** Only for an archived team. */
      to: z.number().optional(),
      lanes: z.array(z.object({ id: z.number(), name: z.string(), removed: z.boolean(), spans: z.array(span) })),
      /** When no daemon ran. After a crash it counts from the last thing that the daemon recorded. */
      downtimes: z.array(z.object({ from: z.number(), to: z.number() })),
      usage: z.array(z.object({ at: z.number(), tokens: z.number(), usd: z.number() })),
    }),
  }),

  doctor: operation({
    description: "What `teamd doctor` says in a team's project.",
    callers: ['user'],
    input: z.strictObject({ team }),
    output: z.object({
      checks: z.array(
        z.object({
          name: z.string(),
          status: z.enum(['ok', 'warning', 'failed']),
          detail: z.string(),
          fix: z.string().optional(),
        }),
      ),
    }),
  }),
};
