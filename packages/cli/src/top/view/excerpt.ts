import { counted } from '@teamd/shared/text';
import { type Paint, paint, wrap } from './style.ts';

export interface Layout {
  width: number;
  /** Nothing is left out. */
  isDetailed: boolean;
}

const COLOURS_OF_DIFF: Record<string, Paint> = { '+': paint.green, '-': paint.red };

export const colourOfDiffLine = (line: string) => COLOURS_OF_DIFF[line.charAt(0)] ?? paint.dim;

/** The first rows of a text. Only those are laid out, however long it is. */
export function excerpt(
  text: string,
  most: number,
  { width, isDetailed }: Layout,
  colourOf: (line: string) => Paint = () => String,
): string[] {
  const lines = text.trimEnd().split('\n');
  const rows: string[] = [];
  for (const [index, line] of lines.entries()) {
    rows.push(...wrap(line, width).map((row) => colourOf(line)(row)));
    const left = rows.length - most + lines.length - index - 1;
    if (!isDetailed && rows.length >= most && left > 1)
      return [...rows.slice(0, most), paint.dim(`… ${counted(left, 'more line')} (Ctrl+O)`)];
  }
  return rows;
}

/** The first and the last rows of what a program printed, since its error may be at either end. */
export function outputExcerpt(text: string, most: number, { width, isDetailed }: Layout, colour: Paint): string[] {
  const rows = text
    .trimEnd()
    .split('\n')
    .flatMap((line) => wrap(line, width));
  const painted = (some: string[]) => some.map((row) => colour(row));
  if (isDetailed || rows.length <= most + 1) return painted(rows);
  const last = Math.floor(most / 2);
  const cut = paint.dim(`… ${counted(rows.length - most, 'more line')} (Ctrl+O)`);
  return [...painted(rows.slice(0, most - last)), cut, ...painted(rows.slice(-last))];
}

/** Rows under a label, which stands before the first of them. */
export function hanging(label: string, indent: number, rows: string[]): string[] {
  return rows.map((row, index) => (index === 0 ? label : ' '.repeat(indent)) + row);
}

export const narrower = (layout: Layout, by: number): Layout => ({ ...layout, width: layout.width - by });

export const clock = (iso: string | undefined) => (iso ? new Date(iso).toTimeString().slice(0, 5) : '');
