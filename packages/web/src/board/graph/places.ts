// Finds cards by where they are.
import { CARD, type Layout, type Point } from './layout.ts';
import type { Box } from './use-viewport.ts';

/** The id with the lowest finite score. */
function lowest(places: Iterable<[string, Point]>, scoreOf: (place: Point) => number): string | undefined {
  let best: { id?: string; score: number } = { score: Number.POSITIVE_INFINITY };
  for (const [id, place] of places) {
    const score = scoreOf(place);
    if (score < best.score) best = { id, score };
  }
  return best.id;
}

export const nearest = (places: Iterable<[string, Point]>, { x, y, width, height }: Box) =>
  lowest(places, (place) =>
    Math.hypot(place.x + (CARD.width - width) / 2 - x, place.y + (CARD.height - height) / 2 - y),
  );

/** The next card in a direction, by preference straight ahead. */
export const neighbour = ({ places }: Layout, from: Point, direction: Point) =>
  lowest(places, (place) => {
    const [x, y] = [place.x - from.x, place.y - from.y];
    const ahead = x * direction.x + y * direction.y;
    return ahead > 0 ? ahead + 4 * Math.abs(x * direction.y + y * direction.x) : Number.POSITIVE_INFINITY;
  });

export const isWithin = ({ x, y }: Point, box: Box) =>
  x >= box.x && y >= box.y && x + CARD.width <= box.x + box.width && y + CARD.height <= box.y + box.height;

export function boxAround(places: Point[]): Box {
  const edge = (pick: typeof Math.min, side: keyof Point) =>
    places.map((one) => one[side]).reduce((a, b) => pick(a, b));
  const [x, y] = [edge(Math.min, 'x'), edge(Math.min, 'y')];
  return { x, y, width: edge(Math.max, 'x') + CARD.width - x, height: edge(Math.max, 'y') + CARD.height - y };
}

/** Grown to whole tiles, so that a small move draws nothing anew. */
export function tilesOver({ x, y, width, height }: Box): Box {
  const tile = 2 ** Math.ceil(Math.log2(Math.max(width, height) / 6));
  const [left, top] = [Math.floor(x / tile) * tile, Math.floor(y / tile) * tile];
  const upTo = (end: number) => Math.ceil(end / tile) * tile;
  return { x: left, y: top, width: upTo(x + width) - left, height: upTo(y + height) - top };
}
