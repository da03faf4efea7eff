// A busy team changes all the time. Reading it back to back would keep the daemon's one thread from the team's work.

/** Fewer rows are read at once, whenever they change. */
const MANY_ROWS = 100;
const REST_PER_MS_READ = 9;
const LONGEST_REST_MS = 3_000;

/** Makes each large read wait for a rest after the one before it. A change that comes after a quiet time shows at once. */
export function pacing() {
  let restEnds = 0;
  return async <Value>(read: () => Promise<Value>, rowsOf: (value: Value) => number): Promise<Value> => {
    const rest = restEnds - performance.now();
    if (rest > 0) await new Promise((resolve) => setTimeout(resolve, rest));
    const start = performance.now();
    const value = await read();
    const end = performance.now();
    restEnds = rowsOf(value) > MANY_ROWS ? end + Math.min(LONGEST_REST_MS, REST_PER_MS_READ * (end - start)) : 0;
    return value;
  };
}

/** The known object if nothing in it has changed, so that its row is not drawn again. */
export const unlessSame = <Row>(known: Row | undefined, read: Row): Row =>
  known !== undefined && JSON.stringify(known) === JSON.stringify(read) ? known : read;
