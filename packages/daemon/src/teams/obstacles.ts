// What mail is waiting for, and what the person can do about it.
import { explain } from '@teamd/shared/states';
import { shorten } from '@teamd/shared/text';
import { hasLivingProcess } from '../mail/presence.ts';
import { type Delivery, isUnread } from '../store/deliveries.ts';
import type { Joined } from '../store/joined.ts';
import type { Member } from '../store/members.ts';
import { publicId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { haltOf, isAway, isBusy, waitOf } from '../workers/wait.ts';
import type { Uses } from './services.ts';
import { type StateServices, workerState } from './worker-state.ts';

export const NO_ENVIRONMENT =
  "the workers wait for their environment, which is never stored. Resume the lead, or run `teamd start` in the team's project";

export function leadObstacle({ leads }: Uses<'leads'>, team: Team): string | undefined {
  const status = leads.ownerStatus(team);
  if (status === 'alive') return leads.scheduler(team.leadId)?.obstacle()?.text;
  return status === 'unbound'
    ? 'the team has no lead. Read its mail with `teamd call inbox_read --auto_ack`'
    : `the lead has gone. Resume its conversation, or call team_create "${team.name}" in another`;
}

export function teamObstacle(
  services: Uses<'store' | 'settings' | 'leads' | 'processes'>,
  team: Team,
): string | undefined {
  const { store, settings } = services;
  const workers = store.workers.inTeam(team.id);
  const hasWork = ({ id, inTurn, state }: Worker) => state === 'running' && (inTurn || store.deliveries.hasDue(id));
  if (!settings.environment(team.id) && workers.some(hasWork)) return NO_ENVIRONMENT;
  const [approval] = store.approvals.openIn(team.id);
  if (approval) {
    const id = publicId(approval.id);
    const asker = store.members.nameOf(approval.workerId);
    return `${asker} asks for ${JSON.stringify(shorten(approval.request, 300))}. \`teamd approve ${id}\` or \`teamd deny ${id}\` answers`;
  }
  if (store.deliveries.hasDue(team.leadMemberId)) return leadObstacle(services, team);
  if (team.isStopped) return 'the user stopped the team. `teamd resume` lets it go on';
  const halted = workers.find((worker) => worker.state === 'running' && (haltOf(worker) || isAway(worker)));
  if (halted) return workerObstacle(services, halted);
  if (team.standstill && store.board.hasOpen(team.id)) return team.standstill;
  const paused = workers.filter(({ pauses }) => pauses.includes('peer_messages')).map(({ name }) => name);
  return paused.length > 0
    ? `${paused.join(', ')} paused at max_peer_messages, until the lead's next message`
    : undefined;
}

/** Without the last full stop. */
export function workerObstacle(services: StateServices, worker: Worker): string {
  const { name, state, inTurn, pauses, teamId } = worker;
  if (state === 'starting') return `${name} is starting`;
  const own = workerState(services, services.store.teams.require(teamId), worker);
  // A cause that the whole team shares does not name the worker.
  if (own) return `${own.reason?.startsWith(name) ? '' : `${name} cannot go on. `}${explain(own).replace(/\.$/, '')}`;
  return inTurn && pauses.length > 0
    ? `${name} is ending its turn, and then pauses at max_peer_messages`
    : `${name}'s process is starting`;
}

function memberObstacle(services: Uses<'store' | 'leads' | 'processes'>, member: Joined): string {
  const { leads } = services;
  const { name, leadId } = member;
  if (member.leftAt !== null) return `${name} has left. \`teamd join ${name}\` brings it back, with its mail`;
  if (leadId === null)
    return `${name} reads its mail with \`teamd receive ${name}\`, and was last seen at ${new Date(member.seenAt).toISOString()}`;
  if (!hasLivingProcess(services, member))
    return `${name}'s conversation has ended. Resume it, or join as ${name} in another`;
  return leads.scheduler(leadId)?.obstacle()?.text.replaceAll('the lead', name) ?? `${name} is about to be woken`;
}

function outcomeObstacle(services: StateServices, { id, name, teamId }: Member, { reportId }: Delivery): string {
  const { store, settings } = services;
  if (!settings.environment(teamId)) return NO_ENVIRONMENT;
  const worker = store.workers.require(id);
  const report = store.reports.get(reportId);
  const peers =
    report && !report.inTurn ? store.reports.peerIds(report.id).map((peerId) => store.workers.require(peerId)) : [];
  const involved = [worker, ...peers];
  if (peers.length > 0 && involved.some((one) => isBusy(store, one))) {
    return `${name}'s report is held until ${involved.map((one) => one.name).join(', ')} are all quiet. \`teamd logs\` shows their steps`;
  }
  const stopped = involved.find((one) =>
    ['resumption', 'approval', 'idle_gate', 'host'].includes(waitOf(store, one).for),
  );
  return stopped
    ? workerObstacle(services, stopped)
    : `${name} is working on it. \`teamd logs ${name}\` shows its steps`;
}

export function deliveryObstacle(
  services: Uses<'store' | 'settings' | 'leads' | 'processes'>,
  team: Team,
  member: Member,
  delivery: Delivery,
): string | undefined {
  const { state, owedTo, wake } = delivery;
  if (!isUnread(delivery) && owedTo === null) return undefined;
  if (team.status === 'archived') return 'the team is archived, so it will not be delivered';
  if (state === 'seen') return outcomeObstacle(services, member, delivery);
  if (state === 'handed')
    return `${member.name}'s CLI has it, and gives a receipt at its next step. Without one it comes again`;
  if (wake === 'deferred') return 'it is gathered with the other answers, until all that were asked are quiet';
  if (member.kind === 'user') return 'read it with `teamd call inbox_read --auto_ack`';
  if (wake === 'never') return `it wakes nobody, and goes with ${member.name}'s next mail`;
  const joined = services.store.joined.get(member.id);
  if (joined) return memberObstacle(services, joined);
  const worker = services.store.workers.get(member.id);
  return worker ? workerObstacle(services, worker) : (leadObstacle(services, team) ?? 'the lead is about to be woken');
}
