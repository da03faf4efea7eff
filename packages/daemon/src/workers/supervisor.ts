import { messageOf } from '@teamd/shared/errors';
import type { OutputOf } from '@teamd/shared/operations/table';
import { isPaused, type Worker } from '../store/workers.ts';
import type { SupervisorContext } from './context.ts';
import { recordProcessEnd } from './lifecycle.ts';
import { Runner } from './runner.ts';

/** A relay that was ended with its CLI must not be taken for one that died alone. */
const RESTORE_TOOLS_MS = 250;

export type Activity = OutputOf<'worker_list'>['workers'][number]['activity'];

/** Has a runner for each worker, and tells it when something that concerns it has changed. */
export class Supervisor {
  readonly #context: SupervisorContext;
  readonly #runners = new Map<number, Runner>();
  readonly #connections = new Map<string, number>();
  #isStopping = false;

  constructor(context: SupervisorContext) {
    const { store, settings } = context;
    this.#context = context;
    store.deliveries.queued.subscribe((memberId) => this.#runners.get(memberId)?.reconcile());
    settings.supplied.subscribe((teamId) => this.#reconcileTeam(teamId));
    store.events.appended.subscribe(({ type, teamId }) => {
      if (teamId && (type === 'lead.gone' || type === 'worker.resumed')) this.#reconcileTeam(teamId);
    });
  }

  recover(): void {
    const { store, steps } = this.#context;
    for (const worker of store.teams.active().flatMap(({ id }) => store.workers.inTeam(id))) {
      steps.run(() => {
        recordProcessEnd(store, worker, 'the daemon ended');
        // Its worker_add never returned, and its caller will repeat it.
        if (worker.state === 'starting') store.workers.update(worker.id, { state: 'failed' });
      });
      this.runner(worker.id).reconcile();
    }
  }

  runner(workerId: number): Runner {
    const runner = this.#runners.get(workerId) ?? new Runner(this.#context, workerId);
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
      this.#context.clock.after(RESTORE_TOOLS_MS, () => {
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
    return workers.length > 0 && this.#context.processes.ancestorPids(pid).some((above) => workers.includes(above));
  }

  hasBackgroundCommand(workerId: number): boolean {
    return Boolean(this.#runners.get(workerId)?.live?.conversation.backgroundCommands);
  }

  activityOf(worker: Worker): Activity {
    const live = this.#runners.get(worker.id)?.live;
    if (isPaused(worker)) return 'paused';
    if (!live) return 'asleep';
    if (live.conversation.approvals.areAny) return 'waiting';
    const isWaking = !live.process.session && worker.state === 'running';
    return live.conversation.isWorking || isWaking ? 'working' : 'idle';
  }

  /** For workers whose rows no longer call for a process. Resolves with those that would not end. */
  async end(workers: Pick<Worker, 'id' | 'name'>[]): Promise<{ member: string; reason: string }[]> {
    const ends = workers.map(({ id, name }) =>
      this.runner(id)
        .end()
        .then(
          () => [],
          (error: unknown) => [{ member: name, reason: messageOf(error) }],
        ),
    );
    return (await Promise.all(ends)).flat();
  }

  forget(workerIds: number[]): void {
    for (const id of workerIds) this.#runners.delete(id);
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await Promise.allSettled([...[...this.#runners.values()].map((runner) => runner.close())]);
  }

  #reconcileTeam(teamId: string): void {
    for (const { id } of this.#context.store.workers.roster(teamId)) this.#runners.get(id)?.reconcile();
  }
}
