// Cuts what a program printed. Some print their error first and some last, so the cut goes in the middle.
import { counted, head } from './text.ts';

const MARK = /\n\[… ([\d,]+) characters? left out …\]\n/g;
const MARK_CHARS = 50;

/** The two ends of a text of `total` characters, as whole lines where that costs less than half of each. */
export function joinEnds(start: string, end: string, total: number): string {
  const [lastBreak, firstBreak] = [start.lastIndexOf('\n'), end.indexOf('\n')];
  const first = lastBreak > start.length / 2 ? start.slice(0, lastBreak) : head(start, start.length - 1);
  const last = firstBreak >= 0 && firstBreak < end.length / 2 ? end.slice(firstBreak + 1) : end.replace(/^\p{Cs}/u, '');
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
