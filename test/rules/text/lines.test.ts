import { lineSplitter, parseObject } from '@teamd/shared/wire/lines';
import { encodeFrame } from '@teamd/shared/wire/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, forAll } from '../../support/seeded.ts';

const OVERFLOW = Symbol('overflow');
const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function split(text, sizes, limit) {
  const bytes = Buffer.from(text);
  const found = [];
  const feed = lineSplitter(limit, { line: (line) => found.push(line), overflow: () => found.push(OVERFLOW) });
  for (let start = 0, chunk = 0; start < bytes.length; chunk++) {
    const end = start + sizes[chunk % sizes.length];
    feed(bytes.subarray(start, end));
    start = end;
  }
  return found;
}

test('frames survive any cut of their bytes, even inside a character', () => {
  forAll([fc.array(awkwardText), chunkSizes], (texts, sizes) => {
    const frames = texts.map((text, id) => ({ id, result: { text } }));
    expect(split(frames.map(encodeFrame).join(''), sizes, 10_000).map(parseObject)).toEqual(frames);
  });
});

test('a line past the limit is reported once, and costs no other line', () => {
  const lines = fc.array(awkwardText.map((text) => text.replaceAll('\n', '')));
  forAll([lines, chunkSizes, fc.nat(30)], (texts, sizes, limit) => {
    const expected = texts.map((text) => (Buffer.byteLength(text) > limit ? OVERFLOW : text));
    expect(split(texts.map((text) => `${text}\n`).join(''), sizes, limit)).toEqual(expected);
  });
});

test('an endless line is reported as soon as it passes the limit', () => {
  forAll([chunkSizes, fc.nat(200)], (sizes, limit) => {
    expect(split('x'.repeat(limit), sizes, limit)).toEqual([]);
    expect(split('x'.repeat(limit + 1), sizes, limit)).toEqual([OVERFLOW]);
  });
});

test.each(['', 'junk', '5', 'null', '"text"', '[]', '{"cut":'])('%j is no frame', (line) => {
  expect(parseObject(line)).toBeUndefined();
});
