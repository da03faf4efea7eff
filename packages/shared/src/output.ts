// Cuts what a program printed. Some print their error first and some last, so the cut goes in the middle.
import { counted, head } from './text.ts';

const MARK = /\n\[… ([\d,]+) characters? left out …\]\n/g;
const MARK_CHARS = 50;

/** Best first. Half of a word may be half of a secret, which could no longer be recognised. */
const BREAKS = [['\n'], [' ', '\t', '\r', '"', "'", ',']];

export function wholeStart(start: string): string {
  const places = BREAKS.map((signs) => Math.max(...signs.map((sign) => start.lastIndexOf(sign))));
  return head(start, places.find((at) => at > start.length / 2) ?? start.length - 1);
}

function wholeEnd(end: string): string {
  const places = BREAKS.map((signs) => Math.min(...signs.map((sign) => end.indexOf(sign)).filter((at) => at >= 0)));
  const at = places.find((one) => one < end.length / 2);
  return at === undefined ? end.replace(/^\p{Cs}/u, '') : end.slice(at + 1);
}

/** The two ends of a text of `total` characters, as whole lines or words where that costs less than half of each. */
export function joinEnds(start: string, end: string, total: number): string {
  const [first, last] = [wholeStart(start), wholeEnd(end)];
  return `${first}\n[… ${counted(total - first.length - last.length, 'character')} left out …]\n${last}`;
}

/** At most `length` characters. What an earlier cut left out is counted too. */
export function bothEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const room = Math.floor((length - MARK_CHARS) / 2);
  const earlier = [...text.slice(room, -room).matchAll(MARK)].map(
    ([mark, count = '']) => Number(count.replaceAll(',', '')) - mark.length,
  );
  const total = earlier.reduce((sum, count) => sum + count, text.length);
  return joinEnds(text.slice(0, room), text.slice(-room), total);
}
