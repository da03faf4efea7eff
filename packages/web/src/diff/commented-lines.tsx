import type { LineComment } from '@teamd/shared/operations/changes';
import { type KeyboardEvent, useCallback, useMemo, useRef, useState } from 'react';
import { type ChangeData, type EventMap, type GutterOptions, getChangeKey } from 'react-diff-view';
import { Comment, isSameLine, placeOf, StrayComments, type Write } from './comment.tsx';
import { Lines } from './lines.tsx';
import { lineOf, type Rows, sideOf } from './rows.ts';

const MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20, Home: -1e9, End: 1e9 };

/** A file is one tab stop, and these keys move among its lines. */
function moveAmongLines(event: KeyboardEvent<HTMLButtonElement>): void {
  const move = MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const lines = [...(event.currentTarget.closest('table')?.querySelectorAll<HTMLElement>('.line-number') ?? [])];
  lines[Math.max(0, Math.min(lines.length - 1, lines.indexOf(event.currentTarget) + move))]?.focus();
}

/** The line that had the focus last is the file's tab stop. */
function becomeTabStop({ currentTarget }: { currentTarget: HTMLButtonElement }): void {
  currentTarget.closest('table')?.querySelector('.line-number[tabindex="0"]')?.setAttribute('tabindex', '-1');
  currentTarget.tabIndex = 0;
}

interface Props {
  rows: Rows;
  path: string;
  isSplit: boolean;
  /** Those of this file. */
  comments: LineComment[];
  write?: Write;
}

export function CommentedLines({ rows, path, isSplit, comments, write }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState<string>();
  const changes = useMemo(() => rows.hunks.flatMap((hunk) => hunk.changes), [rows]);
  const canWrite = write !== undefined;
  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions) =>
      canWrite && side === sideOf(change) ? (
        <button
          type="button"
          className="line-number"
          tabIndex={change === changes[0] ? 0 : -1}
          aria-label={`Comment on ${placeOf({ side, line: lineOf(change) })}`}
          onFocus={becomeTabStop}
          onKeyDown={moveAmongLines}
        >
          {renderDefault()}
        </button>
      ) : (
        renderDefault()
      ),
    [canWrite, changes],
  );

  // A click on a number's button ends up here too.
  const gutterEvents = useMemo<EventMap>(
    () => (canWrite ? { onClick: ({ change }) => setActive(change ? getChangeKey(change) : undefined) } : {}),
    [canWrite],
  );

  const placed = new Set<LineComment>();
  const noteOf = (change: ChangeData) => {
    const key = getChangeKey(change);
    const blank = { path, side: sideOf(change), line: lineOf(change), text: change.content, comment: '' } as const;
    const comment = comments.find((one) => isSameLine(one, blank));
    if (comment) placed.add(comment);
    else if (key !== active) return [];
    const onLeave = (returnsFocus: boolean) => {
      if (returnsFocus) root.current?.querySelector<HTMLElement>(`[data-change-key="${key}"] .line-number`)?.focus();
      setActive(undefined);
    };
    const state = { isActive: key === active, onFocus: () => setActive(key), onLeave };
    return [[key, <Comment key={key} comment={comment ?? blank} write={write} {...state} />] as const];
  };
  const notes = Object.fromEntries(changes.flatMap(noteOf));
  return (
    <div ref={root}>
      {/* The other layout has other buttons, and so needs its tab stop anew. */}
      <Lines key={String(isSplit)} {...{ rows, path, isSplit, notes, renderGutter, gutterEvents }} />
      <StrayComments comments={comments.filter((comment) => !placed.has(comment))} write={write} />
    </div>
  );
}
