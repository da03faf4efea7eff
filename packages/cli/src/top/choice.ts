// Which teams a view is about.
import { TeamdError } from '@teamd/shared/errors';
import type { MemberView, TeamView } from '@teamd/shared/operations/views';

const names = (some: { name: string }[]) => some.map(({ name }) => name).join(', ') || 'none';

/** This project's teams, or every project's where it has none. */
export function visibleTeams(all: TeamView[], project: string): TeamView[] {
  const own = all.filter((team) => team.project === project);
  return own.length > 0 ? own : all;
}

/** By its name in this project, or by its id or name in any. With no name, the only one in sight. */
export function chooseTeam(all: TeamView[], project: string, wanted: string | undefined): TeamView {
  const fitting = all.filter(({ id, name }) => wanted === undefined || [id, name].includes(wanted.toLowerCase()));
  const found = visibleTeams(fitting, project);
  const [team, another] = found;
  if (another) {
    const choices = found.map(({ name, id, project }) => `${name} in ${project} (${id})`).join(', ');
    throw new TeamdError('invalid', `There are several teams: ${choices}. Give --team a name or an id.`);
  }
  if (team) return team;
  const problem = wanted ? `There is no team "${wanted}". Teams: ${names(all)}.` : 'There is no team yet.';
  throw new TeamdError('not_found', all.length > 0 ? problem : `${problem} Ask your agent to make one.`);
}

export function chooseMember(teams: TeamView[], wanted: string): { team: TeamView; member: MemberView } {
  const all = teams.flatMap((team) => team.members.map((member) => ({ team, member })));
  const found = all.find(({ member }) => member.name === wanted.toLowerCase());
  if (found) return found;
  throw new TeamdError(
    'not_found',
    `There is no member "${wanted}". Members: ${names(all.map(({ member }) => member))}.`,
  );
}
