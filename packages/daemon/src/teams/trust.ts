import { isDeepStrictEqual } from 'node:util';
import { TeamdError } from '@teamd/shared/errors';
import type { Team } from '../store/teams.ts';
import type { Uses } from './services.ts';

/** The project's gates whose present command the person has not accepted. */
export function unacceptedGates(
  { reader, store }: Uses<'reader' | 'store'>,
  { project }: Pick<Team, 'project'>,
): string[] {
  const accepted = store.trust.of(project).gates;
  return Object.entries(reader.projectGates(project)).flatMap(([gate, command]) =>
    accepted[gate] === command ? [] : gate,
  );
}

export function checkGatesAreAccepted(
  { reader, store, settings }: Uses<'reader' | 'store' | 'settings'>,
  team: Pick<Team, 'id' | 'project'>,
): void {
  reader.read(team.project, settings.environment(team.id) ?? {});
  const changed = unacceptedGates({ reader, store }, team);
  if (changed.length === 0) return;
  throw new TeamdError(
    'forbidden',
    `The project's config has gates that the user has not accepted (${changed.join(', ')}), so no task was created. The user must run \`teamd trust\` in ${team.project}.`,
  );
}

export function unacceptedSandboxNote({ reader, store }: Uses<'reader' | 'store'>, { project }: Team): string | false {
  const isAccepted = isDeepStrictEqual(reader.projectSandbox(project), store.trust.of(project).sandbox);
  return !isAccepted && "The project's sandbox settings have changed, and count once the user runs `teamd trust`.";
}
