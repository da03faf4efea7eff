import type { TaskDetail } from '@teamd/shared/operations/review';
import { head } from '@teamd/shared/text';
import { useState } from 'react';
import { Why } from '../board/status.tsx';
import { showBoth } from '../data/format.ts';
import { Facts, Go } from '../parts/basics.tsx';
import { Markdown, visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';
import { GateRuns, History } from './record.tsx';

const FOLDED_CHARS = 400;

export function LongText({ text, chars = FOLDED_CHARS }: { text: string; chars?: number }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = text.length > 1.5 * chars;
  return (
    <div className="long-text">
      <Markdown text={isLong && !isWhole ? `${head(text, chars)}…` : text} />
      {isLong && (
        <button type="button" className="plain-button" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show less' : 'Show all'}
        </button>
      )}
    </div>
  );
}

function links(...ids: (string | undefined)[]) {
  const named = ids.filter((id) => id !== undefined);
  if (named.length === 0) return undefined;
  return named.map((id) => (
    <Go key={id} to={{ task: id }} className="tag">
      {id}
    </Go>
  ));
}

export function About({ detail }: { detail: TaskDetail }) {
  const { task, body, summary, files, commit, can, paused } = detail;
  // The buttons below say what to do.
  const isPlainReview = can.comments === 'reject' && !paused && ['user', 'lead'].includes(task.reviewer ?? '');
  return (
    <>
      <div className="sheet">
        {!isPlainReview && <Why state={task.state} />}
        {summary && <h3>{task.status === 'cancelled' ? 'Why it was cancelled' : 'Summary'}</h3>}
        {summary && <LongText text={summary} />}
        <h3>Task</h3>
        {body && <LongText text={body} />}
        <Facts
          rows={{
            Assignee: task.assignee ? <Name name={task.assignee} /> : detail.contested ? undefined : 'Any worker',
            Role: detail.role,
            Reviewer: task.reviewer && <Name name={task.reviewer} />,
            Needs: links(...task.depends_on),
            Files: files.length > 0 ? <code>{visible(files.join(', '))}</code> : undefined,
            Usage: task.usage.tokens > 0 ? showBoth(task.usage) : undefined,
            Commit: commit && <code>{commit.slice(0, 12)}</code>,
            Reverts: links(detail.reverts),
            'Reverted by': links(detail.reverted_by),
            'Being reverted': links(detail.reverting),
          }}
        />
      </div>
      <div className="sheet past">
        <GateRuns detail={detail} />
        <History detail={detail} />
      </div>
    </>
  );
}
