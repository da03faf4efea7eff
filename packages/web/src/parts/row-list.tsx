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

/** The first row in sight of each list, for when the reader comes back to it. */
const places = new Map<string, string | undefined>();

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
  const indexOf = (key?: string) => (key === undefined ? -1 : rows.findIndex((row) => keyOf(row) === key));
  const found = indexOf(stop.key);
  const current = found === -1 ? Math.min(stop.index, rows.length - 1) : found;
  const stopAt = (index: number) => setStop({ key: keyOf(rows[index] as Row), index });

  // This follows a key, and also keeps the focus in the list when its row has gone.
  useLayoutEffect(() => {
    const link = scroller.current?.querySelector<HTMLElement>(`[data-row="${current}"] a`);
    if (!holdsFocus.current || !link || link === document.activeElement) return;
    // A row is hidden until it has been measured, and nothing hidden takes the focus.
    link.style.visibility = 'visible';
    link.focus({ preventScroll: true });
  });
  const restore = useEffectEvent(() => {
    const index = indexOf(places.get(name));
    if (index <= 0) return;
    list.current?.scrollToIndex(index);
    stopAt(index);
  });
  useEffect(() => restore(), []);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = event.altKey ? undefined : rowAfter(event.key, current, rows.length);
    if (next === undefined) return;
    event.preventDefault();
    list.current?.scrollToIndex(next, { align: 'nearest' });
    stopAt(next);
  };
  const onScroll = (offset: number) => {
    const handle = list.current as VirtualizerHandle;
    const first = rows[handle.findItemIndex(offset)];
    places.set(name, first && offset > 0 ? keyOf(first) : undefined);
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
