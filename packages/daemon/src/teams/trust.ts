import { TeamdError } from '@teamd/shared/errors';
import type { Team } from '../store/teams.ts';
import type { Uses } from './services.ts';

export function checkGatesAreAccepted(
  { reader, store, settings }: Uses<'reader' | 'store' | 'settings'>,
  team: Pick<Team, 'id' | 'project'>,
): void {
  reader.read(team.project, settings.environment(team.id) ?? {});
  const accepted = store.trust.gatesOf(team.project);
  const changed = Object.entries(reader.projectGates(team.project)).filter(
    ([gate, command]) => accepted[gate] !== command,
  );
  if (changed.length === 0) return;
  throw new TeamdError(
    'forbidden',
    `The project's config has gates that the user has not accepted (${changed.map(([gate]) => gate).join(', ')}), so no task was created. The user must run \`teamd trust\` in ${team.project}.`,
  );
}
