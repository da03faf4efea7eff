import type { TeamView } from '@teamd/shared/operations/views';
import type { Changes } from '@teamd/shared/web';
import { readTeams } from './api.ts';
import { hasEvent } from './connection.ts';
import { useLive } from './use-live.ts';

const MANY_MEMBERS = 100;

/** Each member adds a tenth of a millisecond to a look, so very large teams are looked at less often. */
async function spareTheDaemon(known: TeamView[]): Promise<void> {
  const members = known.flatMap(({ status, members }) => (status === 'active' ? members : [])).length;
  if (members > MANY_MEMBERS) await new Promise((resolve) => setTimeout(resolve, members));
}

/** Archived teams are many and stand still, so they are read again only when a team has gone. */
async function readChanged(news: Changes[], known: TeamView[] = []): Promise<TeamView[]> {
  if (news.some((one) => hasEvent(one, '', /^team\.deleted/))) return readTeams(true);
  await spareTheDaemon(known);
  const active = await readTeams(false);
  const rest = known.filter(({ id }) => !active.some((team) => team.id === id));
  return rest.every(({ status }) => status === 'archived') ? [...active, ...rest] : readTeams(true);
}

export const useTeams = () => useLive(readChanged, () => true);
