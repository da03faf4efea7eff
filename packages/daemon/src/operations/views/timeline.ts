import type { EventType } from '@teamd/shared/events';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { PastEvent } from '../../store/pages.ts';
import type { Store } from '../../store/store.ts';
import type { Team } from '../../store/teams.ts';
import type { Handler } from '../call.ts';
import { viewedTeam } from '../scope.ts';
import { EFFECTS, spansOf } from './spans.ts';

const LATEST_EVENTS = 2_000;
const USAGE_POINTS = 300;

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
  const from = Math.max(
    events.find(({ type }) => type === 'turn.started' || type === 'worker.paused')?.at ?? team.createdAt,
    ...cuts,
  );
  const to = latest('team.archived')[0]?.at;
  const downtimes = store.pages.downtimes(team.createdAt, LATEST_EVENTS).filter((one) => one.from < (to ?? one.to + 1));
  const stops = downtimes.map(
    ({ seq, from: at }): PastEvent => ({ seq, at, type: 'daemon.stopped', memberId: null, messageId: null, data: {} }),
  );
  const workers = store.workers.everIn(team.id);
  const byMember = new Map<number | null, PastEvent[]>(workers.map(({ id }) => [id, []]));
  for (const event of events) byMember.get(event.memberId)?.push(event);
  const lanes = workers.map((worker) => {
    const { id, name } = worker;
    const own = [...(byMember.get(id) ?? []), ...stops].sort((a, b) => a.seq - b.seq);
    const spans = spansOf(worker, own).filter(({ to = from }) => to >= from);
    const removed = worker.state === 'removed' && team.status === 'active';
    return { id, name, removed, spans: spans.map((span) => ({ ...span, from: Math.max(from, span.from) })) };
  });
  const usage = usageSince(
    store,
    team,
    from,
    counts.filter(({ at }) => at >= from),
  );
  const shown = downtimes.filter((one) => one.to > from).map((one) => ({ from: Math.max(from, one.from), to: one.to }));
  return { from, to, lanes, downtimes: shown, usage };
};
