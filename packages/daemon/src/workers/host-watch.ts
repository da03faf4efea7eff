// What the hosts' events mean for workers and leads.
import { oneLine } from '@teamd/shared/text';
import { postNotice } from '../mail/post-office.ts';
import { recordProcessEnd } from './lifecycle.ts';
import type { Uses } from './services.ts';
import type { Supervisor } from './supervisor.ts';
import { moveWorker } from './transitions.ts';

const SAID_CHARS = 1_000;

export function watchHosts(services: Uses<'store' | 'hosts' | 'retryQueue'>, supervisor: Supervisor): void {
  const { store, hosts, retryQueue } = services;

  hosts.on('changed', (host) => supervisor.sync(store.crew.runningOn(host).map(({ id }) => id)));

  hosts.on('gone', (host, why) =>
    retryQueue.run(() =>
      store.transaction(() => {
        for (const worker of store.crew.runningOn(host)) {
          if (worker.relocation === 'leaving' || supervisor.runner(worker.id).live?.process.session) continue;
          recordProcessEnd(store, worker, 'its host is gone');
          const hostTrouble = oneLine(why, SAID_CHARS);
          moveWorker(
            store,
            worker.id,
            'leave_host',
            { hostTrouble, stops: worker.stops + 1 },
            { trouble: hostTrouble },
          );
        }
      }),
    ),
  );

  hosts.on('trouble', ({ teamId }, text) =>
    retryQueue.run(() => {
      if (store.teams.get(teamId)?.status === 'active') postNotice(store, teamId, text);
    }),
  );
}
