import { printable } from '@teamd/shared/text';

/** Prints a line. Much of what is printed was written by an agent, so none of it may drive the terminal. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** The escapes that `printable` adds are JSON's own, so the value parses back unchanged. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** For a CI's log. Its runner obeys a line that begins with `::`, or that holds `##[`, `##vso[` or `##teamcity[`. */
export function printInert(text: string): void {
  print(text.replace(/#(?=#[\w-]*\[)/g, '\\u0023').replace(/^([^\S\n]*):(?=:)/gm, '$1\\u003a'));
}

export function printError(text: string): void {
  process.stderr.write(`teamd: ${printable(text)}\n`);
}

/** Rows as lines, with their columns aligned. */
export function columns(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}

/** Local time of day, to the millisecond. */
export function clockTime(iso: string): string {
  const time = new Date(iso);
  return `${time.toTimeString().slice(0, 8)}.${String(time.getMilliseconds()).padStart(3, '0')}`;
}
