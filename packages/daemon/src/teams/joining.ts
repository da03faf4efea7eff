// Members that run in terminals of their own. Call within a transaction.
import { TeamdError } from '@teamd/shared/errors';
import { Mailboxes } from '../mail/handovers.ts';
import { hasLivingProcess } from '../mail/presence.ts';
import type { Joined, JoinedProfile } from '../store/joined.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { giveBackTasks } from '../tasks/joined-members.ts';
import { givePinned } from './pinning.ts';
import type { Uses } from './services.ts';

const MOST_NAMESAKES = 99;

/** A name whose member has left, or whose conversation has ended, is taken up again with its mail. */
function seat(services: Uses<'store' | 'processes'>, team: Team, wanted: string, profile: JoinedProfile): Joined {
  const { store } = services;
  for (let count = 1; count <= MOST_NAMESAKES; count++) {
    const name = count === 1 ? wanted : `${wanted.slice(0, 61)}-${count}`;
    const holder = store.members.named(team.id, name);
    const earlier = store.joined.get(holder?.id ?? null);
    if (earlier && (earlier.leftAt !== null || (earlier.leadId !== null && !hasLivingProcess(services, earlier)))) {
      store.joined.update(earlier.id, {
        ...profile,
        joinedAt: store.clock.now(),
        seenAt: store.clock.now(),
        leftAt: null,
      });
      unbind(store, earlier);
      return store.joined.require(earlier.id);
    }
    if (holder && store.workers.get(holder.id)?.state !== 'removed') continue;
    if (holder) store.members.retire(holder.id);
    return store.joined.add(team.id, name, profile);
  }
  throw new TeamdError('limit', `"${wanted}" is taken, and so are -2 to -${MOST_NAMESAKES}. Choose another name.`);
}

function unbind(store: Store, member: Joined): void {
  if (member.leadId === null) return;
  const mail = new Mailboxes(store, [member]);
  mail.release();
  mail.putBack(() => true, 'its conversation left the team');
  store.members.setLead(member.id, null);
}

export function admitMember(
  services: Uses<'store' | 'processes' | 'leads'>,
  team: Team,
  name: string,
  profile: JoinedProfile,
): Joined {
  const { store, leads } = services;
  const member = seat(services, team, name, profile);
  givePinned(store, member);
  store.events.about(member, 'member.joined', { role: profile.role, client: profile.client ?? undefined });
  store.afterCommit(leads.refresh);
  return member;
}

export function dismissMember({ store, leads }: Uses<'store' | 'leads'>, member: Joined): void {
  unbind(store, member);
  store.joined.update(member.id, { leftAt: store.clock.now() });
  giveBackTasks(store, member);
  store.events.about(member, 'member.left');
  store.afterCommit(leads.refresh);
}
