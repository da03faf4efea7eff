import { shortList } from '@teamd/shared/text';
import type { Uses as TeamUses } from '../teams/services.ts';

export type StandingServices = TeamUses<'store' | 'settings' | 'reader' | 'leads' | 'processes' | 'heldGates'>;

export type State = 'working' | 'done' | 'stuck' | 'needs_person';

/** One thing that keeps a team from being done. */
export interface Reason {
  state: Exclude<State, 'done'>;
  /** Whole sentences. For what needs the person or is stuck, they say what to do. */
  text: string;
  /** The person is needed although other work goes on. */
  isUrgent?: boolean;
  /** The same for as long as this is the same matter, in any daemon. With none, the person is not notified of it. */
  occasion?: string;
  /** The worker, task or cause whose own state says the same. A view that shows that state leaves this out. */
  about?: { worker?: string; task?: string; cause?: string; isBoard?: boolean };
}

export interface Standing {
  state: State;
  /** For the person, with no secret in it. It may hold an agent's words, and has a line for each reason that decides. */
  text: string;
  reasons: Reason[];
}

/** How many names or lines a reason lists. */
export const LISTED = 10;

export const working = (text: string): Reason => ({ state: 'working', text });
export const stuck = (text: string): Reason => ({ state: 'stuck', text });
export const needsPerson = (text: string, occasion?: string): Reason => ({ state: 'needs_person', text, occasion });

export const about = (subject: Reason['about'], reason: Reason): Reason => ({
  ...reason,
  about: { ...reason.about, ...subject },
});

/** What goes on by itself comes first, so that as much as can be is finished before the person is called back. */
function stateOf(reasons: Reason[]): State {
  if (reasons.some(({ isUrgent }) => isUrgent)) return 'needs_person';
  const ranked = ['working', 'needs_person', 'stuck'] as const;
  return ranked.find((state) => reasons.some((reason) => reason.state === state)) ?? 'done';
}

/** `doneText` is asked for only if there is no reason. */
export function standingFrom(reasons: Reason[], doneText: () => string): Standing {
  const state = stateOf(reasons);
  const shown = state === 'needs_person' ? [state, 'stuck'] : [state];
  const lines = shown.flatMap((one) => reasons.filter((reason) => reason.state === one).map(({ text }) => text));
  return { state, text: state === 'done' ? doneText() : shortList([...new Set(lines)], LISTED, '\n'), reasons };
}
