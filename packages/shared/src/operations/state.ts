import * as z from 'zod';

/** Where a task or a member stands, in words for people. The page, `top`, `status` and `why` all show this. */
export const state = z.object({
  /** What is `waiting` goes on by itself. What is `stuck` has gone wrong, and what `needs_person` awaits a decision. */
  kind: z.enum(['running', 'needs_person', 'stuck', 'waiting', 'done', 'cancelled']),
  label: z.string(),
  /** Whole sentences, which may quote an agent or a vendor. */
  reason: z.string().optional(),
  /** What the person can do about it. */
  remedy: z.string().optional(),
});

export type State = z.output<typeof state>;

export const isHeldUp = ({ kind }: State) => kind === 'stuck' || kind === 'needs_person';

export const explain = ({ reason, remedy }: State) => [reason, remedy].filter(Boolean).join(' ');
