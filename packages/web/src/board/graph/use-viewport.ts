// Which part of the graph is in sight. d3-zoom turns the mouse, the wheel and fingers into moves.
import { select } from 'd3-selection';
import { type ZoomTransform, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { type RefObject, useLayoutEffect, useMemo, useState } from 'react';
import { CARD, type Layout, type Point } from './layout.ts';

const MARGIN = 28;
const LARGEST = 2;
const SMALLEST = 0.01;

export interface Box extends Point {
  width: number;
  height: number;
}

export type Viewport = ReturnType<typeof viewportOf>;

export const middleOf = ({ x, y }: Point): Point => ({ x: x + CARD.width / 2, y: y + CARD.height / 2 });

function viewportOf(frame: RefObject<HTMLDivElement | null>) {
  const element = () => frame.current as HTMLDivElement;
  const behaviour = zoom<HTMLDivElement, unknown>()
    .scaleExtent([SMALLEST, LARGEST])
    .clickDistance(4)
    .duration(0)
    // A pinch on a touchpad comes as Ctrl and the wheel. The wheel alone pans.
    .filter((event) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
    .wheelDelta(({ deltaY }) => -Math.max(-30, Math.min(30, deltaY)) / 100);
  const show = (transform: ZoomTransform) => select(element()).call(behaviour.transform, transform);
  const now = () => zoomTransform(element());
  /** Puts a point of the graph at a point of the frame, by default its centre. */
  const put = (
    { x, y }: Point,
    scale = now().k,
    at = { x: element().clientWidth / 2, y: element().clientHeight / 2 },
  ) => show(zoomIdentity.translate(at.x - x * scale, at.y - y * scale).scale(scale));
  const scaleToFit = ({ width, height }: Omit<Box, keyof Point>) => {
    const { clientWidth, clientHeight } = element();
    return Math.max(SMALLEST, Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height));
  };
  const sight = (): Box => {
    const { x, y, k } = now();
    return { x: -x / k, y: -y / k, width: element().clientWidth / k, height: element().clientHeight / k };
  };
  return {
    behaviour,
    now,
    put,
    sight,
    scaleToFit,
    fit: (box: Box) => put({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, scaleToFit(box)),
    zoomBy: (factor: number) => select(element()).call(behaviour.scaleBy, factor),
    panBy: (x: number, y: number) => select(element()).call(behaviour.translateBy, x / now().k, y / now().k),
    /** Centres a card, but leaves no more room beside the graph than the graph's shape makes necessary. */
    centre(place: Point, { width, height }: Layout, scale: number) {
      const within = (wanted: number, size: number, room: number) => {
        const half = (room / 2 - MARGIN) / scale;
        return size < 2 * half ? size / 2 : Math.max(half, Math.min(size - half, wanted));
      };
      const { x, y } = middleOf(place);
      put({ x: within(x, width, element().clientWidth), y: within(y, height, element().clientHeight) }, scale);
    },
  };
}

/** `shown` is undefined until the frame has a size. */
export function useViewport(frame: RefObject<HTMLDivElement | null>) {
  const viewport = useMemo(() => viewportOf(frame), [frame]);
  const [shown, setShown] = useState<{ transform: ZoomTransform; sight: Box }>();
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const look = () => element.clientWidth > 0 && setShown({ transform: viewport.now(), sight: viewport.sight() });
    select(element)
      .call(viewport.behaviour.on('zoom', look))
      .on(
        'wheel.pan',
        (event: WheelEvent) => {
          // Where the window is so low that the board itself scrolls, the wheel is left to that.
          const board = element.closest('.board') as HTMLElement;
          if (event.ctrlKey || event.metaKey || board.scrollHeight > board.clientHeight) return;
          event.preventDefault();
          viewport.panBy(-event.deltaX, -event.deltaY);
        },
        { passive: false },
      );
    const observer = new ResizeObserver(look);
    observer.observe(element);
    look();
    return () => {
      observer.disconnect();
      select(element).on('.zoom .pan', null);
    };
  }, [frame, viewport]);
  return { viewport, shown };
}
