import type { HomePaths } from '@teamd/shared/paths';
import type { TeamSettings } from '../config/team-settings.ts';
import type { Host } from '../hosts/contract.ts';
import type { Hosts } from '../hosts/remote/contract.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../support/clock.ts';
import type { Log } from '../support/log.ts';
import type { Processes } from '../support/processes.ts';
import type { RetryQueue } from '../support/retry-queue.ts';
import type { SharedEdits } from './shared-edits.ts';

export interface WorkerServices {
  store: Store;
  settings: TeamSettings;
  retryQueue: RetryQueue;
  log: Log;
  clock: Clock;
  host: Host;
  hosts: Hosts;
  processes: Processes;
  paths: HomePaths;
  edits: SharedEdits;
}

export type Uses<Names extends keyof WorkerServices> = Pick<WorkerServices, Names>;
