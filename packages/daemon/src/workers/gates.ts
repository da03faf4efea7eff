import type { Gates } from '../config/schema.ts';
import type { Team } from '../store/teams.ts';
import type { Uses } from './services.ts';

export type GateName = keyof Gates;

/** The user's own gates, and over them the project's in the wording that the person accepted. */
export function gatesOf({ store, settings }: Uses<'store' | 'settings'>, team: Team): Gates {
  return { ...settings.of(team).gates, ...store.trust.of(team.project).gates };
}

/** The gate that has this command. */
export function gateWith(
  services: Uses<'store' | 'settings'>,
  team: Team,
  command: string,
): [string, string] | undefined {
  return Object.entries(gatesOf(services, team)).find(([, script]) => script.trim() === command.trim());
}
