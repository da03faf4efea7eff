// The lines that differ between two blobs. No path is involved, so no name or attribute has a say in it.
import type { Hunk } from '@teamd/shared/operations/changes';
import { wholeStart } from '@teamd/shared/output';
import { closeCutPatch } from '@teamd/shared/patch';
import { parsePatch } from 'diff';
import type { Git } from './git.ts';

const PATCH_BYTES = 1_000_000;
const NO_NEWLINE = '\\ No newline at end of file';

/** `--text` overrules an attribute such as `* -diff`. */
const FLAGS = ['--text', '--no-ext-diff', '--no-textconv', '--no-color', '--unified=3'];

async function read(git: Git, args: string[]) {
  const result = await git.attempt(args, { enoughBytes: PATCH_BYTES });
  if (result.status !== 0) throw git.failure(result);
  return { text: result.stdout, isCut: result.isCut === true };
}

/** git has no blob to compare an added or a deleted file with. */
async function wholeFile(git: Git, id: string, sign: '+' | '-') {
  const { text, isCut } = await read(git, ['cat-file', 'blob', id]);
  const lines = (isCut ? wholeStart(text) : text).split('\n').map((line) => `${sign}${line}`);
  if (lines.at(-1) === sign) lines.pop();
  else if (!isCut) lines.push(NO_NEWLINE);
  return { hunks: lines.length > 0 ? [{ oldStart: 1, newStart: 1, lines }] : [], isCut };
}

export async function filePatch(git: Git, from?: string, to?: string): Promise<{ hunks: Hunk[]; isCut: boolean }> {
  if (!from) return to ? wholeFile(git, to, '+') : { hunks: [], isCut: false };
  if (!to) return wholeFile(git, from, '-');
  const { text, isCut } = await read(git, ['-c', 'diff.suppressBlankEmpty=false', 'diff', ...FLAGS, from, to, '--']);
  const hunks = parsePatch(isCut ? closeCutPatch(text) : text).flatMap((file) => file.hunks);
  return { hunks: hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })), isCut };
}
