import type { BoardRow } from '@teamd/shared/operations/web';
import { counted } from '@teamd/shared/text';
import { memo, useMemo, useState } from 'react';
import { Go } from '../../parts/basics.tsx';
import { visible } from '../../parts/markdown.tsx';
import { KINDS } from '../causes.ts';
import { StatusLabel } from '../status.tsx';
import { type Arrow, pathsOf } from './arrows.ts';
import { CARD, type Layout, type Node, type Point } from './layout.ts';
import type { Box } from './use-viewport.ts';

/** More are a smear, and slow to draw. Each task then keeps one, and shows all of its own when it is pointed at. */
export const MOST_ARROWS = 2_000;

interface CardProps extends Point {
  task: BoardRow;
  folded: number;
  isFaint: boolean;
  isStop: boolean;
  onPoint(id?: string): void;
}

const Card = memo(({ task, x, y, folded, isFaint, isStop, onPoint }: CardProps) => (
  <Go
    to={{ task: task.id }}
    className="card"
    data-task={task.id}
    data-kind={task.state.kind}
    data-faint={isFaint || undefined}
    tabIndex={isStop ? 0 : -1}
    draggable={false}
    title={visible([task.title, task.state.reason].filter(Boolean).join('\n'))}
    style={{ ...CARD, left: x, top: y }}
    onPointerEnter={() => onPoint(task.id)}
    onPointerLeave={() => onPoint()}
    onFocus={() => onPoint(task.id)}
    onBlur={() => onPoint()}
  >
    <span className="label">
      <span className="quiet">{task.id}</span> {visible(task.title)}
    </span>
    <span className="line">
      <StatusLabel task={task} />
      {folded > 0 && (
        <span className="figure" title={`It builds on ${counted(folded, 'folded task')}`}>
          ✓{folded}
        </span>
      )}
    </span>
  </Go>
));

function Arrows({ arrows, className }: { arrows: Arrow[]; className: string }) {
  const { lines, heads } = useMemo(() => pathsOf(arrows), [arrows]);
  return (
    <g className={className}>
      <path className="lines" d={lines} />
      <path d={heads} />
    </g>
  );
}

interface DrawingProps extends Box {
  tasks: BoardRow[];
  nodes: Node[];
  layout: Layout;
  /** Those that the filter lets through. */
  found: Set<BoardRow>;
  isCrowded: boolean;
  /** Too far out to read a card. */
  isFar: boolean;
  /** The card that Tab stops at. It is drawn wherever it is. */
  stop: string | undefined;
}

/** Draws what is in the box. */
export const Drawing = memo(({ tasks, nodes, layout, found, isCrowded, isFar, stop, ...box }: DrawingProps) => {
  const { x, y, width, height } = box;
  const [pointed, setPointed] = useState<string>();
  const placeOf = (id: string) => layout.places.get(id) as Point;
  const arrows = useMemo(
    () =>
      nodes.flatMap(({ id, needs }) =>
        (isCrowded ? needs.slice(-1) : needs).map((one) => [layout.places.get(one), layout.places.get(id)] as Arrow),
      ),
    [nodes, layout, isCrowded],
  );
  const near = useMemo(() => arrows.filter(crosses({ x, y, width, height })), [arrows, x, y, width, height]);
  const own = nodes.flatMap(({ id, needs }) =>
    needs.filter((one) => id === pointed || one === pointed).map((one): Arrow => [placeOf(one), placeOf(id)]),
  );
  const inBox = tasks.filter(({ id }) => id === stop || crosses(box)([placeOf(id), placeOf(id)]));
  const blocks = (some: BoardRow[]) =>
    some.map(({ id }) => `M${placeOf(id).x},${placeOf(id).y}h${CARD.width}v${CARD.height}h${-CARD.width}z`).join('');
  return (
    <>
      <svg width={1} height={1} aria-hidden="true">
        <Arrows arrows={near} className="arrows" />
        <Arrows arrows={own} className="arrows own" />
        {isFar && <path className="blocks" d={blocks(inBox.filter((task) => !found.has(task)))} data-faint />}
        {isFar &&
          KINDS.map((kind) => (
            <path
              key={kind}
              className="blocks"
              data-kind={kind}
              d={blocks(inBox.filter((task) => task.state.kind === kind && found.has(task)))}
            />
          ))}
      </svg>
      {(isFar ? inBox.filter(({ id }) => id === stop) : inBox).map((task) => (
        <Card
          key={task.id}
          task={task}
          {...placeOf(task.id)}
          folded={task.depends_on.filter((id) => !layout.places.has(id) && !task.blocked_by.includes(id)).length}
          isFaint={!found.has(task)}
          isStop={task.id === stop}
          onPoint={setPointed}
        />
      ))}
    </>
  );
});

const crosses =
  (box: Box) =>
  ([a, b]: Arrow) =>
    Math.max(a.x, b.x) + CARD.width >= box.x &&
    Math.min(a.x, b.x) <= box.x + box.width &&
    Math.max(a.y, b.y) + CARD.height >= box.y &&
    Math.min(a.y, b.y) <= box.y + box.height;
