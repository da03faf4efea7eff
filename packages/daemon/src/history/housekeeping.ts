import { giveWay } from '../support/clock.ts';
import type { Uses } from '../teams/services.ts';
import { eraseExpired } from './one-offs.ts';
import { eraseOldTranscripts } from './retention.ts';

type Services = Uses<'store' | 'paths' | 'reader' | 'clock' | 'log'>;

const HOUR_MS = 3_600_000;

async function applyRetention(services: Services): Promise<void> {
  eraseExpired(services);
  await eraseOldTranscripts(services);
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
    services.clock.after(HOUR_MS, () => {
      awaitHour();
      void attempt(applyRetention).then(() => attempt(catchUpIndex));
    });
  awaitHour();
}
