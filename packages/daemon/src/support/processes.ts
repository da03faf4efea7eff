import { ancestorPids, isRunning, type ProcessIdentity } from '@teamd/shared/process-identity';

/** What can be known of processes that teamd did not start: leads, and whoever calls. */
export interface Processes {
  isRunning(identity: ProcessIdentity): boolean;
  /** The process itself, its parent, and so on up. */
  ancestorPids(pid: number): number[];
}

export const systemProcesses: Processes = { isRunning, ancestorPids };
