import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { giveWay } from '../support/clock.ts';
import { remove } from '../support/files.ts';
import type { Uses } from '../teams/services.ts';
import { eraseExpired } from './one-offs.ts';
import { eraseOldTranscripts } from './retention.ts';

type Services = Uses<'store' | 'paths' | 'reader' | 'clock' | 'log'>;

const HOUR_MS = 3_600_000;

async function removeScratch({ store, paths }: Services): Promise<void> {
  for (const teamId of existsSync(paths.scratch) ? readdirSync(paths.scratch) : [])
    if (store.teams.get(teamId)?.status !== 'active') await remove(join(paths.scratch, teamId));
}

async function applyRetention(services: Services): Promise<void> {
  eraseExpired(services);
  await eraseOldTranscripts(services);
  await removeScratch(services);
}

/** So that no search has more than an hour's mail to index first. */
async function catchUpIndex({ store }: Services): Promise<void> {
  while (store.messageIndex.advance()) await giveWay(store.clock);
}

/** What fails, as on a full disk, is done the next hour. */
export function startHousekeeping(services: Services): void {
  const attempt = (work: (services: Services) => Promise<void>) =>
    work(services).catch((error: unknown) => services.log.error('housekeeping', error));
  void attempt(applyRetention);
  const awaitHour = () =>
    services.clock.after(
      HOUR_MS,
      () => {
        awaitHour();
        void attempt(applyRetention).then(() => attempt(catchUpIndex));
      },
      'upkeep',
    );
  awaitHour();
}
