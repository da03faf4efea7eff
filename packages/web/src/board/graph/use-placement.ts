// Decides where the graph is seen from: at first, after a change of the filter, and when the layout changes.
import type { BoardRow } from '@teamd/shared/operations/web';
import type { ZoomTransform } from 'd3-zoom';
import { useEffectEvent, useLayoutEffect } from 'react';
import { byUrgency } from '../causes.ts';
import type { Layout, Point } from './layout.ts';
import { boxAround, nearest } from './places.ts';
import type { Viewport } from './use-viewport.ts';

export const READABLE = 0.85;
const JUST_READABLE = 0.6;

/** What the person has made of a team's graph. It is kept while they read a task, or another view. */
export interface Memory {
  isFolded?: boolean;
  seen?: { filter: string; layout: Layout };
  transform?: ZoomTransform;
}

/** All of them if they can then be read, and else the most pressing. */
export function showTasks(viewport: Viewport, layout: Layout, tasks: BoardRow[]): void {
  const places = tasks.toSorted(byUrgency).flatMap(({ id }) => layout.places.get(id) ?? []);
  if (!places[0]) return;
  const box = boxAround(places);
  if (viewport.scaleToFit(box) >= JUST_READABLE) viewport.fit(box);
  else viewport.centre(places[0], layout, READABLE);
}

/** The card in the middle stays where it is on the screen. Returns false if no card is in both layouts. */
function carryOver(viewport: Viewport, before: Layout, after: Layout): boolean {
  const staying = [...before.places].filter(([id]) => after.places.has(id));
  const id = nearest(staying, viewport.sight());
  if (!id) return false;
  const { x, y } = before.places.get(id) as Point;
  const transform = viewport.now();
  viewport.put(after.places.get(id) as Point, transform.k, { x: transform.applyX(x), y: transform.applyY(y) });
  return true;
}

export function usePlacement(
  viewport: Viewport,
  memory: Memory,
  layout: Layout | undefined,
  filter: string,
  found: BoardRow[],
) {
  const place = useEffectEvent((next: Layout, nextFilter: string) => {
    const { seen, transform } = memory;
    if (transform) viewport.put({ x: 0, y: 0 }, transform.k, transform);
    viewport.behaviour.on('zoom.memory', (event) => {
      memory.transform = event.transform;
    });
    const isKept = seen?.filter === nextFilter && carryOver(viewport, seen.layout, next);
    if (!isKept) showTasks(viewport, next, found);
    memory.seen = { filter: nextFilter, layout: next };
  });
  useLayoutEffect(() => layout && place(layout, filter), [layout, filter]);
}
