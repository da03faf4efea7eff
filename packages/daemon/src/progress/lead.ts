// Whether a team's lead may still add to its work.
import { pushedClient } from '../leads/client.ts';
import type { Lead } from '../store/leads.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { endOf } from '../support/clock.ts';
import { leadObstacle } from '../teams/obstacles.ts';
import type { StateServices } from '../teams/worker-state.ts';
import { needsPerson, type Reason, type StandingServices, stuck, working } from './reasons.ts';

/** How long a lead whose turns cannot be seen, or whose waiter is away, gets to act on what has just happened. */
const UNSEEN_MS = 30_000;
/** And how long anyone gets to find a new daemon. */
const RETURN_MS = 30_000;

export const isDaemonNew = ({ clock, progress }: Store) => clock.uptime() - progress.openedAt < RETURN_MS;

export const isRecent = ({ clock }: Store, since: number | undefined, ms: number) =>
  since !== undefined && endOf(clock, since, ms) > clock.now();

/** The log says so too, since a new daemon has had no signal yet. A turn can end with none, so silence ends it. */
function isInTurn({ store, settings, leads }: StateServices, team: Team, lead: Lead): boolean {
  const scheduler = leads.scheduler(lead.id);
  const moved = store.progress.latestIn(team.id, 'lead.moved');
  // No hook tells of the turn that a wake starts under `claude -p`.
  const mail =
    scheduler?.hasHooks && store.progress.latestOf(team.leadMemberId, 'lead.moved', 'mail.handed', 'mail.requeued');
  const wake = mail && mail.type === 'mail.handed' ? mail : undefined;
  const last = wake ?? moved;
  const isBusy = wake || scheduler?.turn.isBusy || ['prompted', 'stepped'].includes(String(moved?.data.moment));
  if (!isBusy) return false;
  if (isRecent(store, last?.at ?? team.createdAt, settings.of(team).stall_notice_s * 1000)) return true;
  return lead.transcript !== null && Boolean(pushedClient(lead.client)?.readTranscript?.(lead.transcript)?.isAtWork());
}

function hasFreshNews(store: Store, { id }: Team): boolean {
  const news = ['team.created', 'team.led', 'worker.ready', 'task.changed', 'message.stored', 'mail.seen'] as const;
  return isRecent(store, store.progress.latestIn(id, ...news)?.at, UNSEEN_MS);
}

export const hasLeadMail = ({ deliveries }: Store, { leadMemberId }: Team) =>
  deliveries.hasDue(leadMemberId) || deliveries.hasHanded(leadMemberId);

/** Nothing if there is none, if it has gone, or if it rests. */
export function leadAtWork(services: StateServices, team: Team): Reason | undefined {
  const { store, leads } = services;
  const lead = leads.ownerStatus(team) === 'alive' && store.leads.get(team.leadId);
  if (!lead) return undefined;
  if (isInTurn(services, team, lead)) return working('The lead is in a turn.');
  const scheduler = leads.scheduler(lead.id);
  const hasMail = hasLeadMail(store, team);
  if (!scheduler?.hasHooks || scheduler.cannotWake) {
    const mayAct = (!scheduler?.hasHooks || hasMail) && hasFreshNews(store, team);
    return mayAct ? working('The lead may be at work.') : undefined;
  }
  const mayBeWoken = () => !scheduler.obstacle()?.isUnwakeable || hasFreshNews(store, team) || isDaemonNew(store);
  return hasMail && mayBeWoken() ? working('The lead is about to be woken.') : undefined;
}

/** For a lead that is not at work. What it had in mind is unfinished if its last turn failed. */
export function leadTrouble(services: StandingServices, team: Team): Reason | undefined {
  const { store, leads } = services;
  const last = store.progress.latestIn(team.id, 'lead.moved');
  const scheduler = leads.ownerStatus(team) === 'alive' ? leads.scheduler(team.leadId) : undefined;
  if (team.leadId !== null && last?.data.moment === 'failed')
    return stuck("The lead's last turn failed. Look at its conversation, and tell it to go on.");
  if (!scheduler?.hasHooks || !store.deliveries.hasDue(team.leadMemberId)) return undefined;
  return needsPerson(`The lead has not read its mail: ${leadObstacle(services, team)}.`, `lead ${last?.seq}`);
}
