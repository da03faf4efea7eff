import type { BoardRow } from '@teamd/shared/operations/web';
import { memo, useMemo, useState } from 'react';
import { showCost } from '../data/format.ts';
import { useRoute } from '../data/route.ts';
import { Go } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';
import { RowList } from '../parts/row-list.tsx';
import { byUrgency } from './causes.ts';
import { StatusLabel, Why } from './status.tsx';
import { isOpen } from './use-board.ts';

const Card = memo(({ task, tabIndex }: { task: BoardRow; tabIndex: number }) => {
  const { id, title, assignee, usage } = task;
  return (
    <Go to={{ task: id }} tabIndex={tabIndex} className="card" data-kind={task.state.kind}>
      <span>
        <span className="quiet">{id}</span> {visible(title)}
      </span>
      <StatusLabel task={task} />
      <Why state={task.state} brief />
      {assignee && (
        <span className="line">
          <Name name={assignee} />
          {usage.tokens > 0 && <span className="figure">{showCost(usage)}</span>}
        </span>
      )}
    </Go>
  );
});

function columnsOf(tasks: BoardRow[]) {
  const having = (status: BoardRow['status']) => tasks.filter((task) => task.status === status).sort(byUrgency);
  return {
    Pending: having('pending'),
    'In progress': having('in_progress'),
    'In review': having('in_review'),
    Closed: tasks.filter((task) => !isOpen(task)).reverse(),
  };
}

interface ColumnsProps {
  /** Differs for each team and filter. */
  name: string;
  tasks: BoardRow[];
  /** How many more belong in Closed. */
  unread: number;
  readOlder(): void;
}

/** Where there is no room for four, one column shows at a time. */
export function Columns({ name, tasks, unread, readOlder }: ColumnsProps) {
  const columns = useMemo(() => columnsOf(tasks), [tasks]);
  const busiest = (['In progress', 'In review', 'Pending'] as const).find((one) => columns[one].length > 0);
  const [first] = useState(busiest ?? 'Closed');
  const { column = '' } = useRoute();
  const shown = Object.hasOwn(columns, column) ? column : first;
  const titled = (title: string, own: BoardRow[]) => (
    <>
      {title} <span className="tag">{(own.length + (title === 'Closed' ? unread : 0)).toLocaleString('en-US')}</span>
    </>
  );
  return (
    <>
      <nav className="tabs column-tabs" aria-label="Columns">
        {Object.entries(columns).map(([title, own]) => (
          <Go key={title} to={{ column: title }} isCurrent={title === shown}>
            {titled(title, own)}
          </Go>
        ))}
      </nav>
      <div className="columns">
        {Object.entries(columns).map(([title, own]) => (
          <section key={title} aria-label={title} data-shown={title === shown || undefined}>
            <h3>{titled(title, own)}</h3>
            <RowList
              name={`${name} ${title}`}
              rows={own}
              keyOf={({ id }) => id}
              onNearEnd={title === 'Closed' ? readOlder : undefined}
            >
              {(task, tabIndex) => <Card task={task} tabIndex={tabIndex} />}
            </RowList>
          </section>
        ))}
      </div>
    </>
  );
}
