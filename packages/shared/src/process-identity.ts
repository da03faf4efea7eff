// Which process is which, and whether it still runs.
import { codeOf } from './errors.ts';
import type { Platform, ProcessFacts, ProcessIdentity } from './platform/contract.ts';
import { platform } from './platform/index.ts';

export type { ProcessIdentity };

/** When each process was last read, on a system where that is slow. */
const seen = new Map<number, { startTime: string; at: number }>();

/** Quick on every system, but also true of a zombie, and of a stranger with the pid of a process that has ended. */
function isPidInUse(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Undefined for a process that has ended, and if the system cannot be asked. */
export function readProcess(pid: number, system: Platform = platform): ProcessFacts | undefined {
  try {
    return isPidInUse(pid) ? system.processReader()(pid) : undefined;
  } catch {
    return undefined;
  }
}

/** In doubt it runs: taking a lead for ended would hand its team to another. Not a ground for sending a signal. */
export function runsOn(system: Platform, { pid, startTime }: ProcessIdentity): boolean {
  if (!isPidInUse(pid)) {
    seen.delete(pid);
    return false;
  }
  const last = seen.get(pid);
  if (last?.startTime === startTime && performance.now() - last.at < system.trustProcessMs) return true;
  try {
    const found = system.processReader()(pid);
    if (found && system.trustProcessMs > 0) seen.set(pid, { startTime: found.startTime, at: performance.now() });
    return found?.startTime === startTime;
  } catch {
    return true;
  }
}

export const isRunning = (identity: ProcessIdentity) => runsOn(platform, identity);

export function isSameProcess(a: ProcessIdentity, b: ProcessIdentity): boolean {
  return a.pid === b.pid && a.startTime === b.startTime;
}

/** `pid` and each process above it, as far as the system tells. */
export function ancestorPids(pid: number, system: Platform = platform): number[] {
  const pids: number[] = [];
  try {
    const read = system.processReader();
    for (let above = pid; above > 1 && !pids.includes(above); above = read(above)?.parent ?? 0) pids.push(above);
    return pids;
  } catch {
    return pids.length > 0 ? pids : [pid];
  }
}

export function isAncestor(pid: number): boolean {
  return pid === process.ppid || (isPidInUse(pid) && ancestorPids(process.ppid).includes(pid));
}
