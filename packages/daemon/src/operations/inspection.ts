import { TeamdError } from '@teamd/shared/errors';
import type { LoggedEvent } from '@teamd/shared/events';
import { version } from '@teamd/shared/installation';
import type { Environment } from '@teamd/shared/names';
import type { InputOf, OutputOf } from '@teamd/shared/operations/table';
import type { SettingsReader } from '../config/settings.ts';
import type { Host } from '../hosts/contract.ts';
import { memberStates } from '../progress/member-states.ts';
import type { EventFilter } from '../store/events.ts';
import { storedId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import { deliveryObstacle, teamObstacle } from '../teams/obstacles.ts';
import { listed } from '../workers/lookup.ts';
import { deliveriesOf } from '../workers/pinned-mail.ts';
import { checkAdapters, unusedModels } from '../workers/programs.ts';
import type { Call, Handler } from './call.ts';
import { queuedTaskOf, runningGates, shownQueue } from './queue-view.ts';
import { isCalled } from './scope.ts';
import { joinedIn, stateOf } from './workers.ts';

function teamStatus(
  call: Call<'heldGates' | 'processes' | 'repositories' | 'settings' | 'supervisor'>,
  team: Team,
): OutputOf<'status'>['teams'][number] {
  const { store, leads, supervisor } = call;
  const ownerStatus = leads.ownerStatus(team);
  const lead = ownerStatus === 'alive' ? store.leads.get(team.leadId) : undefined;
  const hasDue = store.deliveries.hasDue(team.leadMemberId);
  const { ofWorker } = memberStates(call, team);
  return {
    id: team.id,
    name: team.name,
    project: team.project,
    ownerStatus,
    lead: lead && {
      client: lead.client,
      pid: lead.pid,
      unread: store.deliveries.unreadCount(team.leadMemberId),
      unwakeable: hasDue && (leads.scheduler(lead.id)?.obstacle()?.isUnwakeable ?? false),
    },
    waiting: teamObstacle(call, team),
    members: joinedIn(call, team),
    queue: shownQueue(call, team),
    running_gates: runningGates(call, team),
    workers: store.workers.inTeam(team.id).map((worker) => ({
      name: worker.name,
      host: worker.host ?? undefined,
      pid: supervisor.pidOf(worker.id),
      ...stateOf(call, worker),
      state: ofWorker(worker),
    })),
  };
}

export const status: Handler<
  'status',
  'heldGates' | 'paths' | 'processes' | 'repositories' | 'settings' | 'supervisor'
> = (_, call) => ({
  running: true,
  pid: process.pid,
  version: version(),
  socket: call.paths.socket,
  damage: call.store.damageReport(),
  teams: call.store.teams.active().map((team) => teamStatus(call, team)),
});

function describeStep({ type, data }: LoggedEvent): string {
  if (type === 'mail.handed') return `handed to ${data.to}`;
  if (type === 'mail.requeued') return `queued again: ${data.reason}`;
  if (type !== 'mail.answered') return 'seen';
  const { state = 'answered', by } = data;
  return state === 'answered' ? `answered by ${by}` : `${state}: ${by}`;
}

export const why: Handler<'why', 'heldGates' | 'processes' | 'repositories' | 'settings'> = ({ id }, call) => {
  const { store } = call;
  const message = store.messages.get(storedId(id));
  const team = message && store.teams.get(message.teamId);
  if (!message || !team)
    throw new TeamdError('not_found', `There is no message ${id}. \`teamd logs\` shows the ids of recent ones.`);
  const storedAt = new Date(message.createdAt).toISOString();
  return {
    id,
    team: team.name,
    from: message.sender,
    stored_at: storedAt,
    recipients: deliveriesOf(store, message).map((delivery) => {
      const member = store.members.require(delivery.memberId);
      const later = store.events
        .ofDelivery(message.id, member.id)
        .map((event) => ({ at: event.at, what: describeStep(event) }));
      const obstacle = deliveryObstacle(call, team, member, delivery);
      const queued = queuedTaskOf(call, team, member, message.taskId);
      return {
        name: member.name,
        state: delivery.state,
        steps: [{ at: storedAt, what: 'stored' }, ...later],
        waiting: [obstacle && `Waiting: ${obstacle}.`, queued].filter(Boolean).join(' ') || undefined,
      };
    }),
  };
};

/** Names are looked up in the caller's project. With none, every project's events are shown. */
function filterOf({ team, worker }: InputOf<'events'>, { store, caller }: Call): EventFilter {
  if (!team && !worker) return {};
  const inProject = store.teams.inProject(caller.project);
  const teams = [...inProject, ...store.teams.oneOffs(caller.project)].filter((one) => isCalled(one, team));
  if (team && teams.length === 0) {
    throw new TeamdError('not_found', `There is no team "${team}" in this project. Teams: ${listed(inProject)}.`);
  }
  if (!worker) return { teamIds: teams.map(({ id }) => id) };
  const memberIds = teams.flatMap(({ id }) => store.members.everNamed(id, worker));
  if (memberIds.length > 0) return { memberIds };
  const workers = listed(teams.flatMap(({ id }) => store.workers.roster(id)));
  throw new TeamdError('not_found', `There is no worker "${worker}" in this project. Workers: ${workers}.`);
}

export const events: Handler<'events'> = async (input, call) => {
  const log = call.store.events;
  const { limit, wait } = input;
  if (input.after === undefined) return { events: log.latest(filterOf(input, call), limit), position: log.position() };
  // A position past the end is one of a store that was set aside.
  for (let after = input.after > log.position() ? 0 : input.after; ; ) {
    const found = log.after(after, filterOf(input, call), limit);
    after = found.length === limit ? (found.at(-1)?.seq ?? after) : log.position();
    if (found.length > 0 || !wait || !(await log.next(() => true, call.cancelled))) {
      return { events: found, position: after };
    }
  }
};

export async function checkSettings(
  reader: SettingsReader,
  host: Host,
  project: string,
  env: Environment,
  cwd = project,
): Promise<OutputOf<'settings_check'>> {
  const { settings, warnings } = reader.read(project, env, cwd);
  const isEnabled = settings.sandbox.enabled !== false;
  const { obstacle } = isEnabled ? await host.sandboxSupport(env) : {};
  return {
    warnings: [...warnings, ...unusedModels(settings)],
    adapters: checkAdapters(settings, env),
    sandbox: { isEnabled, obstacle },
  };
}
