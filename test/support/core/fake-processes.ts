import type { ProcessIdentity } from '@teamd/shared/process-identity';
import type { Processes } from '../../../packages/daemon/src/support/processes.ts';

/** Above any real pid, so that none of these can be taken for a process of the machine. */
const FIRST_PID = 10_000_000;

export class FakeProcesses implements Processes {
  readonly #parents = new Map<number, number | undefined>();
  #nextPid = FIRST_PID;

  start(parent?: number): ProcessIdentity {
    const pid = this.#nextPid++;
    this.#parents.set(pid, parent);
    return { pid, startTime: 'fake' };
  }

  end(pid: number): void {
    this.#parents.delete(pid);
  }

  isRunning({ pid }: Pick<ProcessIdentity, 'pid'>): boolean {
    return this.#parents.has(pid);
  }

  ancestorPids(pid: number): number[] {
    const parent = this.#parents.get(pid);
    return [pid, ...(parent === undefined ? [] : this.ancestorPids(parent))];
  }
}
