import { TeamdError } from '@teamd/shared/errors';
import { shorten } from '@teamd/shared/text';
import type { Store } from '../store/store.ts';

/** A chain of dependencies that leads from one of these tasks back to a task on it. */
function findCycle(ids: number[], neededBy: (id: number) => number[]): number[] | undefined {
  const cleared = new Set<number>();
  const path = new Set<number>();
  const visit = (id: number): number[] | undefined => {
    if (path.has(id)) return [...[...path].slice([...path].indexOf(id)), id];
    if (cleared.has(id)) return undefined;
    path.add(id);
    for (const neededId of neededBy(id)) {
      const cycle = visit(neededId);
      if (cycle) return cycle;
    }
    path.delete(id);
    cleared.add(id);
    return undefined;
  };
  for (const id of ids) {
    const cycle = visit(id);
    if (cycle) return cycle;
  }
  return undefined;
}

export function checkNoCycle(
  store: Store,
  ids: number[],
  neededBy = (id: number) => store.dependencies.neededIds(id),
): void {
  const cycle = findCycle(ids, neededBy);
  if (!cycle) return;
  const chain = cycle.map((id) => JSON.stringify(shorten(store.tasks.require(id).title, 60))).join(' needs ');
  throw new TeamdError(
    'invalid',
    `The dependencies form a cycle: ${shorten(chain, 2_000)}. Nothing was changed. Remove one of them.`,
  );
}
