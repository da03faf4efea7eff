import * as z from 'zod';
import { operation, team } from './operation.ts';
import { taskId } from './tasks.ts';

const objectId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, 'pass the full id that git gives it');

/** A file as it is on one side of a change. For a submodule, `id` is its commit. */
const version = z.object({
  kind: z.enum(['file', 'executable', 'link', 'submodule']),
  id: z.string(),
  bytes: z.number().optional(),
});

const changedFile = z.object({
  path: z.string(),
  renamed_from: z.string().optional(),
  /** An added file has no old version, and a deleted one no new version. */
  old: version.optional(),
  new: version.optional(),
  /** Missing where git takes the file for a binary one. */
  lines: z.object({ added: z.number(), removed: z.number() }).optional(),
  /** Why it starts folded. */
  bulk: z.enum(['generated', 'large']).optional(),
});

/** Each line begins with its sign, as in a unified diff. */
const hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });

export type Version = z.output<typeof version>;
export type ChangedFile = z.output<typeof changedFile>;
export type Hunk = z.output<typeof hunk>;

export interface LineComment {
  path: string;
  side: 'old' | 'new';
  line: number;
  /** The line itself. */
  text: string;
  comment: string;
}

/** Behind the diffs on the web page. No agent is shown these. */
export const changeOperations = {
  changes: operation({
    description:
      "Every file that a task or one of its submissions changes, or that differs between two of the team's commits.",
    callers: ['user'],
    input: z.strictObject({
      team,
      task: taskId.optional(),
      submission: z.number().int().optional(),
      from: objectId.optional(),
      to: objectId.optional(),
    }),
    output: z.object({
      /** `none`: the task has no commit. `gone`: git no longer has the commits. */
      source: z.enum(['git', 'none', 'gone']),
      files: z.array(changedFile),
      /** Whether `task_edits` may have something to add. */
      has_edits: z.boolean(),
    }),
  }),

  change_patch: operation({
    description: 'The lines that differ between two versions of a file, named by the ids that `changes` gave.',
    callers: ['user'],
    input: z.strictObject({
      team,
      old: objectId.optional(),
      new: objectId.optional(),
      /** Also if it holds a NUL byte. */
      as_text: z.boolean().default(false),
    }),
    output: z.object({ hunks: z.array(hunk), is_binary: z.boolean(), is_cut: z.boolean() }),
  }),

  task_edits: operation({
    description: "The edits in the transcripts of a task's workers that no commit of the task holds.",
    callers: ['user'],
    input: z.strictObject({ team, task: taskId, since_hand_in: z.boolean().default(false) }),
    output: z.object({
      edits: z.array(
        z.object({
          position: z.number(),
          worker: z.string(),
          folder: z.string(),
          subject: z.string(),
          diff: z.string(),
        }),
      ),
      /** The workers who may add to them. */
      member_ids: z.array(z.number()),
      is_cut: z.boolean(),
    }),
  }),
};
