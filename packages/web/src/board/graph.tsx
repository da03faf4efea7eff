import dagre from '@dagrejs/dagre';
import type { BoardTask } from '@teamd/shared/operations/web';
import { useMemo } from 'react';
import { useRoute } from '../data/route.ts';
import { Go, Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { StatusLabel, toneOf } from './status.tsx';

const NODE = { width: 184, height: 48 };
/** More cannot be read, and would take long to lay out. */
const MOST_EDGES = 150;

type Edge = [needed: string, task: string];

function layOut(edges: Edge[]) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 48, marginx: 4, marginy: 4 });
  // dagre puts on top what it is given last.
  const given = edges.toReversed();
  for (const id of new Set(given.flat())) graph.setNode(id, { ...NODE });
  for (const [needed, task] of given) graph.setEdge(needed, task, {});
  dagre.layout(graph);
  const places = new Map<string, { x: number; y: number }>(graph.nodes().map((id) => [id, graph.node(id)]));
  const paths = edges.map(([needed, task]) => {
    const [from, to] = [graph.node(needed), graph.node(task)];
    const bends: { x: number; y: number }[] = graph.edge(needed, task).points.slice(1, -1);
    const start = { x: from.x + NODE.width / 2, y: from.y };
    // An edge that skips a column goes through the gap that is kept for it there.
    const gaps = bends.filter((_, index) => index % 2 === 1);
    const stops = [
      ...gaps.flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + (side * NODE.width) / 2, y }))),
      { x: to.x - NODE.width / 2 - 2, y: to.y },
    ];
    const curves = stops.map(({ x, y }, index) => {
      const last = stops[index - 1] ?? start;
      return `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2 - 8},${y} ${x},${y}`;
    });
    return `M${start.x},${start.y} ${curves.join(' ')}`;
  });
  const { width, height } = graph.graph();
  return { places, paths, width, height };
}

export function Graph({ tasks }: { tasks: BoardTask[] }) {
  const { task: chosen } = useRoute();
  const ids = new Set(tasks.map(({ id }) => id));
  const all = tasks.flatMap(({ id, depends_on }) => depends_on.filter((one) => ids.has(one)).map((one) => [one, id]));
  const shape = JSON.stringify(all.slice(-MOST_EDGES));
  const { places, paths, width, height } = useMemo(() => layOut(JSON.parse(shape)), [shape]);
  if (all.length === 0) return null;
  return (
    <>
      <h3>Dependencies {all.length > MOST_EDGES && `(the latest ${MOST_EDGES} of ${all.length})`}</h3>
      <Scroller label="Dependency graph" className="graph">
        <div style={{ width, height }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
              <polygon points="0,0 8,4 0,8" />
            </marker>
            {paths.map((path) => (
              <path key={path} d={path} markerEnd="url(#arrow)" />
            ))}
          </svg>
          {tasks.map((task) => {
            const place = places.get(task.id);
            if (!place) return null;
            return (
              <Go
                key={task.id}
                to={{ task: task.id, pane: 'side' }}
                isCurrent={task.id === chosen}
                className={`card ${toneOf(task.state)}`}
                title={task.title}
                style={{ ...NODE, left: place.x - NODE.width / 2, top: place.y - NODE.height / 2 }}
              >
                <span className="label">
                  <span className="quiet">{task.id}</span> {visible(task.title)}
                </span>
                <StatusLabel task={task} />
              </Go>
            );
          })}
        </div>
      </Scroller>
    </>
  );
}
