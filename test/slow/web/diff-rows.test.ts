import { expect, test } from 'vitest';
import { rowsOf } from '../../../packages/web/src/diff/rows.ts';

const drawn = (line) => rowsOf([{ oldStart: 1, newStart: 1, lines: [`+${line}`] }]).hunks[0].changes[0].content;

test.each([
  ['// note\u2028steal();', '// note\\u2028steal();'],
  ['is\u200bAdmin', 'is\\u200bAdmin'],
  ['const { a, \u3164 } = b;', 'const { a, \\u3164 } = b;'],
  ['\ufeff#!/bin/sh', '\\ufeff#!/bin/sh'],
  ['Be kind.\u{e0052}\u{e0101}', 'Be kind.\\u{e0052}\\u{e0101}'],
  ['résumé ❤️ 👩‍💻 👩🏽‍💻', 'résumé ❤️ 👩‍💻 👩🏽‍💻'],
])('a diff spells out what a browser would not draw: %#', (line, shown) => {
  expect(drawn(line)).toBe(shown);
});
