// Another machine in the test's own process: a real helper with scripted workers, behind a line that can fail.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import { type HomePaths, homePaths, prepareHome } from '@teamd/shared/paths';
import type { ResponseFrame } from '@teamd/shared/wire/protocol';
import { folderHandlers } from '../../../packages/daemon/src/folders/helper/handlers.ts';
import type { Pipes, Route, Routes } from '../../../packages/daemon/src/hosts/remote/contract.ts';
import type { Client } from '../../../packages/daemon/src/hosts/remote/helper/relays.ts';
import { Helper } from '../../../packages/daemon/src/hosts/remote/helper/serve.ts';
import type { Clock } from '../../../packages/daemon/src/support/clock.ts';
import type { Switchboard } from './client.ts';
import type { Connection } from './daemon.ts';
import type { ScriptedHost } from './scripted-host.ts';
import { never } from './wire.ts';

export interface JoinOptions {
  /** Its own variables, on top of those that find git and the scripted CLIs. */
  env?: Environment;
  /** Each link leads to a new container on the same disk, whose helper cannot end the one before it. */
  isContainer?: boolean;
}

interface Parts {
  scratch: string;
  clock: Clock;
  errors: string[];
  env: Environment;
  scriptedHost(paths: HomePaths, switchboard: Switchboard): ScriptedHost;
}

/** One link, with the helper at its end. */
interface Line {
  helper: Helper;
  toHelper: PassThrough;
  toDaemon: PassThrough;
  carries: { up: boolean; down: boolean };
  /** Its socket, once it serves. */
  accept?(client: Client): void;
}

/** What a relay is to a helper's socket. */
function dial(accept: (client: Client) => void): Connection {
  const open = new Map<number, (frame: ResponseFrame) => void>();
  let write = (_: Buffer) => {};
  let nextId = 0;
  const socket = new Writable({
    write(line, _encoding, done) {
      const frame: ResponseFrame = JSON.parse(line);
      open.get(frame.id ?? -1)?.(frame);
      done();
    },
  }).on('close', () => {
    for (const hear of open.values()) hear({ error: { code: 'disconnected', message: 'The helper has ended.' } });
  });
  const send = (frame: object) => socket.writable && write(Buffer.from(`${JSON.stringify(frame)}\n`));
  accept({
    socket,
    onData: (listener) => {
      write = listener;
    },
  });
  return {
    get isOpen() {
      return socket.writable;
    },
    close: () => void socket.destroy(),
    request: (method, params, { signal, onProgress } = {}) =>
      new Promise((resolve, reject) => {
        const id = nextId++;
        open.set(id, ({ error, progress, result }) => {
          if (progress !== undefined) onProgress?.(progress);
          else if (error) reject(new TeamdError(error.code, error.message));
          else resolve(result as never);
        });
        signal?.addEventListener('abort', () => {
          send({ method: 'cancel', params: { id } });
          reject(new TeamdError('cancelled', 'The call was cancelled.'));
        });
        send({ id, method, params });
      }),
  };
}

export class JoinedHost {
  /** Its entry under `hosts`. */
  readonly settings: { command: string[] };
  readonly paths: HomePaths;
  /** The workers and commands of each helper that it has had. */
  readonly lives: ScriptedHost[] = [];
  /** How often a daemon has tried to reach it. */
  tries = 0;
  /** All that it was sent, and all that it sent. */
  readonly traffic = { down: '', up: '' };
  readonly #lines = new Set<Line>();
  #refusal: string | undefined;

  constructor(
    name: string,
    private readonly parts: Parts,
    private readonly options: JoinOptions,
  ) {
    this.settings = { command: ['joined', name] };
    this.paths = homePaths(join(parts.scratch, `on-${name}`));
  }

  /** The helpers that run there. */
  get helpers(): number {
    return this.#lines.size;
  }

