import { head } from '@teamd/shared/text';

/** A shorter preview says too little, so what would need one waits for the next delivery. */
const SHORTEST_PREVIEW_CHARS = 500;

/** The largest number from `least` to `most` that fits. `least` is taken to fit. */
function largest(least: number, most: number, fits: (candidate: number) => boolean): number {
  if (fits(most)) return most;
  let [low, high] = [least, most - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Takes as many items as fit in `budget`, in order and at least one, and the longest preview that they can all have.
 * `size` is an item's size when its text is cut to `chars`.
 */
export function fitPreviews<Item>(
  candidates: Iterable<Item>,
  budget: number,
  size: (item: Item, chars: number) => number,
): { items: Item[]; chars: number } {
  const items: Item[] = [];
  let used = 0;
  for (const item of candidates) {
    used += size(item, SHORTEST_PREVIEW_CHARS);
    if (used > budget && items.length > 0) break;
    items.push(item);
  }
  const fits = (chars: number) => items.reduce((sum, item) => sum + size(item, chars), 0) <= budget;
  return { items, chars: largest(SHORTEST_PREVIEW_CHARS, budget, fits) };
}

/** The page of `text` at `offset` whose JSON form has at most `budget` characters. Pages join to the exact text. */
export function pageOf(text: string, offset: number, budget: number): { text: string; nextOffset?: number } {
  const rest = text.slice(offset);
  const chars = largest(2, budget, (candidate) => JSON.stringify(head(rest, candidate)).length <= budget);
  const page = head(rest, chars);
  return page.length === rest.length ? { text: page } : { text: page, nextOffset: offset + page.length };
}
