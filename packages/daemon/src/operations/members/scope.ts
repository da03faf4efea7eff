// Which team a terminal's command is about, and as whom it speaks.
import { TeamdError } from '@teamd/shared/errors';
import type { Joined } from '../../store/joined.ts';
import type { Team } from '../../store/teams.ts';
import { departureOf } from '../../tasks/lookup.ts';
import { listed } from '../../workers/lookup.ts';
import type { Call } from '../call.ts';
import { isCalled } from '../scope.ts';

/** Undefined if the project has no team. */
export function projectTeam({ store, caller }: Call, name: string | undefined): Team | undefined {
  const teams = store.teams.activeIn(caller.project);
  const [match, another] = teams.filter((team) => isCalled(team, name));
  if (teams.length === 0 || (match && !another)) return match;
  const problem = another ? 'This project has several teams' : `There is no team "${name}" in this project`;
  const argument = caller.role === 'user' ? '--team' : '`team`';
  throw new TeamdError(another ? 'invalid' : 'not_found', `${problem}. Choose with ${argument}: ${listed(teams)}.`);
}

export function existingTeam(call: Call, name: string | undefined): Team {
  const team = projectTeam(call, name);
  if (team) return team;
  throw new TeamdError('not_found', 'This project has no team. `teamd join NAME` makes one.');
}

export function joinedNamed({ store }: Call, team: Team, name: string): Joined {
  const member = store.members.named(team.id, name);
  const joined = store.joined.get(member?.id ?? null);
  if (joined?.leftAt === null) return joined;
  const departure = departureOf(store, team.id, name);
  if (departure) throw new TeamdError('not_found', departure);
  const names = `Joined: ${listed(store.joined.inTeam(team.id))}.`;
  throw member
    ? new TeamdError('forbidden', `${name} did not join from a terminal, so no command acts in its name. ${names}`)
    : new TeamdError(
        'not_found',
        `"${name}" has not joined the team "${team.name}". Run \`teamd join\` first. ${names}`,
      );
}

/** The call as that member makes it, with a member's rights. The person may also speak as `user`. */
export function speakingAs<Own extends Call>(call: Own, team: Team, name: string): Own {
  return name === 'user' ? call : { ...call, speaksAs: joinedNamed(call, team, name) };
}
