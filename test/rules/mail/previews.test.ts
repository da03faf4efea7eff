import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitPreviews, pageOf } from '../../../packages/daemon/src/mail/previews.ts';
import { forAll, longText } from '../../support/seeded.ts';

const OVERHEAD = 80;
const size = (length, chars) => OVERHEAD + Math.min(length, chars);
const total = (lengths, chars) => lengths.reduce((sum, length) => sum + size(length, chars), 0);
const backlog = fc.array(fc.oneof(fc.nat(300), fc.nat(20_000)), { minLength: 1, maxLength: 100, size: 'max' });
const budget = fc.integer({ min: 1000, max: 30_000 });

test('pages join to the exact text, and each is whole characters within its budget', () => {
  forAll([longText, fc.integer({ min: 200, max: 5000 })], (text, chars) => {
    const pages = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = pageOf(text, offset, chars);
      expect(JSON.stringify(page.text).length).toBeLessThanOrEqual(chars);
      expect(page.text.isWellFormed()).toBe(true);
      expect(page.nextOffset ?? Number.POSITIVE_INFINITY).toBeGreaterThan(offset);
      pages.push(page.text);
      offset = page.nextOffset;
    }
    expect(pages.join('')).toBe(text);
  });
});

test('a delivery is the oldest mail, within its budget, with no room for one message more', () => {
  forAll([backlog, budget], (lengths, limit) => {
    const { items, chars } = fitPreviews(lengths, limit, size);
    expect(items).toEqual(lengths.slice(0, Math.max(items.length, 1)));
    expect(total(items, chars)).toBeLessThanOrEqual(limit);
    if (items.length < lengths.length) expect(total(lengths.slice(0, items.length + 1), 500)).toBeGreaterThan(limit);
  });
});

test('previews are as long as the budget allows, and at least 500 characters', () => {
  forAll([backlog, budget], (lengths, limit) => {
    const { items, chars } = fitPreviews(lengths, limit, size);
    expect(chars).toBeGreaterThanOrEqual(500);
    if (chars < Math.max(...items)) expect(total(items, chars + 1)).toBeGreaterThan(limit);
  });
});
