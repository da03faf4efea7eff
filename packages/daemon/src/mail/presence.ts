// What can be known of a member whose process teamd does not own.
import { isRunning } from '@teamd/shared/process-identity';
import type { Joined } from '../store/joined.ts';
import type { Store } from '../store/store.ts';

const IDLE_MS = 60_000;
const STALE_MS = 600_000;

export function hasLivingProcess(store: Store, { leadId }: Joined): boolean {
  const lead = store.leads.get(leadId ?? 0);
  return lead !== undefined && isRunning(lead);
}

/** One that waits for mail is there, though it says nothing. */
export function lastSeen(store: Store, member: Joined): number {
  return store.joined.waiting.has(member.id) ? store.clock.now() : member.seenAt;
}

export function presenceOf(store: Store, member: Joined): 'active' | 'idle' | 'stale' {
  const isAlive = hasLivingProcess(store, member);
  const silence = store.clock.now() - lastSeen(store, member);
  if (member.leadId !== null && !isAlive && !store.joined.waiting.has(member.id)) return 'stale';
  if (silence < IDLE_MS) return 'active';
  return isAlive || silence < STALE_MS ? 'idle' : 'stale';
}

export function shownPresence(store: Store, member: Joined) {
  const { name, role } = member;
  return {
    name,
    role,
    presence: presenceOf(store, member),
    last_seen: new Date(lastSeen(store, member)).toISOString(),
  };
}

export function staleWarning(store: Store, memberIds: (number | null)[]): string | undefined {
  const stale = [...new Set(memberIds)]
    .flatMap((id) => store.joined.present(id) ?? [])
    .filter((member) => presenceOf(store, member) === 'stale')
    .map(({ name, seenAt }) => `${name} (last seen ${Math.floor((store.clock.now() - seenAt) / 60_000)}m ago)`);
  return stale.length > 0 ? `Stale, so its mail may wait long: ${stale.join(', ')}.` : undefined;
}
