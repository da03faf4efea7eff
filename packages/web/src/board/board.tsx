import type { BoardTask } from '@teamd/shared/operations/web';
import { SquareKanban } from 'lucide-react';
import { call } from '../data/api.ts';
import { showCost } from '../data/format.ts';
import { useRoute } from '../data/route.ts';
import { useLive } from '../data/use-live.ts';
import { Empty, Go, Problem, Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';
import { Graph } from './graph.tsx';
import { changesStates, StatusLabel, Why } from './status.tsx';

const COLUMNS: Record<string, BoardTask['status'][]> = {
  Pending: ['pending'],
  'In progress': ['in_progress'],
  'In review': ['in_review'],
  Closed: ['completed', 'cancelled'],
};

function Card({ task }: { task: BoardTask }) {
  const { id, title, assignee, usage } = task;
  return (
    <Go to={{ task: id, pane: 'side' }} isCurrent={useRoute().task === id} className="card">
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
}

export function Board({ team }: { team: string }) {
  const { value, problem } = useLive(
    () => call('board', { team }),
    (news) => changesStates(news, team),
  );
  if (!value) return <Problem text={problem} />;
  const { tasks, total } = value;
  if (tasks.length === 0) {
    return (
      <Empty icon={SquareKanban} title="No tasks yet">
        <p>Ask the lead to split the work into tasks. Each goes to a worker as soon as those that it needs are done.</p>
      </Empty>
    );
  }
  return (
    <Scroller label="Board" className="sheet">
      <Problem text={problem} />
      <Graph tasks={tasks} />
      <div className="columns">
        {Object.entries(COLUMNS).map(([name, statuses]) => {
          const own = tasks.filter(({ status }) => statuses.includes(status));
          return (
            <section key={name} aria-label={name}>
              <h3>
                {name} <span className="tag">{own.length}</span>
              </h3>
              {own.map((task) => (
                <Card key={task.id} task={task} />
              ))}
            </section>
          );
        })}
      </div>
      {total > tasks.length && <p className="quiet">Older closed tasks: {total - tasks.length}. Search finds them.</p>}
    </Scroller>
  );
}
