// What the views say of a member, and what they may offer to do with it.
import type { State } from '@teamd/shared/operations/state';
import type { MemberView } from '@teamd/shared/operations/views';
import { isPresent, type Worker } from '../../store/workers.ts';
import { haltOf } from '../../workers/wait.ts';

const KINDS: Partial<Record<MemberView['activity'], State['kind']>> = { working: 'running', starting: 'running' };

/** For a member that nothing holds up. */
export const plainState = (activity: MemberView['activity']): State => ({
  kind: KINDS[activity] ?? 'waiting',
  label: activity,
});

/** A budget, a vendor and a terminal each hold a worker until they let it go themselves. */
export const mayBeResumed = (worker: Worker) => ['user', 'repeats'].includes(haltOf(worker) ?? 'user');

export function controlsOf(worker: Worker): MemberView['controls'] {
  const { state, pauses, inTurn, attachment } = worker;
  if (state === 'removed' || attachment) return [];
  if (!isPresent(worker)) return ['remove'];
  const isResumable = pauses.length > 0 && mayBeResumed(worker);
  return [isResumable ? 'resume' : 'pause', ...(inTurn ? (['interrupt'] as const) : []), 'remove'];
}
