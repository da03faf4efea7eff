// `retention_days`: an archived team loses its workers' steps, and keeps its mail and tasks.

import { codeOf } from '@teamd/shared/errors';
import type { Team } from '../store/teams.ts';
import { giveWay } from '../support/clock.ts';
import type { Uses } from '../teams/services.ts';

const DAY_MS = 86_400_000;
const STEPS_AT_ONCE = 1_000;

export function isExpired({ reader, clock }: Uses<'reader' | 'clock'>, team: Team): boolean {
  try {
    const days = team.retentionDays ?? reader.read(team.project, {}).settings.retention_days;
    return clock.now() - team.updatedAt >= days * DAY_MS;
  } catch (error) {
    // A file that cannot be read may ask for a longer time than the default.
    if (codeOf(error) === 'config') return false;
    throw error;
  }
}

export async function eraseOldTranscripts(services: Uses<'store' | 'reader' | 'clock'>): Promise<void> {
  const { store } = services;
  for (const team of store.teams.archivedWithTranscripts()) {
    if (!isExpired(services, team)) continue;
    while (store.events.eraseSteps(team.id, STEPS_AT_ONCE) === STEPS_AT_ONCE) await giveWay(store.clock);
    store.teams.markTranscriptsErased(team.id);
  }
}
