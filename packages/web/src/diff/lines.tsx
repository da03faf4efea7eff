import { counted } from '@teamd/shared/text';
import { type ReactNode, useCallback, useMemo } from 'react';
import { type ChangeData, Decoration, Diff, type DiffProps, getChangeKey, Hunk } from 'react-diff-view';
import { coloursOf } from './colours.ts';
import { paired, type Rows } from './rows.ts';

interface Props extends Pick<DiffProps, 'renderGutter' | 'gutterType' | 'gutterEvents'> {
  rows: Rows;
  /** Its ending chooses the syntax colours. */
  path: string;
  isSplit?: boolean;
  /** What is drawn under a line, by its `getChangeKey`. */
  notes?: Record<string, ReactNode>;
}

/** The one drawing of changed lines. Without a gutter it has no line numbers, and does not count the lines between hunks. */
export function Lines({ rows, path, isSplit, notes, ...gutter }: Props) {
  const hunks = useMemo(() => (isSplit ? rows.hunks.map(paired) : rows.hunks), [rows, isSplit]);
  const tokens = useMemo(() => coloursOf(rows.hunks, path), [rows, path]);
  const lineClass = useCallback(
    ({ changes }: { changes: (ChangeData | null)[] }) =>
      changes.map((change) => (change && rows.unended.has(change) ? `unended-${change.type}` : '')).join(' '),
    [rows],
  );
  return (
    <Diff
      diffType="modify"
      viewType={isSplit ? 'split' : 'unified'}
      optimizeSelection
      generateLineClassName={lineClass}
      {...{ hunks, tokens, widgets: notes, ...gutter }}
    >
      {() =>
        hunks.flatMap((hunk, index) => {
          const before = hunks[index - 1];
          const skipped = hunk.newStart - (before ? before.newStart + before.newLines : 1);
          const label =
            gutter.gutterType === 'none' ? before && '⋯' : skipped > 0 && counted(skipped, 'unchanged line');
          const key = hunk.changes.slice(0, 1).map(getChangeKey).join();
          const drawn = <Hunk key={key} hunk={hunk} />;
          return label ? [<Decoration key={`before ${key}`}>{label}</Decoration>, drawn] : drawn;
        })
      }
    </Diff>
  );
}
