import type { TeamView } from '@teamd/shared/operations/views';
import type { Route } from '../data/route.ts';

const MANY = { tasks: 50, members: 25 };

/** A large team's chat goes by too fast to tell how it stands, so an address that names no view leads to its board. */
export function openingView({ open_tasks: tasks, members }: TeamView, { view, only, at }: Route = {}): Route['view'] {
  const isLarge = tasks >= MANY.tasks || (tasks > 0 && members.length >= MANY.members);
  return view ?? (isLarge && !only && !at ? 'board' : undefined);
}
