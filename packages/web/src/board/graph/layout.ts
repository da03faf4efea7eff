// Puts tasks on a grid, each after those that it needs. It makes one pass over the tasks and arrows,
// and does not search for the fewest crossings, since such a search would freeze the page on a thousand tasks.

export const CARD = { width: 184, height: 48 };
export const CELL = { width: 232, height: 68 };

/** A graph is wrapped to about this ratio of width to height, unless it is small. */
const ASPECT = 1.3;
const UNWRAPPED = { columns: 8, rows: 10 };

export interface Node {
  id: string;
  /** Only tasks that are in the graph. */
  needs: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  /** The top left corner of each card. */
  places: Map<string, Point>;
  width: number;
  height: number;
}

interface Cell {
  column: number;
  row: number;
}

interface Block {
  cells: Map<string, Cell>;
  columns: number;
  rows: number;
}

/** How many tasks are on the longest way to each. A cancelled task can close a circle, whose last arrow is not counted. */
function depthsOf(nodes: Map<string, Node>): Map<string, number> {
  const depths = new Map<string, number>();
  const entered = new Set<string>();
  // A chain can be longer than the call stack is deep.
  const stack = [...nodes.keys()].reverse();
  for (let id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
    const { needs } = nodes.get(id) as Node;
    if (entered.has(id)) {
      stack.pop();
      if (!depths.has(id)) depths.set(id, 1 + Math.max(-1, ...needs.map((one) => depths.get(one) ?? -1)));
    } else {
      entered.add(id);
      stack.push(...needs.filter((one) => !entered.has(one)));
    }
  }
  return depths;
}

/** The groups of tasks that arrows connect. */
function groupsOf(nodes: Node[]): Node[][] {
  const groups = new Map(nodes.map((node) => [node.id, [node]]));
  for (const { id, needs } of nodes) {
    for (const needed of needs) {
      const [own, other] = [groups.get(id), groups.get(needed)] as [Node[], Node[]];
      if (own === other) continue;
      const [small, large] = own.length > other.length ? [other, own] : [own, other];
      for (const node of small) {
        large.push(node);
        groups.set(node.id, large);
      }
    }
  }
  return [...new Set(groups.values())];
}

/** A layer that is too tall takes several columns, and layers that are too many go on below, as lines of text do. */
function blockOf(group: Node[], depths: Map<string, number>, order: Map<string, number>, most: Omit<Block, 'cells'>) {
  const layers: Node[][] = [];
  for (const node of group) {
    const depth = depths.get(node.id) as number;
    layers[depth] ??= [];
    layers[depth].push(node);
  }
  const block: Block = { cells: new Map(), columns: 0, rows: 0 };
  let [left, top] = [0, 0];
  for (const layer of layers.filter(Boolean)) {
    const columns = Math.ceil(layer.length / most.rows);
    if (left > 0 && left + columns > most.columns) [left, top] = [0, block.rows];
    const rowOf = (id: string) => Math.max(0, (block.cells.get(id)?.row ?? 0) - top);
    const wishes = layer
      .map(({ id, needs }) => ({ id, row: needs.reduce((sum, one) => sum + rowOf(one), 0) / (needs.length || 1) }))
      .sort((a, b) => a.row - b.row || (order.get(a.id) as number) - (order.get(b.id) as number));
    const rows = Math.max(Math.ceil(layer.length / columns), columns === 1 ? block.rows - top : 0);
    let slot = -1;
    for (const [index, wish] of wishes.entries()) {
      // Beside what it needs, if that leaves room for the rest.
      slot = Math.max(slot + 1, Math.min(Math.floor(wish.row), rows - layer.length + index));
      block.cells.set(wish.id, { column: left + (slot % columns), row: top + Math.floor(slot / columns) });
    }
    left += columns;
    block.columns = Math.max(block.columns, left);
    block.rows = Math.max(block.rows, top + rows);
  }
  return block;
}

export function layOut(nodes: Node[]): Layout {
  const columns = Math.ceil(Math.sqrt((nodes.length * CELL.height * ASPECT) / CELL.width));
  const rows = Math.ceil(nodes.length / (columns || 1));
  const most = { columns: Math.max(UNWRAPPED.columns, columns), rows: Math.max(UNWRAPPED.rows, rows) };
  const depths = depthsOf(new Map(nodes.map((node) => [node.id, node])));
  const order = new Map(nodes.map(({ id }, index) => [id, index]));
  const groups = groupsOf(nodes);
  const layout: Layout = { places: new Map(), width: 0, height: 0 };
  /** How many rows of each column are taken. */
  const taken: number[] = Array(most.columns).fill(0);
  const connected = groups.filter((group) => group.length > 1);
  for (const group of [...connected, ...groups.filter((one) => one.length === 1)]) {
    const block = blockOf(group, depths, order, most);
    // A small graph is not spread over more columns than it has to be.
    const room = Math.max(columns, block.columns, Math.ceil(layout.width / CELL.width));
    const tops = Array.from({ length: room - block.columns + 1 }, (_, left) =>
      Math.max(0, ...taken.slice(left, left + block.columns)),
    );
    const top = Math.min(...tops);
    const left = tops.indexOf(top);
    for (let column = left; column < left + block.columns; column++) taken[column] = top + block.rows;
    for (const [id, { column, row }] of block.cells) {
      const place = { x: (left + column) * CELL.width, y: (top + row) * CELL.height };
      layout.places.set(id, place);
      layout.width = Math.max(layout.width, place.x + CARD.width);
      layout.height = Math.max(layout.height, place.y + CARD.height);
    }
  }
  return layout;
}
