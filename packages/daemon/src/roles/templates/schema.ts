// Every scalar is read as text, so that a model called 4.10 or a member called 007 stays what it is.
import { budget, name, vendorWord } from '@teamd/shared/operations/operation';
import { MAX_TASKS_PER_CALL, taskEntry } from '@teamd/shared/operations/tasks';
import * as z from 'zod';
import { ACCESS_WORD } from '../role-file.ts';

const MOST_MEMBERS = 64;
export const MOST_WORKERS = 1_000;

const lowerCase = z.string().trim().toLowerCase();
const count = z.string().trim().transform(Number);
const oneOrMore = (list: z.ZodType<string[] | undefined, string[] | undefined>) =>
  z
    .preprocess((value: string | string[] | undefined) => (typeof value === 'string' ? [value] : value), list)
    .optional();

const memberSchema = z.strictObject({
  name,
  role: z.string().trim().max(100).optional(),
  system_prompt: z.string().optional(),
  adapter: name.optional(),
  model: z.string().trim().pipe(vendorWord).optional(),
  effort: lowerCase.pipe(vendorWord).optional(),
  access: ACCESS_WORD.optional(),
  isolation: lowerCase.pipe(z.enum(['worktree'])).optional(),
  plan_approval: z.stringbool().optional(),
  host: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(name).min(1)).optional(),
  count: count.pipe(z.int('expected a whole number').min(1).max(MOST_WORKERS)).optional(),
  fresh: z.stringbool().optional(),
  fallback: name.optional(),
  budget: z.strictObject({ tokens: count.optional(), usd: count.optional() }).pipe(budget).optional(),
});

const taskSchema = taskEntry.extend({
  depends_on: oneOrMore(taskEntry.shape.depends_on),
  files: oneOrMore(taskEntry.shape.files),
  attempts: z
    .preprocess((given) => (typeof given === 'string' ? Number(given) : given), taskEntry.shape.attempts)
    .optional(),
});

export const templateSchema = z.strictObject({
  /** squad's files have one. The file's name counts, there as here. */
  name: z.string().optional(),
  description: z.string().optional(),
  manager: name.optional(),
  members: z.array(memberSchema, 'name the members under "members:"').min(1).max(MOST_MEMBERS),
  tasks: z.array(taskSchema).max(MAX_TASKS_PER_CALL).default([]),
  reviewer: name.optional(),
});

/** The keys that may stand at a path. */
export function keysAt([section, , part]: PropertyKey[]): string[] {
  const inEntry = part === 'budget' ? budget : section === 'tasks' ? taskSchema : memberSchema;
  return Object.keys((section === undefined ? templateSchema : inEntry).shape);
}
