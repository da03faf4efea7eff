import type { State } from '@teamd/shared/operations/state';
import type { BoardRow } from '@teamd/shared/operations/web';
import { Columns3, ListFilter, Workflow, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { inNaturalOrder } from '../data/format.ts';
import { amend, useRoute } from '../data/route.ts';
import { Go } from '../parts/basics.tsx';
import { Finder } from '../parts/finder.tsx';
import { KINDS } from './causes.ts';
import { isSet, NO_FILTER } from './filter.ts';
import { toneOf } from './status.tsx';

const KIND_NAMES: Record<State['kind'], string> = {
  needs_person: 'for you',
  stuck: 'stuck',
  running: 'running',
  waiting: 'waiting',
  done: 'done',
  cancelled: 'cancelled',
};

function Choice({ of, among }: { of: 'worker' | 'host'; among: (string | undefined)[] }) {
  const chosen = useRoute()[of];
  const names = [...new Set([...among, chosen])].filter((name) => name !== undefined).sort(inNaturalOrder);
  if (names.length < 2 && !chosen) return null;
  return (
    <select
      aria-label={`Filter by ${of}`}
      value={chosen ?? ''}
      onChange={({ target }) => amend({ [of]: target.value || undefined })}
    >
      <option value="">Any {of}</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

interface ToolbarProps {
  tasks: BoardRow[];
  /** Of the whole board, with the closed tasks that have not been read. */
  counts: Record<string, number>;
  children: ReactNode;
}

export function Toolbar({ tasks, counts, children }: ToolbarProps) {
  const route = useRoute();
  return (
    <div className="board-tools">
      <div className="tools">
        <nav className="switch" aria-label="Layout">
          <Go to={{ graph: undefined }} isCurrent={!route.graph}>
            <Columns3 size={14} /> Columns
          </Go>
          <Go to={{ graph: '1' }} isCurrent={Boolean(route.graph)}>
            <Workflow size={14} /> Graph
          </Go>
        </nav>
        <search aria-label="Tasks">
          <Finder
            label="Filter tasks"
            hint="Filter"
            icon={ListFilter}
            query={route.find ?? ''}
            onChange={(find) => amend({ find: find || undefined })}
          />
          <Choice of="worker" among={tasks.map(({ assignee }) => assignee)} />
          <Choice of="host" among={tasks.map(({ host }) => host)} />
        </search>
        {children}
      </div>
      <nav className="chips" aria-label="Filter by state">
        {isSet(route) && (
          <Go to={NO_FILTER}>
            <X size={13} /> Clear filters
          </Go>
        )}
        {KINDS.filter((kind) => counts[kind] || kind === route.state).map((kind) => (
          <Go
            key={kind}
            to={{ state: kind === route.state ? undefined : kind, column: undefined }}
            isCurrent={kind === route.state}
          >
            <span className={`state ${toneOf({ kind, label: '' })}`}>
              <b>{(counts[kind] ?? 0).toLocaleString('en-US')}</b> {KIND_NAMES[kind]}
            </span>
          </Go>
        ))}
      </nav>
    </div>
  );
}
