// A busy team changes all the time. Reading it back to back would keep the daemon's one thread from the team's work.

import { atom } from 'nanostores';

/** With fewer, every change is read at once. */
const MANY_ROWS = 100;
const REST_PER_MS_READ = 9;
const LONGEST_REST_MS = 3_000;

/** The members and open tasks of all active teams. */
export const activeRows = atom(0);

/** Makes each read wait for a rest after the one before it. A change that comes after a quiet time is read at once. */
export function pacing() {
  let restEnds = 0;
  return async (read: () => Promise<void>): Promise<void> => {
    const rest = restEnds - performance.now();
    if (rest > 0 && activeRows.get() > MANY_ROWS) await new Promise((resolve) => setTimeout(resolve, rest));
    const start = performance.now();
    await read();
    const end = performance.now();
    restEnds = end + Math.min(LONGEST_REST_MS, REST_PER_MS_READ * (end - start));
  };
}

/** The known object if nothing in it has changed, so that its row is not drawn again. */
export const unlessSame = <Row>(known: Row | undefined, read: Row): Row =>
  known !== undefined && JSON.stringify(known) === JSON.stringify(read) ? known : read;
