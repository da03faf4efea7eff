import { messageOf } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import type { Parting } from '../hosts/contract.ts';
import type { Worker } from '../store/workers.ts';
import type { Pace } from '../support/pace.ts';
import type { Slowdowns } from './back-off.ts';
import { watchHosts } from './host-watch.ts';
import { recordFailedStart, recordProcessEnd } from './lifecycle.ts';
import { newRunnerPace, Runner } from './runner.ts';
import type { WorkerServices } from './services.ts';
import { isAway, waitOf } from './wait.ts';

/** A relay that was ended with its CLI must not be taken for one that died alone. */
const RESTORE_TOOLS_MS = 250;

export type Activity = OutputOf<'worker_list'>['workers'][number]['activity'];

/** Has a runner for each worker. */
export class Supervisor {
  readonly #services: WorkerServices;
  readonly #runners = new Map<number, Runner>();
  readonly #connections = new Map<string, number>();
  readonly #pace: Pace;
  readonly #slowdowns: Slowdowns = new Map();
  #isStopping = false;

  constructor(services: WorkerServices) {
    this.#services = services;
    this.#pace = newRunnerPace(services.clock);
    watchHosts(services, this);
  }

  recover(): void {
    const { store, retryQueue } = this.#services;
    for (const worker of store.teams.active().flatMap(({ id }) => store.workers.inTeam(id))) {
      retryQueue.run(() => {
        // Its worker_add never returned, and its caller will repeat it.
        if (worker.state === 'starting') recordFailedStart(store, worker, 'the daemon ended');
        else recordProcessEnd(store, worker, 'the daemon ended');
      });
      this.runner(worker.id);
    }
  }

  /** Brings the processes of these members in line with the store. Those that are no workers are passed over. */
  sync(memberIds: Iterable<number>): void {
    for (const id of memberIds) this.#runners.get(id)?.sync();
  }

  runner(workerId: number): Runner {
    const runner = this.#runners.get(workerId) ?? new Runner(this.#services, workerId, this.#pace, this.#slowdowns);
    this.#runners.set(workerId, runner);
    if (this.#isStopping) void runner.close();
    return runner;
  }

  workerIdOf(token: string): number | undefined {
    for (const [id, runner] of this.#runners) if (runner.live?.process.token === token) return id;
    return undefined;
  }

  /** Returns what to call when the relay's connection has closed. */
  relayConnected(workerId: number, token: string): () => void {
    this.#connections.set(token, (this.#connections.get(token) ?? 0) + 1);
    return () => {
      const open = (this.#connections.get(token) ?? 1) - 1;
      if (open > 0) this.#connections.set(token, open);
      else this.#connections.delete(token);
      this.#services.clock.after(RESTORE_TOOLS_MS, () => {
        const process = this.#runners.get(workerId)?.live?.process;
        if (process?.token === token && !this.#connections.has(token)) process.session?.restoreTools();
      });
    };
  }

  pidOf(workerId: number): number | null {
    return this.#runners.get(workerId)?.live?.process.pid ?? null;
  }

  isUnderWorker(pid: number): boolean {
    const workers = [...this.#runners.values()].flatMap((runner) => runner.live?.process.pid ?? []);
    return workers.length > 0 && this.#services.processes.ancestorPids(pid).some((above) => workers.includes(above));
  }

  activityOf(worker: Worker): Activity {
    if (worker.pauses.length > 0) return 'paused';
    if (isAway(worker)) return 'waiting';
    const live = this.#runners.get(worker.id)?.live;
    if (!live) return 'asleep';
    const wait = waitOf(this.#services.store, worker).for;
    if (wait === 'approval') return 'waiting';
    return wait === 'turn' || (wait === 'mail' && worker.state === 'running') ? 'working' : 'idle';
  }

  /** For workers whose rows no longer call for a process. Resolves with those that would not end. */
  async end(workers: Pick<Worker, 'id' | 'name'>[]): Promise<{ member: string; reason: string }[]> {
    const hasLeft = (id: number) => this.#services.store.workers.get(id)?.state !== 'running';
    const ends = workers.map(({ id, name }) =>
      Promise.all([this.runner(id).end(), hasLeft(id) && this.closeTerminal(id)]).then(
        () => [],
        (error: unknown) => [{ member: name, reason: messageOf(error) }],
      ),
    );
    return (await Promise.all(ends)).flat();
  }

  /** Ends the CLI that the person has a worker's conversation open in, and lets the worker go on. */
  closeTerminal(workerId: number): Promise<Parting> {
    const { attachment } = this.runner(workerId);
    attachment.watch(this.#services.store.workers.get(workerId));
    return attachment.close();
  }

  forget(workerIds: number[]): void {
    for (const id of workerIds) {
      this.#runners.get(id)?.forget();
      this.#runners.delete(id);
    }
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await Promise.allSettled([...this.#runners.values()].map((runner) => runner.close()));
  }
}
