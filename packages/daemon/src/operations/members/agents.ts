import type { OutputOf } from '@teamd/shared/operations/table';
import { lastSeen, presenceOf } from '../../mail/presence.ts';
import { BUILT_IN_ROLES } from '../../roles/built-in.ts';
import type { Team } from '../../store/teams.ts';
import type { Call, Handler } from '../call.ts';
import { seconds } from './rows.ts';
import { projectTeam } from './scope.ts';

type Agent = OutputOf<'member_list'>['agents'][number];

interface Facts extends Pick<Agent, 'kind' | 'presence'> {
  name: string;
  role: string;
  client: string | null;
  protocol: number | null;
  joinedAt: number;
  seenAt: number | null;
  leftAt: number | null;
}

/** From this one on, squad's agents have tasks and JSON. So has every agent that teamd runs. */
const TASK_PROTOCOL = 2;
const SQUAD_NAMES: Record<string, string> = { 'claude-code': 'claude', 'gemini-cli': 'gemini' };

function row({ name, role, protocol, joinedAt, seenAt, leftAt, kind, presence, ...facts }: Facts): Agent {
  const client = facts.client && (SQUAD_NAMES[facts.client] ?? facts.client);
  const isCapable = (protocol ?? 1) >= TASK_PROTOCOL;
  return {
    id: name,
    role,
    joined_at: seconds(joinedAt),
    last_seen: seenAt && seconds(seenAt),
    status: leftAt === null ? 'active' : 'archived',
    archived_at: leftAt && seconds(leftAt),
    client_type_raw: client,
    protocol_version_raw: protocol,
    effective_client_type: client ?? 'unknown',
    effective_protocol_version: protocol ?? 1,
    supports_task_commands: isCapable,
    supports_json_receive: isCapable,
    kind,
    presence: leftAt === null ? presence : 'archived',
  };
}

function leadOf({ store, leads }: Call, team: Team): Facts[] {
  const lead = store.leads.get(team.leadId);
  if (!lead) return [];
  const isAlive = leads.ownerStatus(team) === 'alive';
  const times = { joinedAt: team.createdAt, seenAt: isAlive ? store.clock.now() : null, leftAt: null };
  const profile = { role: 'lead', client: lead.client, protocol: TASK_PROTOCOL };
  return [{ name: 'lead', kind: 'lead', presence: isAlive ? 'active' : 'gone', ...profile, ...times }];
}

function workersOf({ store, supervisor }: Call<'supervisor'>, team: Team): Facts[] {
  return store.workers.everIn(team.id).map((worker) => {
    const { first, last } = store.events.span(worker.id);
    return {
      name: worker.name,
      role: worker.role ?? 'worker',
      client: worker.adapter,
      protocol: TASK_PROTOCOL,
      joinedAt: first ?? team.createdAt,
      seenAt: last,
      leftAt: worker.state === 'removed' ? (last ?? team.updatedAt) : null,
      kind: 'worker',
      presence: worker.state === 'running' ? supervisor.activityOf(worker) : worker.state,
    };
  });
}

export const listAgents: Handler<'member_list', 'processes' | 'supervisor'> = ({ team: teamName, all }, call) => {
  const { store } = call;
  const team = projectTeam(call, teamName);
  if (!team) return { agents: [] };
  const joined = store.joined.everIn(team.id).map(
    (member): Facts => ({
      ...member,
      kind: 'joined',
      seenAt: lastSeen(store, member),
      presence: presenceOf(call, member),
    }),
  );
  const everyone = [...leadOf(call, team), ...workersOf(call, team), ...joined];
  return { team: team.name, agents: everyone.filter(({ leftAt }) => all || leftAt === null).map(row) };
};

export const builtInRoles: Handler<'roles_built_in'> = () => ({
  roles: BUILT_IN_ROLES.map(({ name, description, prompt }) => ({ name, description, prompt })),
});
