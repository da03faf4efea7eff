import type { BoardRow } from '@teamd/shared/operations/web';
import { ListFilter, SquareKanban } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { useRoute } from '../data/route.ts';
import { Empty, Go, Problem } from '../parts/basics.tsx';
import { AddTask } from '../review/add-task.tsx';
import { Attention } from './attention.tsx';
import { causesIn } from './causes.ts';
import { Columns } from './columns.tsx';
import { isSet, matching, NO_FILTER } from './filter.ts';
import { Graph } from './graph/graph.tsx';
import { Toolbar } from './toolbar.tsx';
import { useBoard } from './use-board.ts';

/** With fewer cards, Closed may be too short to scroll, and scrolling is what asks for more. */
const CLOSED_AT_LEAST = 50;

function countsOf(tasks: BoardRow[], unread: { done: number; cancelled: number }) {
  const counts: Record<string, number> = { ...unread };
  for (const { state } of tasks) counts[state.kind] = (counts[state.kind] ?? 0) + 1;
  return counts;
}

export function Board({ team, isActive }: { team: string; isActive: boolean }) {
  const { tasks, unread, problem, readOlder } = useBoard(team);
  const { find, state, worker, host, cause, graph } = useRoute();
  const filter = useMemo(() => ({ find, state, worker, host, cause }), [find, state, worker, host, cause]);
  const causes = useMemo(() => causesIn(tasks ?? []), [tasks]);
  const found = useMemo(() => matching(tasks ?? [], causes, filter), [tasks, causes, filter]);
  const counts = countsOf(tasks ?? [], unread);
  const older = unread.done + unread.cancelled;
  const isFiltered = isSet(filter);
  const mayMatchOlder = !cause && (!state || state === 'done' || state === 'cancelled');
  const closedKnown = (counts.done ?? 0) + (counts.cancelled ?? 0) - older;
  const wantsOlder = mayMatchOlder && (isFiltered || closedKnown < CLOSED_AT_LEAST);
  useEffect(() => {
    if (wantsOlder && unread.done + unread.cancelled > 0) readOlder();
  }, [wantsOlder, unread, readOlder]);

  if (!tasks) return <Problem text={problem} />;
  const addTask = isActive && <AddTask team={team} />;
  const name = `${team} ${JSON.stringify(filter)}`;
  const isSearching = isFiltered && wantsOlder && older > 0;
  const content = () => {
    if (found.length === 0) {
      return (
        <Empty icon={ListFilter} title={isSearching ? 'Looking through older tasks' : 'No task matches'}>
          <Go to={NO_FILTER} className="button">
            Show all tasks
          </Go>
        </Empty>
      );
    }
    if (graph) return <Graph {...{ team, tasks, found, older, readOlder }} filter={isFiltered ? name : ''} />;
    return <Columns key={name} name={name} tasks={found} unread={isFiltered ? 0 : older} readOlder={readOlder} />;
  };
  if (tasks.length === 0) {
    return (
      <Empty icon={SquareKanban} title="No tasks yet">
        <p>Ask the lead to split the work into tasks. Each goes to a worker as soon as those that it needs are done.</p>
        {addTask}
      </Empty>
    );
  }
  return (
    <section aria-label="Board" className="board">
      <Problem text={problem} />
      <Toolbar tasks={tasks} counts={counts}>
        {addTask}
      </Toolbar>
      {!graph && <Attention causes={isFiltered ? causes.filter(({ key }) => key === cause) : causes} />}
      {content()}
    </section>
  );
}
