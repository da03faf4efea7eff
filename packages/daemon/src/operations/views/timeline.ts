import type { EventData, EventType } from '@teamd/shared/events';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Span } from '@teamd/shared/operations/web';
import type { PastEvent } from '../../store/pages.ts';
import type { Store } from '../../store/store.ts';
import type { Team } from '../../store/teams.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';

const LATEST_EVENTS = 2_000;
const USAGE_POINTS = 300;

interface State {
  inTurn: boolean;
  asks: number;
  isPaused: boolean;
}

const STOPPED = { inTurn: false, asks: 0 };
const EFFECTS: Partial<Record<EventType, (state: State, data: EventData) => Partial<State>>> = {
  'turn.started': () => ({ inTurn: true }),
  'turn.ended': () => STOPPED,
  'approval.asked': ({ asks }) => ({ asks: asks + 1 }),
  'approval.closed': ({ asks }) => ({ asks: Math.max(0, asks - 1) }),
  'worker.paused': () => ({ isPaused: true }),
  'worker.resumed': (_, { still }) => ({ isPaused: still !== undefined }),
  'worker.added': () => ({ isPaused: false }),
  'worker.crashed': () => STOPPED,
  'worker.dead': () => ({ ...STOPPED, isPaused: false }),
  'worker.removed': () => ({ ...STOPPED, isPaused: false }),
};

function kindOf({ inTurn, asks, isPaused }: State): Span['kind'] | undefined {
  if (inTurn && asks > 0) return 'waiting';
  // A pause leaves the turn open.
  if (isPaused) return 'paused';
  return inTurn ? 'working' : undefined;
}

function spansOf(events: PastEvent[]): Span[] {
  const state: State = { ...STOPPED, isPaused: false };
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { type, at, data } of events) {
    const kind = kindOf(Object.assign(state, EFFECTS[type]?.(state, data)));
    if (kind === open?.kind) continue;
    if (open) open.to = at;
    open = kind && { kind, from: at };
    if (open) spans.push(open);
  }
  return spans;
}

/** Counted back from the total, so that it ends there although older events are not read. */
function usageSince(store: Store, team: Team, from: number, counts: PastEvent[]): OutputOf<'timeline'>['usage'] {
  const total = store.workers.usageOf(team.id);
  let [tokens, usd] = [total.tokens, total.usd ?? 0];
  const points = counts.toReversed().map(({ at, data }) => {
    const point = { at, tokens, usd };
    tokens -= Number(data.tokens);
    usd = Math.max(0, usd - Number(data.usd ?? 0));
    return point;
  });
  const stride = Math.ceil(points.length / USAGE_POINTS);
  return [{ at: from, tokens, usd }, ...points.filter((_, index) => index % stride === 0).reverse()];
}

export const timeline: Handler<'timeline'> = (input, call) => {
  const { store } = call;
  const team = viewedTeam(call, input.team);
  const latest = (type: EventType) => store.pages.latestOfType(team.id, type, LATEST_EVENTS);
  const counts = latest('usage.counted');
  const byType = (Object.keys(EFFECTS) as EventType[]).map(latest);
  const events = byType.flat().sort((a, b) => a.seq - b.seq);
  // It starts where the events of every type are known.
  const cuts = [counts, ...byType].map((some) => (some.length === LATEST_EVENTS ? (some[0]?.at ?? 0) : 0));
  const from = Math.max(events.find(({ type }) => type !== 'worker.added')?.at ?? team.createdAt, ...cuts);
  const lanes = store.workers.everIn(team.id).map(({ id, name }) => {
    const spans = spansOf(events.filter(({ memberId }) => memberId === id)).filter(({ to = from }) => to >= from);
    return { id, name, spans: spans.map((span) => ({ ...span, from: Math.max(from, span.from) })) };
  });
  const usage = usageSince(
    store,
    team,
    from,
    counts.filter(({ at }) => at >= from),
  );
  return { from, to: latest('team.archived')[0]?.at, lanes, usage };
};
