// Syntax colours, and marks on the words that differ between two lines.
import { common, createLowlight } from 'lowlight';
import { type ChangeData, type HunkData, type HunkTokens, markEdits, tokenize } from 'react-diff-view';
import { lastPart } from '../data/format.ts';
import { alternating, stretchesOf } from './rows.ts';

/** Longer lines and hunks are generated code or data, which would stall the page. */
const LONGEST_LINE = 1_000;
const LONGEST_HUNK = 3_000;

const lowlight = createLowlight(common);
const refractor = { highlight: (text: string, language: string) => lowlight.highlight(language, text).children };

function languageOf(path: string): string | undefined {
  const ending = lastPart(path).split('.').at(-1)?.toLowerCase() ?? '';
  return lowlight.registered(ending) ? ending : undefined;
}

function fromLineOne({ oldStart, newStart }: HunkData, change: ChangeData): ChangeData {
  const [old, fresh] = [oldStart - 1, newStart - 1];
  if (change.type !== 'normal')
    return { ...change, lineNumber: change.lineNumber - (change.type === 'delete' ? old : fresh) };
  return { ...change, oldLineNumber: change.oldLineNumber - old, newLineNumber: change.newLineNumber - fresh };
}

/** Hunk by hunk, so that a comment whose end is not shown does not grey out the code of the next hunk. */
export function coloursOf(hunks: HunkData[], path: string): HunkTokens {
  const language = languageOf(path);
  const tokens: HunkTokens = { old: [], new: [] };
  for (const hunk of hunks) {
    if (hunk.changes.length > LONGEST_HUNK || hunk.changes.some(({ content }) => content.length > LONGEST_LINE))
      continue;
    const changes = hunk.changes.map((change) => fromLineOne(hunk, change));
    // Where the counts differ, nothing tells which line became which.
    const pairs = stretchesOf(changes).flatMap((one) =>
      one.delete.length === one.insert.length ? alternating(one.delete, one.insert) : [],
    );
    const enhancers = [markEdits([{ ...hunk, changes: pairs }], { type: 'line' })];
    const own = tokenize(
      [{ ...hunk, changes }],
      language ? { highlight: true, refractor, language, enhancers } : { enhancers },
    );
    for (const [index, line] of own.old.slice(0, hunk.oldLines).entries()) tokens.old[hunk.oldStart - 1 + index] = line;
    for (const [index, line] of own.new.slice(0, hunk.newLines).entries()) tokens.new[hunk.newStart - 1 + index] = line;
  }
  return tokens;
}
