// How values are kept in SQLite. A row is checked against its schema as it is read, so nothing above the store parses or casts.
import * as z from 'zod';

export const id = z.number();
export const count = z.number();
/** Epoch milliseconds. */
export const time = z.number();
/** Not a transform, which is several times slower, and a worker's row has many. */
export const flag = z.coerce.boolean();

/** Of a task. Worded as in the partial indexes, which SQLite uses only for a query with the same words. */
export const IS_OPEN = `status IN ('pending', 'in_progress', 'in_review')`;

export const json = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);

export function encoded(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
}
