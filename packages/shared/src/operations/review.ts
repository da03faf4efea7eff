import * as z from 'zod';
import { name, operation } from './operation.ts';
import { taskId } from './tasks.ts';
import { boardTask } from './web.ts';

const team = name.optional();

/** Behind the page's review of a task. No agent is shown these. */
export const reviewOperations = {
  task_detail: operation({
    description: "A task's text, the runs of its gates, and what it changed.",
    callers: ['user'],
    input: z.strictObject({ team, id: taskId }),
    output: z.object({
      task: boardTask,
      body: z.string().optional(),
      summary: z.string().optional(),
      gates: z.array(
        z.object({ gate: z.string(), at: z.string(), passed: z.boolean(), ending: z.string(), output: z.string() }),
      ),
      /** From git for work that was handed in from a worktree, and else from the edits in transcripts. */
      diff: z.object({ source: z.enum(['git', 'edits']), text: z.string(), truncated: z.boolean() }),
    }),
  }),
};
