// Which team a call is about, and as which of its members the caller acts.

import { TeamdError } from '@teamd/shared/errors';
import { RESERVED_NAMES } from '@teamd/shared/names';
import type { Joined } from '../store/joined.ts';
import type { Member } from '../store/members.ts';
import type { Team } from '../store/teams.ts';
import { listed } from '../workers/lookup.ts';
import type { Call } from './call.ts';

export function checkNotReserved(name: string): void {
  if (!RESERVED_NAMES.includes(name)) return;
  throw new TeamdError('invalid', `"${name}" is reserved (${RESERVED_NAMES.join(', ')}). Choose another name.`);
}

/** For what widens rights or spending. A worker's command, or a relay that its CLI starts, may lack the worker's mark. */
export function checkNotUnderWorker({ caller, supervisor }: Call<'supervisor'>, deed = 'start other agents'): void {
  if (!supervisor.isUnderWorker(caller.pid)) return;
  throw new TeamdError('forbidden', `A worker cannot ${deed}. Do the job yourself, or ask the lead.`);
}

/** Whether `name` is the team's name or its id. With none given, any team fits. */
export const isCalled = (team: Team, name: string | undefined) => [undefined, team.name, team.id].includes(name);

export function ownTeams({ caller, store, leads }: Call): Team[] {
  if (caller.role === 'user') return store.teams.activeIn(caller.project);
  if (caller.role === 'worker') return [store.teams.require(store.members.require(caller.workerId).teamId)];
  const lead = leads.find(caller.identity);
  return lead ? store.teams.ledBy(lead.id) : [];
}

/** What the caller is in the teams that it has joined. None of these is among its `ownTeams`. */
export function memberships({ caller, speaksAs, store, leads }: Call): Joined[] {
  if (speaksAs) return [speaksAs];
  const lead = caller.role === 'lead' ? leads.find(caller.identity) : undefined;
  return lead ? store.joined.ofProcess(lead.id) : [];
}

export function checkNotMember(call: Call, team: Team): void {
  const member = memberships(call).find(({ teamId }) => teamId === team.id);
  if (!member) return;
  throw new TeamdError(
    'forbidden',
    `You are ${member.name}, a member of the team "${team.name}", and this is for its lead or the user. Ask them.`,
  );
}

/** For what any member may do. `teamOf` is for the rest, and refuses one that has only joined. */
export function sharedTeamOf(call: Call<'settings'>, name: string | undefined): Team {
  const { store, settings, caller } = call;
  const seats = memberships(call).map((member) => ({ member, team: store.teams.require(member.teamId) }));
  const [seat] = seats.filter(({ team }) => isCalled(team, name));
  if (!seat) return teamOf(call, name);
  const { member, team } = seat;
  const all = [...seats.map((other) => other.team), ...(call.speaksAs ? [] : ownTeams(call))];
  if (name === undefined && all.length > 1) throw severalTeams(all);
  store.joined.markSeen(member);
  // A team with no lead has nobody else to give its gates an environment.
  if (team.leadId === null) settings.supply(team.id, caller.env, 'person');
  return team;
}

function severalTeams(teams: Team[]): TeamdError {
  return new TeamdError('invalid', `There are several teams: ${listed(teams)}. Say which with \`team\`.`);
}

export function notYours(call: Call, team: Team): TeamdError {
  const fix =
    call.leads.ownerStatus(team) === 'alive'
      ? 'It has another lead. team_create with its name and take_over takes it.'
      : 'team_create with its name resumes it.';
  return new TeamdError('forbidden', `You do not lead the team "${team.name}". ${fix}`);
}

/** The person may name a team of any project by its id. */
function teamWithId({ caller, speaksAs, store }: Call, id: string | undefined): Team | undefined {
  const team = caller.role === 'user' && !speaksAs && id ? store.teams.get(id) : undefined;
  return team?.isOneOff ? undefined : team;
}

/** An archived one too. */
export function viewedTeam(call: Call, name: string | undefined): Team {
  return teamWithId(call, name) ?? teamOf(call, name);
}

export function teamOf(call: Call, name: string | undefined): Team {
  const identified = teamWithId(call, name);
  if (identified?.status === 'active') return identified;
  if (identified) throw new TeamdError('conflict', `The team "${identified.name}" is archived, and can only be read.`);
  const own = ownTeams(call);
  const [match, another] = own.filter((team) => isCalled(team, name));
  if (another) throw severalTeams(own);
  if (match) return match;
  const others = call.caller.role === 'lead' ? call.store.teams.activeIn(call.caller.project) : [];
  for (const team of others) if (isCalled(team, name)) checkNotMember(call, team);
  const foreign = name && others.find((team) => isCalled(team, name));
  if (foreign) throw notYours(call, foreign);
  const problem = name ? `There is no team "${name}" in this project.` : 'You have no team in this project.';
  if (own.length > 0) throw new TeamdError('not_found', `${problem} Yours: ${listed(own)}.`);
  // Its team may have gone with a damaged store, and then no mail could say so.
  const damage = call.store.damageReport();
  throw new TeamdError('not_found', `${problem} Create one with team_create.${damage ? ` ${damage}` : ''}`);
}

export function memberIn(call: Call, team: Team): Member {
  const { caller, store } = call;
  const joined = memberships(call).find(({ teamId }) => teamId === team.id);
  if (joined) return joined;
  return caller.role === 'worker' ? store.members.require(caller.workerId) : store.members.fixed(team.id, caller.role);
}
