import * as z from 'zod';
import { NAME_PATTERN, NAME_RULE } from '../names.ts';

export type CallerRole = 'lead' | 'worker' | 'user';

/** An empty value either clears the field, or is refused with this advice. */
export type EmptyRule = 'clears' | { refuse: string };

export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  description: string;
  /** What a worker is told instead, where that differs. */
  workerDescription?: string;
  /** An operation that an agent may call is an MCP tool. */
  callers: readonly CallerRole[];
  /** It only reads, sends or tracks, so `teamd install` lets the lead call it unasked. */
  preApproved?: boolean;
  /** Among workers, only those that are read-only have it. */
  audience?: 'read-only';
  /** The relay calls it on its own account, so it is no tool. */
  isUnlisted?: boolean;
  input: Input;
  /** Arguments that a worker neither sees nor may pass. */
  notForWorkers?: readonly (keyof Input['shape'] & string)[];
  /** A tool takes "" and [] as left out. These are the arguments of this call for which that would be wrong. */
  whenEmpty?(given: Record<string, unknown>): Record<string, EmptyRule>;
  output: Output;
}

export function operation<Input extends z.ZodObject, Output extends z.ZodObject>(
  declaration: Operation<Input, Output>,
): Operation<Input, Output> {
  return declaration;
}

export const name = z
  .string()
  .overwrite((text) => text.trim().toLowerCase().replace(/^@/, ''))
  .regex(NAME_PATTERN, NAME_RULE);
export const team = name.optional().describe('Needed only with several teams');
export const templateName = z.string().max(100);
export const hint = z.string().optional();
export const usage = z.object({ tokens: z.number(), usd: z.number().optional() });
export const budget = z.strictObject({ tokens: z.int().positive().optional(), usd: z.number().positive().optional() });
/** Work that was not merged: its branch, and its folder if git would not let that go. */
export const kept = z
  .array(z.object({ branch: z.string().optional(), path: z.string().optional(), reason: z.string().optional() }))
  .optional();

/** An id such as `t3`, which may be given as `T3` or `3`. */
export const idWith = (letter: string) =>
  z.string().overwrite((id) =>
    id
      .trim()
      .toLowerCase()
      .replace(/^(?=\d)/, letter),
  );

export const messageId = idWith('m').regex(/^m\d{1,15}$/, 'a message id looks like "m12"');

/** Goes on a vendor's command line, where it must not read as a flag. */
export const vendorWord = z.string().regex(/^[^\s-]\S{0,199}$/, 'use one word that does not start with "-"');
