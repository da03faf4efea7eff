// The person's review as one text that a model can act on.
import { TeamdError } from '@teamd/shared/errors';
import type { InputOf } from '@teamd/shared/operations/table';
import { counted, head, printable } from '@teamd/shared/text';

type Review = Pick<InputOf<'task_review'>, 'text' | 'comments'>;

/** It is kept in the task's row, which is read often. */
const REVIEW_CHARS = 60_000;
const QUOTED_CHARS = 300;

function describeComment({ path, side, line, text, comment, earlier }: Review['comments'][number], index: number) {
  const where = side === 'old' ? `line ${line} before the change` : `line ${line}`;
  const doubt = earlier ? ' (of an earlier version, so find it by the quote)' : '';
  const cut = text.length > QUOTED_CHARS ? ' [the line goes on]' : '';
  const quote = printable(head(text, QUOTED_CHARS).replace(/\r?\n?$/, ''));
  const name = /[\p{Cc}"]/u.test(path) ? JSON.stringify(path) : path;
  // Without the blank line, Markdown takes the comment for more of the quote.
  return `${index + 1}. ${name}, ${where}${doubt}:\n> ${quote}${cut}\n\n${comment.trim()}`;
}

export function reviewText({ text, comments }: Review): string {
  const sorted = comments.toSorted((one, other) => one.path.localeCompare(other.path) || one.line - other.line);
  const heading = comments.length > 0 && `${counted(comments.length, 'comment')} on lines:`;
  const review = [text.trim(), heading, ...sorted.map(describeComment)].filter(Boolean).join('\n\n');
  if (!review) throw new TeamdError('invalid', 'Nothing was sent. Say what is to change, or comment on a line.');
  if (review.length <= REVIEW_CHARS) return review;
  throw new TeamdError(
    'limit',
    `Nothing was sent. With its quotes the review has ${counted(review.length, 'character')}, and the limit is ${counted(REVIEW_CHARS, 'character')}. Shorten it.`,
  );
}
