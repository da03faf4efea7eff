import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELL, layOut } from '../../../packages/web/src/board/graph/layout.ts';

const graphOf = (count, needsOf) =>
  Array.from({ length: count }, (_, index) => ({ id: `t${index}`, needs: needsOf(index).map((one) => `t${one}`) }));
const upTo = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);

const SHAPES = {
  'a chain': (index) => (index > 0 ? [index - 1] : []),
  'a chain that was made from its end': (index) => (index < 999 ? [index + 1] : []),
  'a wide fan': (index) => (index > 0 ? [0] : []),
  'layers with 90,000 arrows': (index) => (index < 100 ? [] : upTo(100, index - (index % 100) - 100)),
  pairs: (index) => (index % 2 ? [index - 1] : []),
  'no arrows': () => [],
};

function expectOwnPlaces(nodes, { places, width, height }) {
  expect(new Set([...places.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(nodes.length);
  expect([...places.values()].every(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height)).toBe(true);
}

test.each(Object.entries(SHAPES))('1,000 tasks as %s each get a place, in a shape that fits a screen', (_, needsOf) => {
  const nodes = graphOf(1_000, needsOf);
  const layout = layOut(nodes);
  expectOwnPlaces(nodes, layout);
  expect(layout.width / layout.height).toBeGreaterThan(0.5);
  expect(layout.width / layout.height).toBeLessThan(3);
  expect((layout.width / CELL.width) * (layout.height / CELL.height)).toBeLessThan(2_500);
});

test('a chain that is longer than the call stack is deep, and a circle, are laid out', () => {
  const nodes = graphOf(30_000, (index) => [(index + 1) % 30_000]);
  expectOwnPlaces(nodes, layOut(nodes));
});

test('in any graph, a task is to the right of those that it needs, or on a later line', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 120, size: 'max' }), (picks) => {
      const nodes = graphOf(picks.length, (index) => (index > 0 ? picks[index].map((pick) => pick % index) : []));
      const layout = layOut(nodes);
      expectOwnPlaces(nodes, layout);
      for (const { id, needs } of nodes) {
        const own = layout.places.get(id);
        const misplaced = needs.map((one) => layout.places.get(one)).filter(({ x, y }) => x >= own.x && y >= own.y);
        expect(misplaced).toEqual([]);
      }
    }),
  );
});
