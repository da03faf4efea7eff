import { readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import { isRunning } from '@teamd/shared/process-identity';
import type { LeadIdentity } from '@teamd/shared/wire/protocol';

const LEAD_CHECK_MS = 60_000;

/**
 * Waits for `event` and resolves true, or false as soon as a newer waiter or the lead's end makes this one needless.
 * The daemon sees to that while it runs. Without this, each turn would leave one more process while it does not.
 */
export async function whileNewestWaiter(
  paths: HomePaths,
  lead: LeadIdentity,
  startedAt: number,
  event: Promise<void>,
): Promise<boolean> {
  const file = join(paths.leads, `waiter-${lead.pid}`);
  const isOutdated = () => {
    try {
      return Number(readFileSync(file, 'utf8')) > startedAt;
    } catch {
      return false;
    }
  };
  if (isOutdated()) return false;
  try {
    writeFileSync(file, String(startedAt), { mode: 0o600 });
  } catch {
    // On a full disk, a waiter too many is better than none.
  }

  let giveUp = () => {};
  const needless = new Promise<false>((resolve) => {
    giveUp = () => resolve(false);
  });
  const watcher = watch(paths.leads, () => isOutdated() && giveUp());
  const leadCheck = setInterval(() => isRunning(lead) || giveUp(), LEAD_CHECK_MS);
  try {
    return await Promise.race([event.then(() => true), needless]);
  } finally {
    watcher.close();
    clearInterval(leadCheck);
  }
}
