import { setTimeout as delay } from 'node:timers/promises';
import { type Client, connectUnlessStopped, untilStartedAgain } from '@teamd/shared/client/connect';
import { codeOf } from '@teamd/shared/errors';
import { isMarkedAsLead, readMarkers } from '@teamd/shared/lead-markers';
import { isRunning } from '@teamd/shared/process-identity';
import type { LeadIdentity, LeadSignal, Push } from '@teamd/shared/wire/protocol';
import { whileNewestWaiter } from './waiter-election.ts';

const MAX_RETRY_DELAY_MS = 30_000;

/** Blocks until there is mail for the lead, through any number of daemons. Empty when it is no longer needed. */
export async function waitForMail(client: Client, lead: LeadIdentity, signal: LeadSignal): Promise<Push> {
  for (let failures = 0; isRunning(lead) && isMarkedAsLead(readMarkers(client.paths), lead); ) {
    let nextChance: () => Promise<void>;
    try {
      const connection = await connectUnlessStopped(client);
      if (connection) return await connection.request('wait', signal);
      nextChance = () => untilStartedAgain(client.paths);
    } catch (error) {
      if (codeOf(error) === 'disconnected') continue;
      if (signal.headless) throw error;
      // Giving up would leave the lead deaf, and a full disk or a failed start may well pass.
      nextChance = () => delay(Math.min(250 * 2 ** failures++, MAX_RETRY_DELAY_MS));
    }
    if (signal.headless || !(await whileNewestWaiter(client.paths, lead, signal.at, nextChance()))) break;
  }
  return {};
}
