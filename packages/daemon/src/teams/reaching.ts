// Finds a host that answers, for a worker that is being added.
import { TeamdError } from '@teamd/shared/errors';
import type { Settings } from '../config/settings.ts';
import { HostLost, type Seat, seatOfWorker } from '../hosts/remote/contract.ts';
import { isPresent, type Worker } from '../store/workers.ts';
import { Slots, storedHost } from '../workers/placement.ts';
import { moveWorker } from '../workers/transitions.ts';
import type { Uses } from './services.ts';

/** Why each host did not answer. The workers of one call share it, so that they do not each wait for the same one. */
export type Unreachable = Map<string, string>;

async function tryHost({ hosts }: Uses<'hosts'>, seat: Seat): Promise<string | undefined> {
  try {
    hosts.skipBackOff(seat);
    await hosts.at(seat).link();
    return undefined;
  } catch (error) {
    if (error instanceof HostLost) return error.message;
    throw error;
  }
}

/** Deletes its pod, unless that holds a workspace. */
async function giveUpSeat({ store, hosts }: Uses<'store' | 'hosts'>, host: string, worker: Worker): Promise<void> {
  if (!store.workspaces.allOf(worker.id).some((one) => one.host === host))
    await hosts.release(seatOfWorker(host, worker));
}

/** Resolves with the worker as it is then, and with why other hosts were passed over. */
export async function reachHost(
  services: Uses<'store' | 'hosts' | 'paths'>,
  { settings, worker: entered }: { settings: Settings; worker: Worker },
  unreachable: Unreachable,
): Promise<{ worker: Worker; failures: string[] }> {
  const { store } = services;
  const failures = new Map<string, string>();
  let worker = entered;
  while (worker.host !== null) {
    const { host } = worker;
    const failure = unreachable.get(host) ?? (await tryHost(services, seatOfWorker(host, worker)));
    if (failure === undefined) break;
    unreachable.set(host, failure);
    failures.set(host, failure);
    const latest = store.workers.get(worker.id);
    const untried = latest && isPresent(latest) ? worker.hosts.filter((name) => !failures.has(name)) : [];
    const next = new Slots(services, settings).take(untried);
    if (next !== undefined) {
      const relocation = latest?.state === 'running' ? 'arriving' : null;
      worker = store.transaction(() =>
        moveWorker(store, entered.id, 'change_host', { host: storedHost(next), relocation }),
      );
    }
    await giveUpSeat(services, host, worker);
    if (next === undefined) throw new TeamdError('unavailable', [...failures.values()].join(' '));
  }
  return { worker, failures: [...failures.values()] };
}
