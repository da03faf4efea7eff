import { CARD, CELL, type Point } from './layout.ts';

const GAP = { x: CELL.width - CARD.width, y: CELL.height - CARD.height };
const HEAD = 7;
const BEND = 8;

export type Arrow = [from: Point, to: Point];

function rounded(points: Point[]): string {
  const toward = (from: Point, to: Point) =>
    `${from.x + BEND * Math.sign(to.x - from.x)},${from.y + BEND * Math.sign(to.y - from.y)}`;
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    const at = `${point.x},${point.y}`;
    if (!before) return `M${at}`;
    return after ? `L${toward(point, before)}Q${at} ${toward(point, after)}` : `L${at}`;
  });
  return steps.join('');
}

/** An arrow that skips a column runs in the gaps, so that it never seems to start at a card that it passes. */
function lineOf([from, to]: Arrow): string {
  const start = { x: from.x + CARD.width, y: from.y + CARD.height / 2 };
  const end = { x: to.x - HEAD, y: to.y + CARD.height / 2 };
  if (to.x - from.x === CELL.width) {
    const middle = (start.x + end.x) / 2;
    return `M${start.x},${start.y}C${middle},${start.y} ${middle},${end.y} ${end.x},${end.y}`;
  }
  const [out, into] = [start.x + GAP.x / 3, to.x - GAP.x / 2];
  const y = to.y > from.y ? to.y - GAP.y / 2 : to.y + CARD.height + GAP.y / 2;
  return rounded([start, { x: out, y: start.y }, { x: out, y }, { x: into, y }, { x: into, y: end.y }, end]);
}

/** SVG paths. One for all arrows is far cheaper to draw than an element for each. */
export function pathsOf(arrows: Arrow[]) {
  const ends = [...new Set(arrows.map(([, to]) => to))];
  return {
    lines: arrows.map(lineOf).join(''),
    heads: ends.map(({ x, y }) => `M${x - 1},${y + CARD.height / 2}l${-HEAD},-4v8z`).join(''),
  };
}
