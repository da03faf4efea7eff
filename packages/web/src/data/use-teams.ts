import type { TeamView } from '@teamd/shared/operations/views';
import type { Changes } from '@teamd/shared/web';
import { readTeams } from './api.ts';
import { hasEvent, lookAgainSoon } from './connection.ts';
import { activeRows, unlessSame } from './pacing.ts';
import { useLive } from './use-live.ts';

/** Archived teams are many and stand still, so they are read again only when a team has gone. */
async function readChanged(news: Changes[], known: TeamView[]): Promise<TeamView[]> {
  if (news.some((one) => hasEvent(one, '', /^team\.deleted/))) return readTeams(true);
  const active = await readTeams(false);
  const rest = known.filter(({ id }) => !active.some((team) => team.id === id));
  return rest.every(({ status }) => status === 'archived') ? [...active, ...rest] : readTeams(true);
}

const mayLapse = ({ members }: TeamView) => members.some(({ state }) => state.lapses);

async function read(news: Changes[], known: TeamView[] = []): Promise<TeamView[]> {
  const teams = await readChanged(news, known);
  const active = teams.filter(({ status }) => status === 'active');
  activeRows.set(active.reduce((sum, team) => sum + team.members.length + team.open_tasks, 0));
  // Once more after it has lapsed, since the other views may have read just before that.
  lookAgainSoon([...known, ...active].filter(mayLapse).map(({ id }) => id));
  const members = new Map(known.flatMap((team) => team.members).map((member) => [member.id, member]));
  return teams.map((team) => ({ ...team, members: team.members.map((one) => unlessSame(members.get(one.id), one)) }));
}

export const useTeams = () => useLive(read, () => true);