  /** Ends its links, so that both ends notice. The next try works. */
  cut(): void {
    for (const { toHelper, toDaemon } of this.#lines) for (const stream of [toHelper, toDaemon]) stream.end();
  }

  /** Its links carry nothing from now on, in one direction or both, and nobody is told. The next try works. */
  freeze(direction?: 'up' | 'down'): void {
    for (const line of this.#lines) line.carries = { up: direction === 'down', down: direction === 'up' };
  }

  /** New tries fail until `restore`. */
  refuse(why = 'No route to host.'): void {
    this.#refusal = why;
  }

  restore(): void {
    this.#refusal = undefined;
  }

  /** Sends the daemon what a helper would not. */
  inject(line: string | object): void {
    [...this.#lines].at(-1)?.toDaemon.write(`${typeof line === 'string' ? line : JSON.stringify(line)}\n`);
  }

  close(): void {
    for (const { helper } of this.#lines) helper.end();
    for (const life of this.lives) life.endAll();
  }

  open(isDaemonGone: AbortSignal): Pipes {
    this.tries++;
    if (this.#refusal) throw new TeamdError('unavailable', this.#refusal);
    const [toHelper, toDaemon] = [new PassThrough(), new PassThrough()];
    const carrier = (direction: 'up' | 'down', to: PassThrough) => {
      const isOpen = () => line.carries[direction] && to.writable && (direction === 'down' || !isDaemonGone.aborted);
      return new Writable({
        write: (chunk, _encoding, done) => {
          if (isOpen()) this.traffic[direction] += chunk;
          if (isOpen()) to.write(chunk);
          done();
        },
        final: (done) => {
          if (isOpen()) to.end();
          done();
        },
      });
    };
    const { clock, env } = this.parts;
    const { isContainer } = this.options;
    const connect = async () => (line.accept ? dial(line.accept) : never);
    const host = this.parts.scriptedHost(this.paths, { connect, errors: this.parts.errors });
    this.lives.push(host);
    let exit = () => {};
    const ended: Pipes['ended'] = new Promise((resolve) => {
      exit = () => resolve({ how: 'status 0', stderr: '' });
    });
    const helper = new Helper(
      { from: toHelper, to: carrier('up', toDaemon) },
      {
        paths: this.paths,
        host: host.hostFor(new AbortController().signal),
        clock,
        env: { ...env, ...this.options.env },
        handlers: folderHandlers,
        takeOver: async (own) => {
          prepareHome(this.paths);
          for (const other of this.#lines) if (other !== line && !isContainer) other.helper.end();
          line.accept = own;
          return { place: isContainer ? randomUUID() : this.paths.home, version: '' };
        },
        onEnd: (runsEnded) => {
          this.#lines.delete(line);
          line.accept = undefined;
          void runsEnded.then(() => isDaemonGone.aborted || exit());
        },
      },
    );
    const line: Line = { helper, toHelper, toDaemon, carries: { up: true, down: true } };
    this.#lines.add(line);
    const input = carrier('down', toHelper);
    isDaemonGone.addEventListener('abort', () => input.end());
    return { input: input.on('error', () => {}), output: toDaemon, ended, end: async () => void input.end() };
  }
}

/** The joined host of an entry's name stands in for every kind. As a cluster, it has a container for each seat. */
export function routesTo(hosts: Map<string, JoinedHost>, isDaemonGone: AbortSignal, discarded: string[]): Routes {
  // Each link listens.
  setMaxListeners(0, isDaemonGone);
  const route: Route = {
    async open({ seat, settings }) {
      if (isDaemonGone.aborted) return never;
      const host = hosts.get(settings.command?.[1] ?? seat.host);
      if (!host) throw new TeamdError('unavailable', 'No such host has joined.');
      return host.open(isDaemonGone);
    },
  };
  return {
    ssh: route,
    command: route,
    kubernetes: { ...route, discard: async ({ seat }) => void discarded.push(seat.name) },
  };
}
