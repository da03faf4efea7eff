// What can be known of a member whose process teamd does not own.

import type { Joined } from '../store/joined.ts';
import type { Store } from '../store/store.ts';
import type { Processes } from '../support/processes.ts';

interface Observer {
  store: Store;
  processes: Processes;
}

const IDLE_MS = 60_000;
const STALE_MS = 600_000;

export function hasLivingProcess({ store, processes }: Observer, { leadId }: Joined): boolean {
  const lead = store.leads.get(leadId);
  return lead !== undefined && processes.isRunning(lead);
}

/** One that waits for mail is there, though it says nothing. */
export function lastSeen(store: Store, member: Joined): number {
  return store.joined.waiting.has(member.id) ? store.clock.now() : member.seenAt;
}

export function presenceOf(observer: Observer, member: Joined): 'active' | 'idle' | 'stale' {
  const { store } = observer;
  const isAlive = hasLivingProcess(observer, member);
  const seenAt = lastSeen(store, member);
  const silence = store.clock.now() - seenAt - store.clock.asleepSince(seenAt);
  if (member.leadId !== null && !isAlive && !store.joined.waiting.has(member.id)) return 'stale';
  if (silence < IDLE_MS) return 'active';
  return isAlive || silence < STALE_MS ? 'idle' : 'stale';
}

export function shownPresence(observer: Observer, member: Joined) {
  const { name, role } = member;
  return {
    name,
    role,
    presence: presenceOf(observer, member),
    last_seen: new Date(lastSeen(observer.store, member)).toISOString(),
  };
}

export function staleWarning(observer: Observer, memberIds: (number | null)[]): string | undefined {
  const { store } = observer;
  const stale = [...new Set(memberIds)]
    .flatMap((id) => store.joined.present(id) ?? [])
    .filter((member) => presenceOf(observer, member) === 'stale')
    .map(({ name, seenAt }) => `${name} (last seen ${Math.floor((store.clock.now() - seenAt) / 60_000)}m ago)`);
  return stale.length > 0 ? `Stale, so its mail may wait long: ${stale.join(', ')}.` : undefined;
}
