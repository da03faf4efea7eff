import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { TeamdError } from '@teamd/shared/errors';
import { type HomePaths, prepareHome } from '@teamd/shared/paths';
import type { Method, Methods } from '@teamd/shared/wire/protocol';
import { Core } from '../../../packages/daemon/src/core.ts';
import type { Host } from '../../../packages/daemon/src/hosts/contract.ts';
import type { Routes } from '../../../packages/daemon/src/hosts/remote/contract.ts';
import { type Lifecycle, Peer } from '../../../packages/daemon/src/servers/peer.ts';
import { serveTunnels } from '../../../packages/daemon/src/servers/socket.ts';
import type { Clock } from '../../../packages/daemon/src/support/clock.ts';
import { Log } from '../../../packages/daemon/src/support/log.ts';
import type { Processes } from '../../../packages/daemon/src/support/processes.ts';
import { errorOverWire, never, overWire } from './wire.ts';

export interface Machine {
  paths: HomePaths;
  clock: Clock;
  processes: Processes;
  /** What any daemon has logged, and the part of it that was errors. */
  logLines: string[];
  errors: string[];
  /** Each hold on sleep that was taken. It aborts when it is released. */
  holds: AbortSignal[];
  /** `isGone` aborts when the daemon that gets this host has ended. */
  hostFor(isGone: AbortSignal): Host;
  routesFor(isGone: AbortSignal): Routes;
}

export interface RequestOptions {
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

export interface Connection {
  readonly isOpen: boolean;
  /** Rejects with the code `disconnected` if the daemon ends first. */
  request<M extends Exclude<Method, 'cancel'>>(
    method: M,
    params: Methods[M]['params'],
    options?: RequestOptions,
  ): Promise<Methods[M]['result']>;
  close(): void;
}

class MemoryLog extends Log {
  constructor(
    private readonly machine: Machine,
    private readonly isGone: AbortSignal,
  ) {
    super(machine.paths, machine.clock);
  }

  override write(line: string): void {
    if (!this.isGone.aborted) this.machine.logLines.push(line);
  }

  override error(during: string, error: unknown): void {
    super.error(during, error);
    if (!this.isGone.aborted) this.machine.errors.push(...this.machine.logLines.slice(-1));
  }
}

const PAGE = 'http://127.0.0.1:1/';
const disconnected = () => new TeamdError('disconnected', 'The daemon has ended.');
const notServed = () => Promise.reject(new Error('Use restart() or crash() of the world.'));

/** One life of the daemon: a real core, with connections in place of the socket. */
export class Daemon implements Lifecycle {
  leaving: Lifecycle['leaving'];
  readonly started: Promise<void>;
  readonly stop = notServed;
  readonly replace = notServed;
  readonly #core: Core;
  readonly #log: Log;
  readonly #life = new AbortController();
  readonly #openRequests = new Set<(error: Error) => void>();

  constructor(machine: Machine) {
    const { paths, clock, processes } = machine;
    const isGone = this.#life.signal;
    prepareHome(paths);
    this.#log = new MemoryLog(machine, isGone);
    const timers = new Set<() => void>();
    isGone.addEventListener('abort', () => {
      for (const cancel of timers) cancel();
    });
    const after: Clock['after'] = (ms, ring) => {
      if (isGone.aborted) return () => {};
      const cancel = clock.after(ms, () => timers.delete(cancel) && ring());
      timers.add(cancel);
      return () => timers.delete(cancel) && cancel();
    };
    this.#core = new Core({
      paths,
      log: this.#log,
      clock: {
        now: () => clock.now(),
        uptime: () => clock.uptime(),
        asleepSince: (time) => clock.asleepSince(time),
        after,
        soon: clock.soon,
        urgent: clock.urgent,
      },
      host: machine.hostFor(isGone),
      routes: machine.routesFor(isGone),
      processes,
      keepAwake: async (released) => void machine.holds.push(released),
      // No power is cut here. But a sync takes a moment, in which the daemon can be killed.
      syncFile: () => nextLoopTurn(),
      web: { announce: async () => PAGE, invite: notServed },
    });
    serveTunnels(this.#core.services, this);
    // Whoever waits for a daemon that is killed as it starts goes on to the next.
    this.started = new Promise((resolve, reject) => {
      this.#openRequests.add(reject);
      this.#core.start().then(resolve, reject);
    });
  }

  get services() {
    return this.#core.services;
  }

  /** Ends its workers and commands, as when it makes way for another. */
  async windDown(): Promise<void> {
    this.leaving = 'replace';
    await this.#core.stop();
  }

  /** From now on no timer, event or request reaches the core, and nothing that it does reaches anyone. */
  end(): void {
    this.#life.abort();
    for (const fail of this.#openRequests) fail(disconnected());
    this.#core.services.store.close();
  }

  connect(): Connection {
    const peer = new Peer(this.#core.services, this);
    const isGone = this.#life.signal;
    const open = new Set<AbortController>();
    let isClosed = false;
    return {
      get isOpen() {
        return !isClosed && !isGone.aborted;
      },
      request: (method, params, { signal, onProgress = () => {} } = {}) =>
        new Promise((resolve, reject) => {
          if (isClosed || isGone.aborted) return reject(disconnected());
          const cancelled = new AbortController();
          const cancel = () => cancelled.abort();
          cancelled.signal.addEventListener('abort', () =>
            reject(new TeamdError('cancelled', 'The call was cancelled.')),
          );
          signal?.addEventListener('abort', cancel);
          open.add(cancelled);
          this.#openRequests.add(reject);
          this.#answer(peer, overWire({ method, params }), cancelled.signal, onProgress)
            .then((result) => resolve(result as Methods[typeof method]['result']), reject)
            .finally(() => {
              signal?.removeEventListener('abort', cancel);
              open.delete(cancelled);
              this.#openRequests.delete(reject);
            });
        }),
      close() {
        if (!this.isOpen) return;
        isClosed = true;
        for (const request of open) request.abort();
        peer.close();
      },
    };
  }

  async #answer(peer: Peer, request: { method: Method }, cancelled: AbortSignal, progress: (text: string) => void) {
    // As on the socket, what a leaving daemon leaves unanswered is repeated to the next.
    if (this.leaving && request.method !== 'confirm') return never;
    try {
      return overWire(await peer.answer(request as Parameters<Peer['answer']>[0], cancelled, progress));
    } catch (error) {
      if (!(error instanceof TeamdError)) this.#log.error('serving a request', error);
      if (this.leaving) return never;
      throw errorOverWire(error);
    }
  }
}
