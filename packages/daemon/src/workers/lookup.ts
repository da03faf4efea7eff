import { TeamdError } from '@teamd/shared/errors';
import { nameList } from '../mail/addressing.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';

export const listed = (some: { name: string }[]) => nameList(some.map(({ name }) => name)) || 'none';

export function workerIn(store: Store, team: Team, name: string): Worker {
  const worker = store.workers.named(team.id, name);
  if (worker && worker.state !== 'removed') return worker;
  const problem = worker ? `${name} has been removed` : `There is no worker "${name}"`;
  const joined = store.joined.inTeam(team.id);
  const others =
    joined.length > 0 ? ` Joined from terminals, and ended only by \`teamd leave\`: ${listed(joined)}.` : '';
  throw new TeamdError(
    'not_found',
    `${problem}. The workers of "${team.name}": ${listed(store.workers.roster(team.id))}.${others}`,
  );
}
