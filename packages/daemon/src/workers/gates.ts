import type { Gates } from '../config/schema.ts';
import type { Team } from '../store/teams.ts';
import type { SupervisorContext } from './context.ts';

export type GateName = keyof Gates;

/** The user's own gates, and over them the project's in the wording that the person accepted. */
export function gatesOf({ store, settings }: SupervisorContext, team: Team): Gates {
  return { ...settings.of(team).gates, ...store.trust.gatesOf(team.project) };
}

export function isGateCommand(context: SupervisorContext, team: Team, command: string): boolean {
  return Object.values(gatesOf(context, team)).some((gate) => gate.trim() === command.trim());
}
