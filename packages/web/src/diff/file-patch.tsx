import { useStore } from '@nanostores/react';
import type { ChangedFile, LineComment } from '@teamd/shared/operations/changes';
import type { OutputOf } from '@teamd/shared/operations/table';
import { counted } from '@teamd/shared/text';
import pLimit from 'p-limit';
import { useMemo, useState } from 'react';
import { call } from '../data/api.ts';
import { useLive } from '../data/use-live.ts';
import { Problem } from '../parts/basics.tsx';
import type { Write } from './comment.tsx';
import { CommentedLines } from './commented-lines.tsx';
import { blobOf, isLink, showBytes } from './facts.ts';
import { isSplit } from './layout.ts';
import { countLines, rowsOf } from './rows.ts';

const LINES_AT_ONCE = 1_500;

/** Each patch costs the daemon a git process. */
const fewAtATime = pLimit(3);

export interface FileProps {
  team: string;
  file: ChangedFile;
  /** Those of this file. */
  comments: LineComment[];
  write?: Write;
}

function Text({ file, patch, comments, write }: FileProps & { patch: OutputOf<'change_patch'> }) {
  const [most, setMost] = useState(LINES_AT_ONCE);
  const rows = useMemo(() => {
    const all = rowsOf(patch.hunks, most);
    // A link's path never ends in a line break.
    return isLink(file) ? { ...all, unended: new Set<never>() } : all;
  }, [patch, most, file]);
  const rest = useMemo(() => countLines(patch.hunks), [patch]) - most;
  // An added or deleted file would leave one side blank.
  const hasTwoSides = useStore(isSplit) && Boolean(file.old && file.new);
  return (
    <>
      {rows.isCrlf && <p className="file-note">These lines end in CR LF.</p>}
      <CommentedLines rows={rows} path={file.path} isSplit={hasTwoSides} comments={comments} write={write} />
      {rest > 0 && (
        <p className="file-note">
          {counted(rest, 'more line')}
          <button type="button" className="button" onClick={() => setMost(most + LINES_AT_ONCE)}>
            Show more
          </button>
        </p>
      )}
      {patch.is_cut && <p className="file-note cut">Cut: the page reads only the first 1 MB of a file's diff.</p>}
    </>
  );
}

function Patch({ asText, onAsText, ...props }: FileProps & { asText: boolean; onAsText(): void }) {
  const { team, file } = props;
  const args = { team, old: blobOf(file.old), new: blobOf(file.new), as_text: asText };
  const { value, problem } = useLive<OutputOf<'change_patch'>>(
    async (_, known) => known ?? fewAtATime(() => call('change_patch', args)),
    () => false,
  );
  if (!value) return problem ? <Problem text={problem} /> : <p className="file-note">Reading…</p>;
  if (!value.is_binary) return <Text {...props} patch={value} />;
  const sizes = [file.old, file.new].flatMap((version) =>
    version?.bytes === undefined ? [] : showBytes(version.bytes),
  );
  return (
    <p className="file-note">
      A binary file, {sizes.join(' → ')}.
      <button type="button" className="button" onClick={onAsText}>
        Show as text
      </button>
    </p>
  );
}

/** One NUL byte makes any source file a binary one, so a reviewer can always ask for the text. */
export function FilePatch(props: FileProps) {
  const [asText, setAsText] = useState(false);
  return <Patch key={String(asText)} {...props} asText={asText} onAsText={() => setAsText(true)} />;
}
