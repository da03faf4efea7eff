import * as z from 'zod';

/** A piece of a Markdown plan: an item with a checkbox, or a heading or plain bullet with such items under it. */
const planPart = z.strictObject({
  line: z.int(),
  title: z.string(),
  /** What stands under it, without the parts that do. */
  text: z.string(),
  box: z.enum(['open', 'checked']).optional(),
  /** The index of the part that it stands under, which comes before it. */
  under: z.int().nonnegative().optional(),
});

export type PlanPart = z.output<typeof planPart>;

export const issue = z.strictObject({
  number: z.int(),
  url: z.url(),
  title: z.string(),
  text: z.string(),
  author: z.string().optional(),
});

export type Issue = z.output<typeof issue>;

export const backlog = z.strictObject({
  issues: z.array(issue).optional(),
  plan: z
    .array(planPart)
    .refine(
      (parts) => parts.every(({ under = -1 }, index) => under < index),
      'a part must come after the one that it stands under',
    )
    .optional(),
});

export type Backlog = z.output<typeof backlog>;
