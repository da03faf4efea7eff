import type { BoardRow } from '@teamd/shared/operations/web';
import { useEffect, useMemo, useState } from 'react';
import { isOpen } from '../use-board.ts';

/** A graph this small opens with nothing folded. */
const FEW_TASKS = 20;

const openIn = (tasks: BoardRow[]) => new Set(tasks.filter(isOpen).map(({ id }) => id));

interface Folding {
  /** Whether the person has folded or unfolded the closed tasks. */
  memory: { isFolded?: boolean };
  tasks: BoardRow[];
  /** What a filter has found is never folded. */
  found: BoardRow[] | undefined;
  older: number;
  readOlder(): void;
}

/** A task that closes before the person's eyes stays until they fold it, so that the graph holds still. */
export function useFolding({ memory, tasks, found, older, readOlder }: Folding) {
  const [kept, setKept] = useState(() => {
    const open = openIn(tasks);
    return (memory.isFolded ?? tasks.length > FEW_TASKS) && open.size > 0 ? open : undefined;
  });
  if (kept && tasks.some((task) => isOpen(task) && !kept.has(task.id))) setKept(new Set([...kept, ...openIn(tasks)]));
  useEffect(() => {
    if (memory.isFolded === false && !kept && older > 0) readOlder();
  }, [memory, kept, older, readOlder]);

  const { drawn, foldable } = useMemo(() => {
    // A cancelled task that an open one waits for is the cause of a hold-up.
    const needed = new Set([
      ...tasks.filter(isOpen).flatMap((task) => task.blocked_by),
      ...(found ?? []).map(({ id }) => id),
    ]);
    const stays = (task: BoardRow) => isOpen(task) || needed.has(task.id);
    const unfolded = tasks.filter((task) => !kept || stays(task) || kept.has(task.id));
    const some = unfolded.length > 0 ? unfolded : tasks;
    return { drawn: some, foldable: some.some(stays) ? some.filter((task) => !stays(task)).length : 0 };
  }, [tasks, found, kept]);

  const hidden = tasks.length + older - drawn.length;
  const choose = (isFolded: boolean) => () => {
    memory.isFolded = isFolded;
    setKept(isFolded ? openIn(tasks) : undefined);
    if (!isFolded) readOlder();
  };
  const toggles = [
    { verb: 'Show', count: hidden, run: choose(false) },
    { verb: 'Fold', count: foldable, run: choose(true) },
  ];
  return { drawn, toggles: toggles.filter(({ count }) => count > 0) };
}
