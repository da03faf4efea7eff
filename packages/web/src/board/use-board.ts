// The tasks of a team: the open and the latest ones are kept up to date, and older ones are read when they are wanted.
import { useStore } from '@nanostores/react';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { BoardRow } from '@teamd/shared/operations/web';
import { atom } from 'nanostores';
import pLimit from 'p-limit';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { call } from '../data/api.ts';
import { follow } from '../data/connection.ts';
import { numberOf } from '../data/format.ts';
import { unlessSame } from '../data/pacing.ts';
import { problemOf } from '../data/use-live.ts';
import { changesStates } from './status.tsx';

/** A task's last turn is counted after it has closed, so the last few to close are still read. */
const JUST_CLOSED = 50;
const IDS_PER_CALL = 1_000;
const NONE = { done: 0, cancelled: 0 };

interface BoardState {
  /** Oldest first. Undefined until they are read. */
  tasks?: BoardRow[];
  /** How many older tasks have not been read. */
  unread: { done: number; cancelled: number };
  problem?: string;
}

export const isOpen = ({ status }: BoardRow) => status !== 'completed' && status !== 'cancelled';

function onVisibility(notify: () => void) {
  document.addEventListener('visibilitychange', notify);
  return () => document.removeEventListener('visibilitychange', notify);
}

class Tasks {
  readonly state = atom<BoardState>({ unread: NONE });
  readonly #known = new Map<string, BoardRow>();
  readonly #oneAtATime = pLimit(1);
  #justClosed: string[] = [];
  /** This task and all later ones are known. Undefined if that is all of them. */
  #knownFrom: string | undefined;
  #isPaging = false;

  constructor(private readonly team: string) {}

  readonly refresh = () => this.#update(() => this.#readLatest());

  readonly readOlder = (): void => {
    if (this.#isPaging || !this.#knownFrom) return;
    this.#isPaging = true;
    void this.#update(async () => {
      const page = await call('board', { team: this.team, before: this.#knownFrom }).finally(() => {
        this.#isPaging = false;
      });
      this.#knownFrom = page.from;
      return page;
    });
  };

  async #readLatest() {
    const { team } = this;
    const { tasks, closed: totals, from } = await call('board', { team });
    const read = new Set(tasks.map(({ id }) => id));
    const closed = [...this.#known.values()].filter((task) => isOpen(task) && !read.has(task.id)).map(({ id }) => id);
    const cancelled = tasks.flatMap((task) => task.blocked_by.filter((id) => !read.has(id) && !this.#known.has(id)));
    const others = [...new Set([...closed, ...cancelled, ...this.#justClosed])];
    for (let start = 0; start < others.length; start += IDS_PER_CALL)
      tasks.push(...(await call('board', { team, ids: others.slice(start, start + IDS_PER_CALL) })).tasks);
    this.#justClosed = [...this.#justClosed, ...closed].slice(-JUST_CLOSED);
    // Many may have come and gone since the last look, which leaves a gap before the latest.
    if (!from || !this.#known.has(from)) this.#knownFrom = from;
    return { tasks, closed: totals };
  }

  #update(read: () => Promise<Pick<OutputOf<'board'>, 'tasks' | 'closed'>>): Promise<void> {
    return this.#oneAtATime(async () => {
      const before = this.state.get();
      try {
        const { tasks: rows, closed } = await read();
        for (const row of rows) this.#known.set(row.id, unlessSame(this.#known.get(row.id), row));
        const all = [...this.#known.values()].sort((a, b) => numberOf(a.id) - numberOf(b.id));
        const isSame = all.length === before.tasks?.length && all.every((row, index) => row === before.tasks?.[index]);
        const missing = (status: keyof typeof closed) =>
          Math.max(0, closed[status] - all.filter((row) => row.status === status).length);
        const unread = this.#knownFrom ? { done: missing('completed'), cancelled: missing('cancelled') } : NONE;
        this.state.set({ tasks: isSame ? before.tasks : all, unread });
      } catch (error) {
        this.state.set({ ...before, problem: problemOf(error) });
      }
    });
  }
}

/** A tab in the background reads nothing. To read another team, give the component another `key`. */
export function useBoard(team: string) {
  const [tasks] = useState(() => new Tasks(team));
  const isHidden = useSyncExternalStore(onVisibility, () => document.hidden);
  useEffect(
    () => (isHidden ? undefined : follow((news) => changesStates(news, team), tasks.refresh)),
    [tasks, team, isHidden],
  );
  return { ...useStore(tasks.state), readOlder: tasks.readOlder };
}
