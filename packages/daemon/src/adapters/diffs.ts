/** JobResult the least diff of two large texts would hold up the daemon. */
export const DIFF_TIMEOUT_MS = 200;

/** A whole text as the added or the removed lines of a diff. */
export const signed = (sign: string, text: string) => text.replace(/\n$/, '').replace(/^/gm, sign);
