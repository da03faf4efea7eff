import type { Gates } from '../config/schema.ts';
import type { Team } from '../store/teams.ts';
import type { Uses } from './services.ts';

export type GateName = keyof Gates;

/** The user's own gates, and over them the project's in the wording that the person accepted. */
export function gatesOf({ store, settings }: Uses<'store' | 'settings'>, team: Team): Gates {
  return { ...settings.of(team).gates, ...store.trust.gatesOf(team.project) };
}

export function isGateCommand(services: Uses<'store' | 'settings'>, team: Team, command: string): boolean {
  return Object.values(gatesOf(services, team)).some((gate) => gate.trim() === command.trim());
}
