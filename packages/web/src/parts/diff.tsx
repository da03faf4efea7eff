import { closeCutPatch } from '@teamd/shared/patch';
import { within } from '@teamd/shared/steps';
import Anser from 'anser';
import { parsePatch, type StructuredPatch } from 'diff';
import { memo } from 'react';
import { Lines } from '../diff/lines.tsx';
import { type Rows, rowsOf } from '../diff/rows.ts';
import { visible } from './markdown.tsx';

const NO_FILE = '/dev/null';

/** Undefined unless the text is a unified diff from its first line on. */
function filesIn(text: string): StructuredPatch[] | undefined {
  try {
    return /^(--- |@@ -)/.test(text) ? parsePatch(text) : undefined;
  } catch {
    return undefined;
  }
}

function titleOf({ oldFileName: before, newFileName: after }: StructuredPatch): string | undefined {
  if (after === NO_FILE) return `${before} (deleted)`;
  return before === after || before === NO_FILE ? after : `${before} → ${after}`;
}

/** An edit may be a part of a line, whose end is not its file's. Only a line break that comes or goes is marked. */
function rowsOfEdit({ hunks }: StructuredPatch): Rows {
  const rows = rowsOf(hunks);
  const [first, second] = rows.unended;
  return second || first?.type === 'normal' ? { ...rows, unended: new Set() } : rows;
}

/** Every line as it is written, coloured by its first character. */
function Verbatim({ text }: { text: string }) {
  const lines = text.replace(/\n$/, '').split('\n');
  const signed = lines.map((line) => `${/^[+-]/.test(line) ? line[0] : ' '}${line}`);
  return (
    <div className="verbatim">
      <Lines rows={rowsOf([{ oldStart: 1, newStart: 1, lines: signed }])} path="" gutterType="none" />
    </div>
  );
}

interface Props {
  text: string;
  /** The file, for a diff that does not name it. */
  path?: string;
  /** File names are shown relative to it. */
  folder?: string;
  /** Leaves out and rewrites nothing. */
  isExact?: boolean;
}

function Files({ files, path = '', folder }: { files: StructuredPatch[] } & Pick<Props, 'path' | 'folder'>) {
  return files.map((file, index) => {
    const title = titleOf(file);
    const isNamed = title && (files.length > 1 || title !== file.newFileName);
    return (
      <div key={String(index)}>
        {isNamed && <p className="edit-file">{visible(within(title, folder))}</p>}
        <Lines rows={rowsOfEdit(file)} path={file.newFileName ?? path} gutterType="none" />
      </div>
    );
  });
}

/** An edit that an agent made or asks to make. Some CLIs count lines within the edit, so no line numbers are shown. */
export const Diff = memo(({ text, isExact, ...names }: Props) => {
  // A whole diff ends in a line break.
  const isCut = !isExact && text.endsWith('…');
  const files = isExact ? undefined : filesIn(isCut ? closeCutPatch(text) : text);
  return (
    <div className="edit">
      {files?.some(({ hunks }) => hunks.some(({ lines }) => lines.length > 0)) ? (
        <Files files={files} {...names} />
      ) : (
        <Verbatim text={isExact ? text : text.replace(/^@@\n/, '')} />
      )}
      {isCut && <p className="file-note cut">Cut: a transcript keeps only the start of a long edit.</p>}
    </div>
  );
});

/** What a program printed, less its colour codes. */
export function Output({ text }: { text: string }) {
  return <pre className="output">{visible(Anser.ansiToText(text))}</pre>;
}
