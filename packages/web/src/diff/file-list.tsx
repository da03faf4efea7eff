import { useStore } from '@nanostores/react';
import type { ChangedFile, LineComment } from '@teamd/shared/operations/changes';
import { counted } from '@teamd/shared/text';
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { isSameLine, StrayComments, type Write } from './comment.tsx';
import { hasLines } from './facts.ts';
import { File, LineCounts } from './file.tsx';
import { chooseSplit, isNarrow, isSplit } from './layout.ts';

const OPEN_AT_FIRST = { files: 30, lines: 3_000 };
const FILES_AT_ONCE = 500;
const NO_COMMENTS: LineComment[] = [];

export interface Commenting {
  comments?: LineComment[];
  /** Called on each keystroke. Without it, no comment can be written. */
  onComments?(all: LineComment[]): void;
}

/** Large and generated files take none of the others' room. */
function openAtFirst(files: ChangedFile[]): Set<string> {
  const open = new Set<string>();
  let drawn = 0;
  for (const { path, lines, bulk } of files) {
    if (bulk) continue;
    drawn += lines ? lines.added + lines.removed : 0;
    if (open.size >= OPEN_AT_FIRST.files || drawn > OPEN_AT_FIRST.lines) break;
    open.add(path);
  }
  return open;
}

/** It stays the same function, so that a keystroke draws only its own file anew. */
function useWrite({ comments = [], onComments }: Commenting): Write | undefined {
  const latest = useRef({ comments, onComments });
  useLayoutEffect(() => {
    latest.current = { comments, onComments };
  });
  const write = useCallback((comment: LineComment) => {
    const all = latest.current.comments;
    const at = all.findIndex((one) => isSameLine(one, comment));
    latest.current.onComments?.(all.toSpliced(at < 0 ? all.length : at, 1, ...(comment.comment ? [comment] : [])));
  }, []);
  return onComments && write;
}

function LayoutChoice() {
  const split = useStore(isSplit);
  if (useStore(isNarrow)) return null;
  return (
    <span className="switch">
      <button type="button" aria-pressed={!split} onClick={() => chooseSplit(false)}>
        Unified
      </button>
      <button type="button" aria-pressed={split} onClick={() => chooseSplit(true)}>
        Side by side
      </button>
    </span>
  );
}

export function FileList({ team, files, ...commenting }: { team: string; files: ChangedFile[] } & Commenting) {
  const { comments = NO_COMMENTS } = commenting;
  const write = useWrite(commenting);
  const usual = useMemo(() => openAtFirst(files), [files]);
  const [chosen, setChosen] = useState(() => new Map(comments.map(({ path }) => [path, true])));
  const [most, setMost] = useState(FILES_AT_ONCE);
  const onFold = useCallback((path: string, open: boolean) => setChosen((now) => new Map(now).set(path, open)), []);
  const isOpen = (path: string) => chosen.get(path) ?? usual.has(path);
  const isAnyOpen = files.some(({ path }) => isOpen(path));
  const foldAll = () => setChosen(new Map(isAnyOpen ? files.map(({ path }) => [path, false]) : []));
  const total = (key: 'added' | 'removed') =>
    files.reduce((sum, file) => sum + (hasLines(file) ? (file.lines?.[key] ?? 0) : 0), 0);
  const listed = files.slice(0, most);
  const withLines = new Set(listed.filter(hasLines).map(({ path }) => path));
  const commentsOn = (path: string) => {
    const own = comments.filter((comment) => comment.path === path);
    return own.length > 0 ? own : NO_COMMENTS;
  };
  return (
    <>
      <div className="changes-bar">
        <b>{counted(files.length, 'file')}</b>
        <LineCounts added={total('added')} removed={total('removed')} />
        <span className="quiet hint">{write && 'Choose a line number to comment.'}</span>
        {(isAnyOpen || usual.size > 0) && (
          <button type="button" className="button" onClick={foldAll}>
            {isAnyOpen ? 'Fold all' : 'Unfold'}
          </button>
        )}
        <LayoutChoice />
      </div>
      <ul className="changed-files" aria-label="Changed files">
        {listed.map((file) => (
          <File
            key={file.path}
            {...{ team, file, write, onFold }}
            comments={commentsOn(file.path)}
            isOpen={isOpen(file.path)}
          />
        ))}
      </ul>
      {files.length > most && (
        <button type="button" className="button" onClick={() => setMost(files.length)}>
          List the other {counted(files.length - most, 'file')}
        </button>
      )}
      <StrayComments comments={comments.filter(({ path }) => !withLines.has(path))} write={write} />
    </>
  );
}
