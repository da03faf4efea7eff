import { useStore } from '@nanostores/react';
import { ArrowDown } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import type { Feed } from '../data/feed.ts';
import { Scroller } from './basics.tsx';

const AT_END_PX = 24;
const READ_AHEAD_PX = 1_500;

interface FeedListProps<Item> {
  label: string;
  feed: Feed<Item>;
  rows: Item[];
  children(row: Item, index: number): ReactElement;
}

/** Draws only the rows in sight, reads more near either edge, and stays at the end unless the reader leaves it. */
export function FeedList<Item>({ label, feed, rows, children }: FeedListProps<Item>) {
  const { hasOlder, hasNewer, grewAtStart } = useStore(feed.state);
  const isFollowed = useStore(feed.isFollowed);
  const scroller = useRef<HTMLElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const lastOffset = useRef(0);

  const stayAtEnd = useEffectEvent(() => {
    if (feed.isFollowed.get()) list.current?.scrollToIndex(rows.length - 1, { align: 'end' });
  });
  const showAnchor = useEffectEvent(() => {
    const index = rows.findIndex((row) => feed.source.positionOf(row) === feed.anchor);
    if (index !== -1) list.current?.scrollToIndex(index, { align: 'center' });
  });
  useLayoutEffect(() => {
    if (isFollowed && rows.length > 0) stayAtEnd();
  }, [rows, isFollowed]);
  useEffect(() => {
    showAnchor();
    const observer = new ResizeObserver(() => stayAtEnd());
    observer.observe(scroller.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const onScroll = (offset: number) => {
    // The list's own sizes lag behind a resize, which would look like a scroll away from the end.
    const { scrollHeight, clientHeight, scrollTop } = scroller.current as HTMLElement;
    const toEnd = scrollHeight - clientHeight - scrollTop;
    if (toEnd < AT_END_PX && !hasNewer) feed.isFollowed.set(true);
    else if (offset < lastOffset.current) feed.isFollowed.set(false);
    lastOffset.current = offset;
    if (hasOlder && offset < READ_AHEAD_PX && !feed.isFollowed.get()) feed.readOlder();
    if (hasNewer && toEnd < READ_AHEAD_PX) feed.readNewer();
  };

  return (
    <div className="feed">
      <Scroller label={label} ref={scroller}>
        <Virtualizer ref={list} data={rows} shift={grewAtStart} bufferSize={600} onScroll={onScroll}>
          {children}
        </Virtualizer>
      </Scroller>
      {!isFollowed && (
        <button type="button" className="button to-end" onClick={() => feed.goToEnd()}>
          <ArrowDown size={14} /> Latest
        </button>
      )}
    </div>
  );
}
