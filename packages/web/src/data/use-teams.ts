import type { TeamView } from '@teamd/shared/operations/views';
import type { Changes } from '@teamd/shared/web';
import { readTeams } from './api.ts';
import { hasEvent } from './connection.ts';
import { pacing, unlessSame } from './pacing.ts';
import { useLive } from './use-live.ts';

/** Archived teams are many and stand still, so they are read again only when a team has gone. */
async function readChanged(news: Changes[], known: TeamView[] = []): Promise<TeamView[]> {
  if (news.some((one) => hasEvent(one, '', /^team\.deleted/))) return readTeams(true);
  const active = await readTeams(false);
  const rest = known.filter(({ id }) => !active.some((team) => team.id === id));
  return rest.every(({ status }) => status === 'archived') ? [...active, ...rest] : readTeams(true);
}

function keepingMembers(teams: TeamView[], known: TeamView[] = []): TeamView[] {
  const members = new Map(known.flatMap((team) => team.members).map((member) => [member.id, member]));
  return teams.map((team) => ({ ...team, members: team.members.map((one) => unlessSame(members.get(one.id), one)) }));
}

const paced = pacing();
const activeMembers = (teams: TeamView[]) =>
  teams.flatMap(({ status, members }) => (status === 'active' ? members : [])).length;

export const useTeams = () =>
  useLive<TeamView[]>(
    async (news, known) => keepingMembers(await paced(() => readChanged(news, known), activeMembers), known),
    () => true,
  );
