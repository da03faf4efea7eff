// The daemon's end of one life of a connection to a helper.
import { TeamdError } from '@teamd/shared/errors';
import { printable } from '@teamd/shared/text';
import type * as z from 'zod';
import type { Clock } from '../../support/clock.ts';
import type { RunId, WorkerEvent, WorkerLaunch, WorkerOrder, WorkerStart } from '../contract.ts';
import type { HostLost, Link, Pipes, Tunnel } from './contract.ts';
import { FRAME_BYTES, fromHelper, type HostEvent, results, type ToHelper } from './frames.ts';
import { OUTLIVES_MS } from './timing.ts';
import { Tunnels } from './tunnels.ts';
import { BadFrame, Wire } from './wire.ts';

interface OpenCall {
  /** Throws if the value is not what was asked for. */
  take(value: unknown): void;
  reject(error: Error): void;
}

interface Worker {
  token: string;
  emit(event: WorkerEvent): void;
  state: 'starting' | 'ready' | 'over';
}

export interface LinkOwner {
  clock: Clock;
  serve(tunnel: Tunnel): void;
  onBeat(): void;
  /** Whether a worker's processes may be running there has changed. */
  onWorkers(areAny: boolean): void;
  /** Returns the error for what was open. `why` is absent if the stream ended. */
  onEnd(why: string | undefined): HostLost;
}

export class HelperLink implements Link {
  readonly #wire: Wire<ToHelper>;
  readonly #tunnels: Tunnels;
  readonly #calls = new Map<number, OpenCall>();
  readonly #workers = new Map<RunId, Worker>();
  readonly #commands = new Set<RunId>();
  #nextId = 0;
  #lost: HostLost | undefined;
  #lastUsed: number;

  constructor(
    { input, output }: Pick<Pipes, 'input' | 'output'>,
    private readonly owner: LinkOwner,
  ) {
    const { clock, onBeat, serve } = owner;
    this.#lastUsed = clock.uptime();
    this.#tunnels = new Tunnels((frame) => this.#wire.send(frame), serve);
    this.#wire = new Wire(
      { from: output, to: input },
      {
        clock,
        maxBytes: { read: FRAME_BYTES.fromHelper, written: FRAME_BYTES.toHelper },
        onFrame: (frame) => this.#receive(frame),
        onBeat,
        onEnd: (why) => this.#lose(why),
      },
    );
  }

  get idleMs(): number {
    return this.#calls.size + this.#workers.size > 0 ? 0 : this.owner.clock.uptime() - this.#lastUsed;
  }

  call<Result>(method: string, params: object, result: z.ZodType<Result>): Promise<Result> {
    return this.#call(method, params, result, 'bulk');
  }

  /** Calls what every helper does. */
  ask<Method extends keyof typeof results>(method: Method, params: object) {
    const result: z.ZodType = results[method];
    return this.#call(method, params, result) as Promise<z.output<(typeof results)[Method]>>;
  }

  async startWorker(run: RunId, launch: WorkerLaunch, emit: Worker['emit']): Promise<WorkerStart> {
    if (this.#lost) throw this.#lost;
    if (this.#workers.size === 0) this.owner.onWorkers(true);
    const worker: Worker = { token: launch.token, emit, state: 'starting' };
    this.#workers.set(run, worker);
    const noted = results.startWorker.transform((start) => {
      if (worker.state === 'starting') worker.state = start.outcome === 'ready' ? 'ready' : 'over';
      this.#wire.giveWay();
      return start;
    });
    return this.#call('startWorker', { run, launch }, noted);
  }

  run<Method extends 'runShell' | 'runProgram'>(method: Method, run: RunId, command: object) {
    this.#commands.add(run);
    return this.ask(method, { run, command }).finally(() => this.#commands.delete(run));
  }

  tell(run: RunId, order: WorkerOrder): void {
    if (this.#workers.has(run)) this.#wire.send({ is: 'tell', run, order });
  }

  /** The end of the link is as good: the helper then ends the run, and no worker starts there before it has. */
  async endRun(run: RunId): Promise<void> {
    if (!this.#workers.has(run) && !this.#commands.has(run)) return;
    const cancel = this.owner.clock.after(OUTLIVES_MS, () => this.end('it did not end a process when it was told to'));
    try {
      await this.ask('end', { run });
    } catch (error) {
      if (error !== this.#lost) throw error;
    } finally {
      cancel();
    }
    this.#tunnels.closeAllOf(run);
    if (this.#workers.delete(run) && this.#workers.size === 0) this.owner.onWorkers(false);
  }

  end(why: string): void {
    this.#wire.end(why);
  }

  #call<Result>(method: string, params: object, result: z.ZodType<Result>, lane?: 'bulk'): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#lost) return reject(this.#lost);
      const id = this.#nextId++;
      const take = (value: unknown) => {
        const parsed = result.safeParse(value);
        if (!parsed.success) throw new BadFrame(`a wrong answer to ${method}`);
        resolve(parsed.data);
      };
      this.#calls.set(id, { take, reject });
      if (this.#wire.send({ is: 'call', id, method, params }, lane)) return;
      this.#calls.delete(id);
      reject(new TeamdError('limit', `${method} is too large to be sent to a host.`));
    });
  }

  #receive(given: Record<string, unknown>): void {
    const { data: frame } = fromHelper.safeParse(given);
    if (!frame) throw new BadFrame('a frame that is not valid');
    if (frame.is === 'event') this.#emit(frame.run, frame.event);
    else if (frame.is === 'open') this.#tunnels.open(frame.channel, frame.run, this.#workers.get(frame.run)?.token);
    else if (frame.is === 'data') this.#tunnels.receive(frame.channel, frame.text);
    else if (frame.is === 'close') this.#tunnels.close(frame.channel);
    else {
      const call = this.#calls.get(frame.id);
      if (!call) throw new BadFrame('an answer that nothing asked for');
      if (frame.is === 'result') call.take(frame.value);
      else call.reject(new TeamdError(frame.code, printable(frame.message)));
      this.#calls.delete(frame.id);
      this.#lastUsed = this.owner.clock.uptime();
    }
  }

  #emit(run: RunId, event: HostEvent): void {
    const worker = this.#workers.get(run);
    if (!worker || worker.state === 'over') return;
    if (event.type === 'exited') {
      if (worker.state !== 'ready') throw new BadFrame('the end of a worker that had not started');
      worker.state = 'over';
    }
    worker.emit(event);
  }

  #lose(why: string | undefined): void {
    const error = this.owner.onEnd(why);
    this.#lost = error;
    const workers = [...this.#workers];
    this.#workers.clear();
    for (const { reject } of this.#calls.values()) reject(error);
    this.#calls.clear();
    for (const [run, { state, emit }] of workers) {
      this.#tunnels.closeAllOf(run);
      // A link can end inside a call of the one who listens.
      if (state === 'ready') queueMicrotask(() => emit({ type: 'lost', error }));
    }
  }
}
