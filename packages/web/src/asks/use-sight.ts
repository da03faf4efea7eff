import { type RefObject, useLayoutEffect, useState } from 'react';

/** Browsers round sizes and scroll positions. */
const SLACK_PX = 2;
/** A page of text begins with the end of the last. */
const OVERLAP_PX = 24;

/** The stretch of a scroller's contents that is on the screen, in pixels from their top. */
function stretchInSight(scroller: HTMLElement): [from: number, to: number] {
  const own = scroller.getBoundingClientRect();
  const frame = (scroller.closest('.asks') ?? scroller).getBoundingClientRect();
  const origin = own.top + scroller.clientTop - scroller.scrollTop;
  return [Math.max(own.top, frame.top, 0) - origin, Math.min(own.bottom, frame.bottom, innerHeight) - origin];
}

/**
 * Whether all of a scroller's contents are on the screen, or have been. Only reading on from what was seen counts, so
 * a jump to the end leaves the middle unseen. It begins anew when `text` changes, or its lines are broken anew.
 */
export function useSight(ref: RefObject<HTMLElement | null>, text: string) {
  const [sight, setSight] = useState({ text: '', fits: false, isRead: false, readTo: 0 });
  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller) return;
    let [readTo, height] = [0, 0];
    const look = () => {
      const [from, to] = stretchInSight(scroller);
      if (scroller.scrollHeight !== height) [readTo, height] = [0, scroller.scrollHeight];
      if (from <= readTo + SLACK_PX) readTo = Math.max(readTo, to);
      const reachesEnd = (end: number) => end > 0 && end >= height - SLACK_PX;
      setSight({ text, fits: from <= SLACK_PX && reachesEnd(to), isRead: reachesEnd(readTo), readTo });
    };
    const sizes = new ResizeObserver(look);
    for (const part of [scroller, ...scroller.children, scroller.closest('.asks') ?? scroller]) sizes.observe(part);
    const listening = new AbortController();
    scroller.closest('.asks')?.addEventListener('scroll', look, { capture: true, signal: listening.signal });
    addEventListener('resize', look, { signal: listening.signal });
    look();
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  }, [ref, text]);

  const readOn = () => {
    const scroller = ref.current;
    scroller?.scrollBy({ top: sight.readTo - OVERLAP_PX - stretchInSight(scroller)[0] });
  };
  const isCurrent = sight.text === text;
  return { fits: isCurrent && sight.fits, isRead: isCurrent && sight.isRead, readOn };
}
