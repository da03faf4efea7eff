// What reviewers have said on a pull request, and whether they have write access.
import { codeOf } from '@teamd/shared/errors';
import * as z from 'zod';
import { type Api, unlessMissing } from './api.ts';

/** The account may have been deleted. */
const user = z.object({ login: z.string() }).nullable();

const review = z.object({
  id: z.number(),
  user,
  state: z.string(),
  body: z.string().nullable(),
  html_url: z.string(),
  author_association: z.string(),
});

const comment = z.object({
  id: z.number(),
  user,
  pull_request_review_id: z.number().nullable(),
  in_reply_to_id: z.number().nullish(),
  body: z.string(),
  path: z.string(),
  original_line: z.number().nullish(),
  diff_hunk: z.string(),
});

type Comment = z.output<typeof comment>;
export type Review = z.output<typeof review> & { comments: (Comment & { repliesTo?: Comment })[] };

/** Those that are `wanted` and ask for something. The words that go with an approval do not. */
export async function reviewsOf(
  api: Api,
  number: number,
  wanted: (id: number) => boolean,
  cancelled: AbortSignal,
): Promise<Review[]> {
  const reviews = (await api.list(review, `pulls/${number}/reviews`, cancelled)).filter(
    ({ id, state }) => wanted(id) && state !== 'PENDING' && state !== 'DISMISSED',
  );
  const comments = reviews.length > 0 ? await api.list(comment, `pulls/${number}/comments`, cancelled) : [];
  return reviews
    .map((one) => ({
      ...one,
      body: one.state === 'APPROVED' ? null : one.body,
      comments: comments
        .filter(({ pull_request_review_id }) => pull_request_review_id === one.id)
        .map((own) => ({ ...own, repliesTo: comments.find(({ id }) => id === own.in_reply_to_id) })),
    }))
    .filter(({ body, comments }) => body?.trim() || comments.length > 0);
}

/** Undefined if GitHub will not say, as to a login that has no write access itself. */
export async function mayWrite(api: Api, login: string, cancelled: AbortSignal): Promise<boolean | undefined> {
  const path = `collaborators/${encodeURIComponent(login)}/permission`;
  try {
    const { permission } = await api.get(z.object({ permission: z.string() }), path, cancelled);
    return permission === 'admin' || permission === 'write';
  } catch (error) {
    return codeOf(error) === 'not_found' ? false : unlessMissing(error);
  }
}
