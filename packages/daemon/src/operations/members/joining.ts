import { codeOf, TeamdError } from '@teamd/shared/errors';
import { NAME_PATTERN, NAME_RULE } from '@teamd/shared/names';
import { shorten } from '@teamd/shared/text';
import { findRole } from '../../roles/catalogue.ts';
import { roleName } from '../../roles/role.ts';
import type { Joined, JoinedProfile } from '../../store/joined.ts';
import type { Team } from '../../store/teams.ts';
import { describeMembership } from '../../teams/briefing.ts';
import { admitMember, dismissMember } from '../../teams/joining.ts';
import type { Call, Handler } from '../call.ts';
import { howMembersWait, joinHints } from '../hints.ts';
import { rolesEnvironment } from '../roles.ts';
import { checkNotReserved, checkNotUnderWorker, isCalled, memberships, ownTeams } from '../scope.ts';
import { existingTeam, joinedNamed, projectTeam } from './scope.ts';

const DEFAULT_TEAM = 'main';
const ROLE_CHARS = 20_000;

/** As in squad, a role that has no file is left to the agent to interpret. */
function promptOf({ caller, paths }: Call<'paths'>, role: string): string | undefined {
  try {
    return findRole(role, caller.project, rolesEnvironment(caller), paths).prompt;
  } catch (error) {
    if (codeOf(error) === 'not_found') return undefined;
    throw error;
  }
}

function teamToJoin(call: Call, name: string | undefined): Team {
  const { store, caller } = call;
  const existing = projectTeam(call, name);
  if (existing) return existing;
  const { project } = caller;
  checkNotReserved(name ?? DEFAULT_TEAM);
  const team = store.teams.create({ name: name ?? DEFAULT_TEAM, project, cwd: project, leadId: null });
  store.events.append('team.created', { teamId: team.id }, { cwd: project });
  return team;
}

function admit(call: Call<'processes' | 'settings'>, team: Team, name: string, profile: JoinedProfile): Joined {
  checkNotReserved(name);
  if (team.leadId === null) call.store.afterCommit(() => call.settings.supply(team.id, call.caller.env, 'person'));
  return admitMember(call, team, name, profile);
}

export const joinFromShell: Handler<'member_join', 'paths' | 'processes' | 'settings'> = (
  { team: teamName, name, role = name, client, protocol },
  call,
) => {
  const prompt = promptOf(call, role);
  return call.commit(() => {
    const team = teamToJoin(call, teamName);
    const member = admit(call, team, name, { role, client: client ?? null, protocol: protocol ?? null });
    return { team: team.name, name: member.name, role, prompt };
  });
};

export const leaveFromShell: Handler<'member_leave'> = ({ team, name }, call) =>
  call.commit(() => {
    dismissMember(call, joinedNamed(call, existingTeam(call, team), name));
    return { name };
  });

function leaveAsConversation(call: Call, teamName: string | undefined) {
  const named = memberships(call).map((member) => ({ member, team: call.store.teams.require(member.teamId) }));
  const [own, another] = named.filter(({ team }) => isCalled(team, teamName));
  if (!own) throw new TeamdError('not_found', 'This conversation has joined no such team, so there is none to leave.');
  if (another) throw new TeamdError('invalid', 'You have joined several teams. Say which with `team`.');
  dismissMember(call, own.member);
  return { team: own.team.name, name: own.member.name, hint: 'You have left, and get no more of its mail.' };
}

export const joinAsConversation: Handler<'team_join', 'paths' | 'processes' | 'settings' | 'supervisor'> = (
  input,
  call,
) => {
  const { store, caller, leads } = call;
  checkNotUnderWorker(call);
  if (input.leave) return call.commit(() => leaveAsConversation(call, input.team));
  if (caller.role !== 'lead') throw new TeamdError('forbidden', 'From a shell, use `teamd join`.');
  const role = input.role ?? 'worker';
  const name = input.name ?? roleName(role);
  if (!NAME_PATTERN.test(name))
    throw new TeamdError('invalid', `That role makes no name. Pass \`name\`: ${NAME_RULE}.`);
  const prompt = promptOf(call, role);
  return call.commit(() => {
    const team = teamToJoin(call, input.team);
    if (ownTeams(call).some(({ id }) => id === team.id)) {
      throw new TeamdError('conflict', `You lead the team "${team.name}". Join it from another terminal.`);
    }
    const known = memberships(call).find(({ teamId }) => teamId === team.id);
    const { id } = known ?? admit(call, team, name, { role, client: caller.identity.client, protocol: 2 });
    store.joined.update(id, { role });
    store.members.setLead(id, leads.register(caller.identity).id);
    const member = store.joined.require(id);
    return {
      team: team.name,
      name: member.name,
      instructions: prompt && shorten(prompt, ROLE_CHARS),
      hint: joinHints(describeMembership(call, member), howMembersWait(call)),
    };
  });
};
