import type { BoardRow } from '@teamd/shared/operations/web';
import { Crosshair, type LucideIcon, Maximize, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { byUrgency } from '../causes.ts';
import { Drawing, MOST_ARROWS } from './drawing.tsx';
import { layOut, type Node, type Point } from './layout.ts';
import { isWithin, neighbour, tilesOver } from './places.ts';
import { useFolding } from './use-folding.ts';
import { type Memory, READABLE, showTasks, usePlacement } from './use-placement.ts';
import { middleOf, useViewport } from './use-viewport.ts';

const TOO_FAR_TO_READ = 0.45;
const ZOOM_STEP = 1.4;
const PAN_PX = 120;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const memories = new Map<string, Memory>();

function Tool({ icon: Icon, label, run }: { icon: LucideIcon; label: string; run(): void }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} onClick={run}>
      <Icon size={15} />
    </button>
  );
}

interface GraphProps {
  team: string;
  tasks: BoardRow[];
  /** Those that the filter lets through. `filter` names it, and is empty if there is none. */
  found: BoardRow[];
  filter: string;
  /** How many closed tasks have not been read. */
  older: number;
  readOlder(): void;
}

export function Graph({ team, tasks, found, filter, older, readOlder }: GraphProps) {
  const frame = useRef<HTMLDivElement>(null);
  const { viewport, shown } = useViewport(frame);
  const [memory] = useState(() => memories.get(team) ?? (memories.set(team, {}).get(team) as Memory));
  const { drawn, toggles } = useFolding({ memory, tasks, found: filter ? found : undefined, older, readOlder });
  const shape = useMemo(() => shapeOf(drawn), [drawn]);
  const nodes: Node[] = useMemo(() => JSON.parse(shape), [shape]);
  const layout = useMemo(() => layOut(nodes), [nodes]);
  const isCrowded = nodes.reduce((sum, { needs }) => sum + needs.length, 0) > MOST_ARROWS;
  const passing = useMemo(() => new Set(found), [found]);
  usePlacement(viewport, memory, shown && layout, filter, found);

  const [chosen, setChosen] = useState<string>();
  const first = useMemo(() => drawn.filter((task) => passing.has(task)).sort(byUrgency)[0], [drawn, passing]);
  const stop = chosen && layout.places.has(chosen) ? chosen : first?.id;
  useLayoutEffect(() => {
    if (chosen) frame.current?.querySelector<HTMLElement>(`[data-task="${chosen}"]`)?.focus({ preventScroll: true });
  }, [chosen]);
  const isFar = (shown?.transform.k ?? 1) < TOO_FAR_TO_READ;
  const fitAll = () => viewport.fit({ x: 0, y: 0, ...layout });

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const direction = DIRECTIONS[key];
    const from = layout.places.get(stop ?? '');
    if (ctrlKey || metaKey || altKey) return;
    if (direction && shiftKey) viewport.panBy(-PAN_PX * direction.x, -PAN_PX * direction.y);
    else if (direction && from) setChosen(neighbour(layout, from, direction) ?? stop);
    else if (key === '+' || key === '=') viewport.zoomBy(ZOOM_STEP);
    else if (key === '-') viewport.zoomBy(1 / ZOOM_STEP);
    else if (key === '0') fitAll();
    else return;
    event.preventDefault();
  };
  const onFocus = ({ target }: { target: HTMLElement }) => {
    const place = layout.places.get(target.dataset.task ?? '');
    if (!place || !target.matches(':focus-visible')) return;
    setChosen(target.dataset.task);
    if (isFar || !isWithin(place, viewport.sight())) viewport.put(middleOf(place), isFar ? READABLE : undefined);
  };
  const zoomInAt = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const [x, y] = viewport.now().invert([clientX - left, clientY - top]);
    viewport.put({ x, y }, READABLE);
  };

  return (
    <section className="graph" aria-label="Dependency graph" onKeyDown={onKeyDown}>
      {/* biome-ignore lint/a11y: from the keyboard, the focus on a card zooms in. */}
      <div
        ref={frame}
        className="frame"
        data-far={isFar || undefined}
        onFocus={onFocus}
        onClick={isFar ? zoomInAt : undefined}
      >
        {shown && (
          <div
            style={{
              transform: `translate(${shown.transform.x}px, ${shown.transform.y}px) scale(${shown.transform.k})`,
            }}
          >
            <Drawing
              {...{ nodes, layout, isCrowded, isFar, stop }}
              {...tilesOver(shown.sight)}
              tasks={drawn}
              found={passing}
            />
          </div>
        )}
      </div>
      <footer>
        {toggles.map(({ verb, count, run }, index) => (
          // By its place, the button keeps the focus as it turns into its opposite.
          <button key={index} type="button" className="button" onClick={run}>
            {verb} {count.toLocaleString('en-US')} closed
          </button>
        ))}
        <p className="quiet">{isCrowded && 'Too many arrows to draw. Point at a task to see all of its own.'}</p>
        <Tool icon={Minus} label="Zoom out" run={() => viewport.zoomBy(1 / ZOOM_STEP)} />
        <Tool icon={Plus} label="Zoom in" run={() => viewport.zoomBy(ZOOM_STEP)} />
        <Tool icon={Maximize} label="Fit all" run={fitAll} />
        <Tool icon={Crosshair} label="Go to the most pressing task" run={() => showTasks(viewport, layout, found)} />
      </footer>
    </section>
  );
}

/** As text, so that a change of state alone lays nothing out anew. */
function shapeOf(tasks: BoardRow[]): string {
  const ids = new Set(tasks.map(({ id }) => id));
  return JSON.stringify(tasks.map(({ id, depends_on }) => ({ id, needs: depends_on.filter((one) => ids.has(one)) })));
}
