import type { BoardRow } from '@teamd/shared/operations/web';
import type { Route } from '../data/route.ts';
import type { Cause } from './causes.ts';

export type Filter = Pick<Route, 'find' | 'state' | 'worker' | 'host' | 'cause'>;

export const NO_FILTER: Filter = {
  find: undefined,
  state: undefined,
  worker: undefined,
  host: undefined,
  cause: undefined,
};

export const isSet = ({ find, state, worker, host, cause }: Filter) =>
  Boolean(find || state || worker || host || cause);

function hasWord({ id, title, assignee = '', state }: BoardRow, word: string): boolean {
  // A label such as "after t20" would make every id find other tasks.
  const text = /^t\d+$/.test(word) ? title : `${title} ${assignee} ${state.label}`;
  return word === id || text.toLowerCase().includes(word);
}

export function matching(tasks: BoardRow[], causes: Cause[], { find = '', state, worker, host, cause }: Filter) {
  const words = find.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = causes.find(({ key }) => key === cause);
  const own = new Set(chosen?.tasks);
  return tasks.filter(
    (task) =>
      (!state || task.state.kind === state) &&
      (!worker || task.assignee === worker || task.reviewer === worker) &&
      (!host || task.host === host) &&
      (!cause || own.has(task) || chosen?.behind.has(task.id)) &&
      words.every((word) => hasWord(task, word)),
  );
}
