import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';

/** Finding the least diff of two large texts would hold up the daemon. */
export const DIFF_TIMEOUT_MS = 200;

/** A whole text as the added or the removed lines of a diff. */
export const signed = (sign: string, text: string) => text.replace(/\n$/, '').replace(/^/gm, sign);

/** For a file that was overwritten. Its new lines alone would pass for a new file. */
export const replacedBy = (text: string) =>
  `(the whole file is replaced; its old lines are not known)\n${signed('+', text)}`;

/** The hunks alone. Undefined if they take too long to find. */
export function unifiedDiff(before: string, after: string): string | undefined {
  if (before === after) return '';
  const options = { timeout: DIFF_TIMEOUT_MS, headerOptions: OMIT_HEADERS };
  return createTwoFilesPatch('', '', before, after, undefined, undefined, options);
}

/** People read these names in requests too, so a letter such as "é" is not escaped as git would. */
const nameIn = (path: string) => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);

export const named = (from: string, to: string, hunks: string) => `--- ${nameIn(from)}\n+++ ${nameIn(to)}\n${hunks}`;
