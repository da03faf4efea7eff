// Turns hunks into what react-diff-view draws.
import type { Hunk } from '@teamd/shared/operations/changes';
import { printable } from '@teamd/shared/text';
import type { ChangeData, HunkData } from 'react-diff-view';

export interface Rows {
  hunks: HunkData[];
  /** The lines after which their file has no line break. */
  unended: Set<ChangeData>;
  /** Every line ends in CR LF, so the CR is not drawn. */
  isCrlf: boolean;
}

export const lineOf = (change: ChangeData) => (change.type === 'normal' ? change.newLineNumber : change.lineNumber);

/** An unchanged line counts as one of the new file. */
export const sideOf = (change: ChangeData) => (change.type === 'delete' ? 'old' : 'new');

const isMarker = (line = '') => line.startsWith('\\');

/** What a browser does not draw, and a compiler or a model reads all the same. Emoji keep their joiners. */
const UNSEEN =
  /(?<!\p{Extended_Pictographic}\ufe0f?|\p{Emoji_Modifier})\u200d|(?<!\p{Emoji})\ufe0f|(?!\u200d|\ufe0f)[\p{DI}\p{Zl}\p{Zp}]/gu;

function spelledOut(line: string): string {
  return printable(line.replaceAll('\r', '\\r')).replace(UNSEEN, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16).padStart(4, '0');
    return code.length > 4 ? `\\u{${code}}` : `\\u${code}`;
  });
}

function endsInCrlf(hunks: Hunk[]): boolean {
  const ended = hunks.flatMap(({ lines }) => lines.filter((line, at) => !isMarker(line) && !isMarker(lines[at + 1])));
  return ended.length > 0 && ended.every((line) => line.endsWith('\r'));
}

/** `most` lines at most. */
export function rowsOf(hunks: Hunk[], most = Number.POSITIVE_INFINITY): Rows {
  const rows: Rows = { hunks: [], unended: new Set(), isCrlf: endsInCrlf(hunks) };
  let left = most;
  for (const { oldStart, newStart, lines } of hunks) {
    const changes: ChangeData[] = [];
    let [oldLineNumber, newLineNumber] = [oldStart, newStart];
    for (const line of lines) {
      const last = changes.at(-1);
      if (isMarker(line)) {
        if (last) rows.unended.add(last);
        continue;
      }
      if (left-- <= 0) break;
      const text = rows.isCrlf ? line.slice(1).replace(/\r$/, '') : line.slice(1);
      const content = spelledOut(text);
      if (line[0] === '+') changes.push({ type: 'insert', isInsert: true, content, lineNumber: newLineNumber++ });
      else if (line[0] === '-') changes.push({ type: 'delete', isDelete: true, content, lineNumber: oldLineNumber++ });
      else {
        changes.push({ type: 'normal', isNormal: true, content, oldLineNumber, newLineNumber });
        oldLineNumber++;
        newLineNumber++;
      }
    }
    const [oldLines, newLines] = [oldLineNumber - oldStart, newLineNumber - newStart];
    if (changes.length > 0) rows.hunks.push({ content: '', oldStart, newStart, oldLines, newLines, changes });
  }
  return rows;
}

export const countLines = (hunks: Hunk[]) =>
  hunks.flatMap(({ lines }) => lines).filter((line) => !isMarker(line)).length;

/** Each stretch of unchanged lines, and each of removed lines with the added ones that follow. */
export function stretchesOf(changes: ChangeData[]): Record<ChangeData['type'], ChangeData[]>[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const [index, change] of changes.entries()) {
    const before = changes[index - 1]?.type;
    if (before !== change.type && !(before === 'delete' && change.type === 'insert'))
      stretches.push({ normal: [], delete: [], insert: [] });
    stretches.at(-1)?.[change.type].push(change);
  }
  return stretches;
}

/** Side by side, an added line is drawn next to the removed line just before it. */
export const alternating = (removed: ChangeData[], added: ChangeData[]): ChangeData[] => [
  ...removed.flatMap((change, index) => [change, ...added.slice(index, index + 1)]),
  ...added.slice(removed.length),
];

export const paired = (hunk: HunkData): HunkData => ({
  ...hunk,
  changes: stretchesOf(hunk.changes).flatMap((one) => [...one.normal, ...alternating(one.delete, one.insert)]),
});
