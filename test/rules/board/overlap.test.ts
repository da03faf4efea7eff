import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { FileSet } from '../../../packages/daemon/src/tasks/overlap.ts';
import { forAll } from '../../support/seeded.ts';

const mayOverlap = (folder, some, others) => new FileSet(folder, others).overlap(some) !== undefined;

const FOLDER = '/repo';

const folder = fc.constantFrom('src', 'src2', 'a', 'v1.2', '.github', '[id]');
const file = fc.constantFrom('a.ts', 'a.test.ts', 'b.md', 'Makefile', '.env');
const path = fc.tuple(fc.array(folder, { maxLength: 3 }), file).map(([folders, name]) => [...folders, name]);

/** Ways to write one part of a path that still match it. */
const blurred = (part) =>
  fc.constantFrom(
    part,
    part,
    '*',
    `${part[0]}*`,
    `*${part.slice(-2)}`,
    `?${part.slice(1)}`,
    `{${part},x}`,
    `${part.slice(0, -1)}[${part.at(-1)}z]`,
  );

/** A file, folder or glob that is built to name this path. */
function naming(parts) {
  const cut = fc.integer({ min: 1, max: parts.length });
  const blurredParts = fc.tuple(...parts.map(blurred));
  const pattern = fc.oneof(
    cut.map((length) => parts.slice(0, length).join('/')),
    fc.tuple(blurredParts, cut).map(([all, length]) => all.slice(0, length).join('/')),
    fc.tuple(blurredParts, cut).map(([all, length]) => [...all.slice(0, length - 1), '**'].join('/')),
    fc.tuple(blurredParts, cut).map(([all, length]) => [...all.slice(0, length - 1), '**', all.at(-1)].join('/')),
    cut.map((length) => ['.', ...parts.slice(0, length - 1), ''].join('/')),
  );
  return fc.tuple(fc.constantFrom('', './', `${FOLDER}/`), pattern).map((both) => both.join(''));
}

const pattern = path.chain(naming);

test('two lists that name one file overlap, however each names it', () => {
  const twoNames = path.chain((parts) => fc.tuple(naming(parts), naming(parts)));
  forAll(
    [twoNames, fc.array(pattern, { maxLength: 2 })],
    ([one, other], more) => {
      expect(mayOverlap(FOLDER, [one], [other])).toBe(true);
      expect(mayOverlap(FOLDER, [...more, other], [one])).toBe(true);
    },
    1_000,
  );
});

test('nothing overlaps an empty list, or what lies in a sibling folder', () => {
  const inner = pattern.filter((one) => !one.startsWith('/'));
  forAll([inner, inner], (one, other) => {
    expect(mayOverlap(FOLDER, [one], [])).toBe(false);
    expect(mayOverlap(FOLDER, [`lib/${one}`], [`lib2/${other}`])).toBe(false);
  });
});

test.each([
  ['src/a.ts', 'src/b.ts'],
  ['src/a.ts', 'src/a.tsx'],
  ['src/*.ts', 'src/*.md'],
  ['**/*.ts', 'docs/guide.md'],
])('%s and %s do not overlap', (one, other) => {
  expect(mayOverlap(FOLDER, [one], [other])).toBe(false);
});

test('a folder that is named like a file counts as a folder', () => {
  const root = mkdtempSync(join(tmpdir(), 'teamd-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  expect(mayOverlap(root, ['chart.js'], ['**/*.css'])).toBe(false);
  mkdirSync(join(root, 'chart.js'));
  expect(mayOverlap(root, ['chart.js'], ['**/*.css'])).toBe(true);
});
