import {
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';

/** In a list this short, Tab also goes from row to row. */
export const FEW_ROWS = 12;
const PAGE_ROWS = 10;
const READ_AHEAD_PX = 1_000;

/** The row that a key leads to from `index`. */
export function rowAfter(key: string, index: number, count: number): number | undefined {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, End: count, Home: -count };
  const step = steps[key as keyof typeof steps];
  return step && Math.max(0, Math.min(count - 1, index + step));
}

/** The first row in sight of each list that is scrolled, and how much of it is above the edge. */
const places = new Map<string, { key: string; index: number; offset: number }>();

interface RowListProps<Row> {
  /** Under which its place is remembered. */
  name: string;
  rows: Row[];
  keyOf(row: Row): string;
  onNearEnd?(): void;
  /** A link, which must take this `tabIndex`. */
  children(row: Row, tabIndex: number): ReactElement;
}

/** Draws only the rows in sight. A long list is one stop for Tab, and the arrow keys move within it. */
export function RowList<Row>({ name, rows, keyOf, onNearEnd, children }: RowListProps<Row>) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const holdsFocus = useRef(false);
  const [stop, setStop] = useState<{ key?: string; index: number }>({ index: 0 });
  const found = rows.findIndex((row) => keyOf(row) === stop.key);
  const current = found === -1 ? Math.min(stop.index, rows.length - 1) : found;
  const stopAt = (index: number) => setStop({ key: keyOf(rows[index] as Row), index });
  if (found !== -1 && found !== stop.index) stopAt(found);

  // This follows a key, and also keeps the focus in the list when its row has gone.
  useLayoutEffect(() => {
    const link = scroller.current?.querySelector<HTMLElement>(`[data-row="${current}"] a`);
    const active = document.activeElement;
    const isElsewhere = active !== document.body && !scroller.current?.contains(active);
    if (!holdsFocus.current || isElsewhere || !link || link === active) return;
    // A row is hidden until it has been measured, and nothing hidden takes the focus.
    link.style.visibility = 'visible';
    link.focus({ preventScroll: true });
  });
  // What the reader looks at stays in place when rows come or go above it, and is there again when they come back.
  const keepPlace = useEffectEvent((among: Row[]) => {
    const place = places.get(name);
    const index = place ? among.findIndex((row) => keyOf(row) === place.key) : -1;
    const isNew = scroller.current?.scrollTop === 0;
    if (!place || index === -1 || (index === place.index && !isNew)) return;
    list.current?.scrollToIndex(index, { offset: place.offset });
    if (isNew) stopAt(index);
  });
  useEffect(() => keepPlace(rows), [rows]);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = event.altKey ? undefined : rowAfter(event.key, current, rows.length);
    if (next === undefined) return;
    event.preventDefault();
    list.current?.scrollToIndex(next, { align: 'nearest' });
    stopAt(next);
  };
  const onScroll = (offset: number) => {
    const handle = list.current as VirtualizerHandle;
    const index = handle.findItemIndex(offset);
    const first = rows[index];
    if (first && offset > 0)
      places.set(name, { key: keyOf(first), index, offset: offset - handle.getItemOffset(index) });
    else places.delete(name);
    if (handle.scrollSize - handle.viewportSize - offset < READ_AHEAD_PX) onNearEnd?.();
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the links in it.
    <div
      ref={scroller}
      className="scroller rows"
      onKeyDown={onKeyDown}
      onFocus={({ target }) => {
        const row = target.closest<HTMLElement>('[data-row]');
        holdsFocus.current = row !== null;
        if (row) stopAt(Number(row.dataset.row));
      }}
      onBlur={() => {
        holdsFocus.current = false;
      }}
    >
      <Virtualizer
        ref={list}
        data={rows}
        keepMounted={current < 0 ? [] : [current]}
        bufferSize={300}
        onScroll={onScroll}
      >
        {(row, index) => (
          <div key={keyOf(row)} data-row={index}>
            {children(row, index === current || rows.length <= FEW_ROWS ? 0 : -1)}
          </div>
        )}
      </Virtualizer>
    </div>
  );
}
