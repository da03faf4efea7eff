import { expect, test } from 'vitest';
import { parseSince } from '../../../packages/cli/src/report/since.ts';

const at = (day: number, hours = 0, minutes = 0) => new Date(2030, 0, day, hours, minutes).getTime();
const NOW = at(10, 8);

test.each([
  ['90m', at(10, 6, 30)],
  ['1.5 Hours ago', at(10, 6, 30)],
  ['2d', at(8, 8)],
  ['22:00', at(9, 22)],
  ['7:30', at(10, 7, 30)],
  ['today', at(10)],
  ['yesterday 7:30', at(9, 7, 30)],
  ['2030-01-09', at(9)],
  ['2030-01-09 22:15', at(9, 22, 15)],
  ['2030-01-05T22:00:00+02:00', Date.UTC(2030, 0, 5, 20)],
  ['2030-01-05T22:00:00.000Z', Date.UTC(2030, 0, 5, 22)],
  ['1700000000', 1_700_000_000_000],
])('--since %s', (text, time) => {
  expect(parseSince(text, NOW)).toBe(time);
});

test.each(['', '8', '2 months', '01/02/2029', '2029-02-31', '25:00', '2031-01-01'])('--since %j is refused', (text) => {
  expect(() => parseSince(text, NOW)).toThrow(/Give a/);
});
