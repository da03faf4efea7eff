// Decides what teamd is to push by itself. Call within a transaction.
import { awaitsRest, hasFixesDue, isAtRest } from '../progress/pull-request.ts';
import type { StandingServices } from '../progress/reasons.ts';
import { workStandingOf } from '../progress/work.ts';
import type { Team } from '../store/teams.ts';

/** A team can come to rest with no change in the store, as when a silent lead is no longer waited for. */
const LOOK_AGAIN_MS = 10_000;

/** Returns the times at which something falls due. */
export function decidePush(services: StandingServices, { id }: Team): number[] {
  const { store } = services;
  const row = store.pullRequests.get(id);
  if (!row) return [];
  const now = store.clock.now();
  const team = store.teams.require(id);
  const mayRest = !row.due && (team.standstill !== null || !store.board.hasOpen(id)) && awaitsRest(store, row);
  const isAll = mayRest && isAtRest(store, team, workStandingOf(services, team));
  if (isAll || (!row.due && hasFixesDue(store, row)))
    store.pullRequests.update(id, { due: isAll ? 'all' : 'fixes', refusal: null, nextAt: now, pauseMs: 0 });
  const hasJobAhead = (row.due || row.state === 'open') && row.nextAt > now;
  return [...(hasJobAhead ? [row.nextAt] : []), ...(mayRest ? [now + LOOK_AGAIN_MS] : [])];
}
