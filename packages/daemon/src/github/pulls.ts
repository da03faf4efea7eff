import * as z from 'zod';
import type { Api } from './api.ts';

const commit = z.string().regex(/^[0-9a-f]{40,64}$/);

const pull = z.object({
  number: z.number(),
  html_url: z.url(),
  state: z.enum(['open', 'closed']),
  body: z.string().nullable(),
  merged_at: z.string().nullable(),
  merge_commit_sha: commit.nullish(),
  /** Null while GitHub works it out. A list does not have it. */
  mergeable: z.boolean().nullish(),
  head: z.object({ sha: commit }),
  base: z.object({ ref: z.string() }),
});

export type Pull = z.output<typeof pull>;

export const readPull = (api: Api, number: number, cancelled: AbortSignal) =>
  api.get(pull, `pulls/${number}`, cancelled);

/** The open one from this branch, or else the newest. `head` is `OWNER:BRANCH`. */
export async function pullFrom(api: Api, head: string, cancelled: AbortSignal): Promise<Pull | undefined> {
  const pulls = await api.list(pull, `pulls?state=all&head=${encodeURIComponent(head)}`, cancelled);
  return pulls.find(({ state }) => state === 'open') ?? pulls[0];
}

export const openDraft = (
  api: Api,
  fields: Record<'title' | 'body' | 'head' | 'base', string>,
  cancelled: AbortSignal,
) => api.send(pull, 'POST', 'pulls', { ...fields, draft: true }, cancelled);

export const editPull = (api: Api, number: number, fields: { body: string; base?: string }, cancelled: AbortSignal) =>
  api.send(pull, 'PATCH', `pulls/${number}`, fields, cancelled);
