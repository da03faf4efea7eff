// Every scalar is read as text, so that a model called 4.10 or a member called 007 stays what it is.
import { AMOUNT_RULES, readAmount } from '@teamd/shared/amounts';
import { name, vendorWord } from '@teamd/shared/operations/operation';
import { MAX_TASKS_PER_CALL, taskEntry } from '@teamd/shared/operations/tasks';
import * as z from 'zod';
import { allowType, forEditors } from '../../config/json-schema.ts';
import { ACCESS_WORD } from '../rights.ts';

const MOST_MEMBERS = 64;
export const MOST_WORKERS = 1_000;

const lowerCase = z.string().trim().toLowerCase();
const count = z.string().trim().transform(Number);
const amount = (unit: keyof typeof AMOUNT_RULES) =>
  z
    .string()
    .transform((text) => readAmount(text, unit) ?? 0)
    .pipe(z.number().positive(`expected ${AMOUNT_RULES[unit]}`))
    .optional();
const budget = z.strictObject(
  { tokens: amount('tokens'), usd: amount('usd') },
  'expected tokens or usd, as in {usd: 5}',
);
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
  count: count.pipe(z.int(`expected a whole number from 1 to ${MOST_WORKERS}`).min(1).max(MOST_WORKERS)).optional(),
  fresh: z.stringbool().optional(),
  fallback: name.optional(),
  budget: budget.optional(),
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

/** The short forms that a file may use too, and that are written out before it is checked. */
const writtenSchema = templateSchema.extend({
  members: z.union([
    z.record(z.string(), z.union([memberSchema.partial({ name: true }), z.string(), z.null()])),
    z.array(z.union([memberSchema, z.string()])),
  ]),
  tasks: z.array(z.union([taskSchema, z.string()])).optional(),
});

export const templateJsonSchema = () =>
  forEditors(writtenSchema, 'teamd template', 'output', (part) => {
    const isListOfText = typeof part.items === 'object' && 'type' in part.items && part.items.type === 'string';
    // One item stands for a list of it, and an amount may be text such as 2M.
    if (isListOfText || part.type === 'number') allowType(part, 'string');
  });

/** The keys that may stand at a path. */
export function keysAt([section, , part]: PropertyKey[]): string[] {
  const inEntry = part === 'budget' ? budget : section === 'tasks' ? taskSchema : memberSchema;
  return Object.keys((section === undefined ? templateSchema : inEntry).shape);
}
