import type { Clock } from '../support/clock.ts';

const SLACK_MS = 1_000;

/**
 * Whether a hook started before a known one. Hooks tell their start by the wall clock, so a known start that lies in
 * the future means that the clock was set back. It would make every new hook look old, and does not count.
 */
export function startedBefore(clock: Clock, at: number, knownAt: number): boolean {
  return at < knownAt && knownAt < clock.now() + SLACK_MS;
}
