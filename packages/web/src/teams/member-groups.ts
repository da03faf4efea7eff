import type { State } from '@teamd/shared/operations/state';
import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { byUrgency } from '../board/causes.ts';
import { inNaturalOrder } from '../data/format.ts';

/** Up to so many workers, every host starts unfolded. */
const FEW_WORKERS = 24;

export interface Group {
  key: string;
  /** A group without one has no head, and does not fold. */
  title?: string;
  members: MemberView[];
  startsOpen: boolean;
}

export function groupsOf({ members, removed }: TeamView): Group[] {
  const gone = { key: 'removed', title: 'Removed', members: removed, startsOpen: false };
  const workers = members.filter(({ kind }) => kind === 'worker');
  const startsOpen = workers.length <= FEW_WORKERS;
  const hosts = [...new Set(workers.map(({ host = '' }) => host))].sort(inNaturalOrder);
  if (startsOpen && !hosts.some(Boolean)) return [{ key: 'all', members, startsOpen }, gone];
  return [
    { key: 'others', members: members.filter(({ kind }) => kind !== 'worker'), startsOpen: true },
    ...hosts.map((name) => ({
      key: `host ${name}`,
      title: name || 'This machine',
      members: workers.filter(({ host = '' }) => host === name),
      startsOpen,
    })),
    gone,
  ];
}

/** How many are in each state, the most pressing first. */
export function tallyOf(members: MemberView[]): { state: State; count: number }[] {
  const tally = new Map<string, { state: State; count: number }>();
  for (const { state } of members) tally.set(state.label, { state, count: (tally.get(state.label)?.count ?? 0) + 1 });
  return [...tally.values()].sort(byUrgency);
}

export function isFound({ name, role, host, task, state }: MemberView, query: string): boolean {
  const text = [name, role, host, state.label].join(' ').toLowerCase();
  const words = query.toLowerCase().split(/\s+/);
  return words.every((word) => word === task || text.includes(word));
}
