// A helper's end of its link.
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { liveRedactor, valueRedactor } from '../../../config/environments.ts';
import type { Clock } from '../../../support/clock.ts';
import type { Host, RunId, WorkerEvent, WorkerLaunch } from '../../contract.ts';
import type { Handlers } from '../contract.ts';
import { asSent, CHARS, FRAME_BYTES, type FromHelper, type Hello, hostEvent, type ToHelper } from '../frames.ts';
import { type Streams, Wire } from '../wire.ts';
import { Machine } from './machine.ts';
import { forDaemon } from './outgoing.ts';
import { type Client, Relays } from './relays.ts';

/** Past this, the workers' output waits in their pipes. */
const BEHIND_BYTES = 1024 * 1024;
const TOO_LONG = 'This request is too long to be shown to anyone. Do it in smaller steps.';

interface HelperParts {
  paths: HomePaths;
  host: Host;
  clock: Clock;
  env: Environment;
}

export interface HelperOptions extends HelperParts {
  handlers(parts: HelperParts): Handlers;
  /** Ends the helpers before this one, and opens the socket. Only a helper that a daemon speaks to may do that. */
  takeOver(accept: (client: Client) => void): Promise<{ place: string; version: string }>;
  holdOutput?(until: Promise<void>): void;
  onBeat?(): void;
  /** The link has ended. `runsEnded` resolves when all that it started has too. */
  onEnd(runsEnded: Promise<unknown>): void;
}

export class Helper {
  readonly #wire: Wire<FromHelper>;
  readonly #relays: Relays;
  readonly #hide;
  /** With a worker's token. */
  readonly #runs = new Map<RunId, string | undefined>();
  readonly #handlers: Handlers;
  #own: Handlers = { hello: (hello: Hello) => this.#greet(hello) };
  #isOver = false;

  constructor(
    streams: Streams,
    private readonly options: HelperOptions,
  ) {
    const { paths, host, clock, env, onBeat } = options;
    this.#hide = valueRedactor(env);
    this.#handlers = options.handlers({ paths, host: this.#watched(host), clock, env });
    this.#wire = new Wire(streams, {
      clock,
      maxBytes: { read: FRAME_BYTES.toHelper, written: FRAME_BYTES.fromHelper },
      onFrame: (frame) => this.#receive(frame as ToHelper),
      onBeat,
      onEnd: () => this.#endRuns(),
    });
    this.#relays = new Relays({
      paths,
      host,
      hide: this.#hide,
      send: (frame) => this.#wire.send(frame),
      runOf: (token) => [...this.#runs].find(([, own]) => own !== undefined && own === token)?.[0],
    });
  }

  end(): void {
    this.#wire.end();
  }

  /** Notes each command, so that it ends with the link. None starts after that. */
  #watched(host: Host): Host {
    const watch = async <Result>(run: RunId, start: () => Promise<Result>) => {
      if (this.#isOver) throw new TeamdError('cancelled', 'The link has ended.');
      this.#runs.set(run, undefined);
      return start().finally(() => this.#runs.delete(run));
    };
    const own: Partial<Host> = {
      runShell: (run, command) => watch(run, () => host.runShell(run, command)),
      runProgram: (run, command) => watch(run, () => host.runProgram(run, command)),
    };
    return new Proxy(host, { get: (_, name: keyof Host) => own[name] ?? host[name].bind(host) });
  }

  async #greet({ isConfined }: Hello) {
    const { host, paths, env, takeOver } = this.options;
    const greeting = await takeOver((client) => this.#relays.accept(client));
    const machine = new Machine(this.#watched(host), paths, env, isConfined);
    this.#own = {
      startWorker: ({ run, launch }: { run: RunId; launch: WorkerLaunch }) => {
        this.#runs.set(run, launch.token);
        return machine.startWorker(run, launch, (event) => this.#emit(run, event));
      },
      runShell: machine.runShell.bind(machine),
      outputOf: async ({ run }: { run: RunId }) => {
        const output = await host.outputOf(run);
        return { output: output && liveRedactor(env)(output) };
      },
      runProgram: machine.runProgram.bind(machine),
      sandboxSupport: machine.sandboxSupport.bind(machine),
      arePortsFree: ({ first, count }: { first: number; count: number }) => host.arePortsFree(first, count),
      end: ({ run }: { run: RunId }) => host.end(run).then(() => void this.#runs.delete(run)),
    };
    return greeting;
  }

  #receive(frame: ToHelper): void {
    if (frame.is === 'call') void this.#answer(frame);
    else if (frame.is === 'tell') this.options.host.tell(frame.run, frame.order);
    else if (frame.is === 'data') this.#relays.receive(frame.channel, frame.text);
    else this.#relays.close(frame.channel);
  }

  async #answer({ id, method, params }: Extract<ToHelper, { is: 'call' }>): Promise<void> {
    const own = this.#own[method];
    try {
      const handler = own ?? this.#handlers[method];
      if (!handler) throw new TeamdError('internal', `The helper knows no ${method}.`);
      const value = (await handler(params as never)) ?? null;
      const isSent = own
        ? this.#wire.send({ is: 'result', id, value: forDaemon(value, this.#hide) })
        : this.#wire.send({ is: 'result', id, value }, 'bulk');
      if (!isSent) throw new TeamdError('limit', `The host's answer to ${method} is larger than 8 MiB.`);
    } catch (error) {
      const code = error instanceof TeamdError ? error.code : 'internal';
      this.#wire.send(forDaemon({ is: 'error', id, code, message: messageOf(error) } as FromHelper, this.#hide));
    }
  }

  #emit(run: RunId, given: WorkerEvent): void {
    const { host, clock, holdOutput } = this.options;
    if (given.type === 'spawned' || given.type === 'lost') return;
    const event = forDaemon(asSent(given), this.#hide);
    // Nobody may allow what they were shown only a part of.
    if (event.type === 'approval' && event.request.length > CHARS.text)
      host.tell(run, { type: 'answer', approval: event.id, decision: { allow: false, reason: TOO_LONG } });
    // One CLI's oddity must not end the link of all.
    if (!hostEvent.safeParse(event).success) return;
    const send = () => void this.#wire.send({ is: 'event', run, event });
    // It must not overtake the news that the worker was ready.
    if (event.type === 'exited') clock.soon(send);
    else send();
    if (this.#wire.unsentBytes > BEHIND_BYTES) holdOutput?.(this.#wire.drained());
  }

  #endRuns(): void {
    const { host, onEnd } = this.options;
    this.#isOver = true;
    this.#relays.closeAll();
    onEnd(Promise.allSettled([...this.#runs.keys()].map((run) => host.end(run))));
  }
}
