// What holds a board up, with one entry for each cause however many tasks it holds.

import type { State } from '@teamd/shared/operations/state';
import type { BoardRow } from '@teamd/shared/operations/web';
import { isHeldUp } from '@teamd/shared/states';

/** The most pressing first. */
export const KINDS: State['kind'][] = ['needs_person', 'stuck', 'running', 'waiting', 'done', 'cancelled'];

export const byUrgency = (a: { state: State }, b: { state: State }) =>
  KINDS.indexOf(a.state.kind) - KINDS.indexOf(b.state.kind);

export interface Cause {
  key: string;
  /** That of its first task. */
  state: State;
  tasks: [BoardRow, ...BoardRow[]];
  /** The ids of the other tasks that cannot start before those are done. */
  behind: Set<string>;
}

export function causesIn(tasks: BoardRow[]): Cause[] {
  const dependents = new Map<string, string[]>();
  const causes = new Map<string, Cause>();
  for (const { id, blocked_by: blockers } of tasks.filter(({ state }) => state.kind === 'waiting')) {
    for (const blocker of blockers) {
      if (!dependents.has(blocker)) dependents.set(blocker, []);
      dependents.get(blocker)?.push(id);
    }
  }
  for (const task of tasks.filter(({ state }) => isHeldUp(state))) {
    const key = task.state.cause ?? task.id;
    const cause = causes.get(key);
    if (cause) cause.tasks.push(task);
    else causes.set(key, { key, state: task.state, tasks: [task], behind: new Set() });
  }
  for (const { tasks: own, behind } of causes.values()) {
    for (const { id } of own) for (const next of dependents.get(id) ?? []) behind.add(next);
    // The loop also reaches what it adds.
    for (const id of behind) for (const next of dependents.get(id) ?? []) behind.add(next);
  }
  const weight = ({ tasks: own, behind }: Cause) => own.length + behind.size;
  return [...causes.values()].sort((a, b) => byUrgency(a, b) || weight(b) - weight(a));
}
