// When a worker worked, waited and was paused, from its events.
import type { EventData, EventType } from '@teamd/shared/events';
import type { Span } from '@teamd/shared/operations/web';
import type { PastEvent } from '../../store/pages.ts';
import { isPresent, type Worker } from '../../store/workers.ts';

interface State {
  isPresent: boolean;
  isAway: boolean;
  inTurn: boolean;
  asks: number;
  pauses: string[];
}

const STOPPED = { inTurn: false, asks: 0 };
const without = (pauses: string[], ...reasons: string[]) => pauses.filter((reason) => !reasons.includes(reason));
const depart = ({ pauses }: State) => ({
  ...STOPPED,
  isPresent: false,
  isAway: false,
  pauses: pauses.filter((reason) => reason === 'user' || reason === 'budget'),
});

export const EFFECTS: Partial<Record<EventType, (state: State, data: EventData) => Partial<State>>> = {
  'turn.started': ({ pauses }) => ({
    inTurn: true,
    isPresent: true,
    isAway: false,
    pauses: without(pauses, 'usage_limit', 'vendor'),
  }),
  'turn.ended': () => STOPPED,
  'approval.asked': ({ asks }) => ({ asks: asks + 1 }),
  'approval.closed': ({ asks }) => ({ asks: Math.max(0, asks - 1) }),
  'worker.paused': ({ pauses }, { why }) => ({ pauses: [...pauses, String(why)] }),
  'worker.resumed': (_, { still }) => ({ pauses: [still ?? []].flat().map(String) }),
  'worker.host_changed': (_, { trouble }) => ({ isAway: trouble !== undefined }),
  'worker.added': () => ({ isPresent: true }),
  'worker.crashed': () => STOPPED,
  'worker.reset': () => STOPPED,
  'worker.fell_back': () => STOPPED,
  'worker.slept': () => STOPPED,
  'worker.failed': depart,
  'worker.dead': depart,
  'worker.removed': depart,
  // Each process ends with its daemon, and a turn that goes on starts anew.
  'daemon.stopped': () => STOPPED,
};

function kindOf({ isPresent, isAway, inTurn, asks, pauses }: State): Span['kind'] | undefined {
  if (!isPresent) return undefined;
  if (inTurn && asks > 0) return 'waiting';
  // A pause leaves the turn open. Only the one at max_peer_messages lets it go on.
  if ((inTurn ? without(pauses, 'peer_messages') : pauses).length > 0) return 'paused';
  return inTurn && !isAway ? 'working' : undefined;
}

const stillLasts = ({ kind }: Span, worker: Worker) =>
  isPresent(worker) && (kind === 'paused' ? worker.pauses.length > 0 : worker.inTurn);

/** `events` are in order. Old ones may be missing, so a span is left open only if the worker's row agrees. */
export function spansOf(worker: Worker, events: PastEvent[]): Span[] {
  const state: State = { ...STOPPED, isPresent: true, isAway: false, pauses: [] };
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { type, at, data } of events) {
    const kind = kindOf(Object.assign(state, EFFECTS[type]?.(state, data)));
    if (kind === open?.kind) continue;
    if (open) open.to = Math.max(at, open.from);
    open = kind && { kind, from: at };
    if (open) spans.push(open);
  }
  return open && !stillLasts(open, worker) ? spans.slice(0, -1) : spans;
}
