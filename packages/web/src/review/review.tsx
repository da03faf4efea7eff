import { X } from 'lucide-react';
import { StatusLabel } from '../board/status.tsx';
import { call } from '../data/api.ts';
import { hasEvent } from '../data/connection.ts';
import { showBoth, showTime } from '../data/format.ts';
import { useLive } from '../data/use-live.ts';
import { Facts, Go, Problem, Scroller } from '../parts/basics.tsx';
import { Diff, Output } from '../parts/diff.tsx';
import { Markdown, visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

export function Review({ team, id }: { team: string; id: string }) {
  const { value, problem } = useLive(
    () => call('task_detail', { team, id }),
    (news) => hasEvent(news, team, /^(task\.|gate\.|turn\.ended)/),
  );
  const header = (
    <header className="bar">
      <h2 className="label">Task {id}</h2>
      {value && <StatusLabel task={value.task} />}
      <Go to={{ task: undefined, pane: undefined }} className="icon-button" aria-label="Close the task">
        <X size={16} />
      </Go>
    </header>
  );
  if (!value) {
    return (
      <>
        {header}
        <Problem text={problem} />
      </>
    );
  }
  const { task, body, summary, gates, diff } = value;
  const needs = task.depends_on.map((needed) => (
    <Go key={needed} to={{ task: needed }} className="tag">
      {needed}
    </Go>
  ));
  return (
    <>
      {header}
      <Scroller label={`Task ${id}`} className="sheet">
        <p className="title">{visible(task.title)}</p>
        {body && <Markdown text={body} />}
        <Facts
          rows={{
            Assignee: task.assignee && <Name name={task.assignee} />,
            Reviewer: task.reviewer && <Name name={task.reviewer} />,
            Needs: needs.length > 0 ? needs : undefined,
            Usage: showBoth(task.usage),
            Summary: summary && <Markdown text={summary} />,
          }}
        />
        {gates.length > 0 && <h3>Gates</h3>}
        {gates.map(({ gate, at, passed, ending, output }) => (
          <div key={`${gate} ${at}`} className="gate">
            <p className="line">
              <span className={`state ${passed ? 'done' : 'failed'}`}>
                {gate} {passed ? 'passed' : ending}
              </span>
              <time className="figure">{showTime(at, true)}</time>
            </p>
            {output && <Output text={output} />}
          </div>
        ))}
        <h3>{diff.source === 'git' ? 'Diff' : 'Edits'}</h3>
        {diff.text ? <Diff text={diff.text} /> : <p className="quiet">No change to a file is recorded.</p>}
        {diff.truncated && <p className="quiet">This is only the start. git has the rest.</p>}
      </Scroller>
    </>
  );
}
