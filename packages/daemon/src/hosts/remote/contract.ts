// What the floors above see of other machines.
import type { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type * as z from 'zod';
import type { Program } from '../../adapters/contract.ts';
import type { HostSettings } from '../../config/hosts.ts';
import type { Exit, Host } from '../contract.ts';

/** One worker's or one gate's place on a host. On Kubernetes each has a pod, and elsewhere they share one link. */
export interface Seat {
  host: string;
  teamId: string;
  /** Unique in its team, of lower-case letters, digits and dashes. */
  name: string;
}

export const keyOf = ({ host, teamId, name }: Seat) => `${host} ${teamId} ${name}`;

export const seatOfWorker = (host: string, { teamId, id }: { teamId: string; id: number }): Seat => ({
  host,
  teamId,
  name: `worker-${id}`,
});

/** A host cannot be reached, or its link ended under a call. That is nobody's fault, and the work is to be done again. */
export class HostLost extends TeamdError {
  constructor(
    message: string,
    /** Resolves when it is worth trying again: there is a new link, or the host has been given up or let go. */
    readonly over: Promise<unknown>,
  ) {
    super('unavailable', message);
  }
}

/** One life of a connection to a helper. */
export interface Link {
  /** Calls one of the helper's `Handlers`. An answer that `result` refuses ends the link. */
  call<Result>(method: string, params: object, result: z.ZodType<Result>): Promise<Result>;
}

/** What a helper does beyond running programs. A `TeamdError` reaches the caller as one. */
export type Handlers = Record<string, (params: never) => Promise<unknown>>;

/**
 * Every path that it is given lies under the daemon's home folder, and stands for the same place under the helper's.
 * Every `env` is laid over the helper's own, and holds only what may leave this machine.
 * A call waits for a connection that is being made, and rejects with `HostLost` at once between two tries.
 */
export interface RemoteHost extends Host {
  link(): Promise<Link>;
}

/** A connection of a relay on a host. It may speak only for the worker that has this token. */
export interface Tunnel {
  token: string;
  socket: Writable;
  onData(listener: (chunk: Buffer) => void): void;
}

export interface HostEvents {
  relay: [tunnel: Tunnel];
  /** `stateOf` gives another answer now. */
  changed: [host: string];
  /** No link to it has worked for `host_gone_s`, while one was wanted. */
  gone: [host: string, why: string];
  /** Something that the lead of that team should know, such as why a pod does not start. */
  trouble: [seat: Seat, text: string];
}

export interface Hosts extends EventEmitter<HostEvents> {
  at(seat: Seat): RemoteHost;
  /** For a caller who may have just fixed the host: the next call makes a try of its own. */
  skipBackOff(seat: Seat): void;
  /** From now on its link is kept up, with back-off. Without this, a link ends when it has been idle for a while. */
  keep(seat: Seat): void;
  letGo(seat: Seat): void;
  /** Lets it go, and deletes what was made for it alone: its pod. */
  release(seat: Seat): Promise<void>;
  /** `away`: its last try failed. One that has not been tried counts as `up`. */
  stateOf(host: string): 'up' | 'away' | 'gone';
  /** Ends every link. Pods stay for the next daemon. */
  stop(): Promise<void>;
}

/** The stdio of a program on another machine. */
export interface Pipes {
  input: Writable;
  output: Readable;
  /** Resolves with how it ended, and the end of what it said on stderr. */
  ended: Promise<{ how: string; stderr: string }>;
  end(): Promise<void>;
}

export interface Destination {
  seat: Seat;
  settings: HostSettings;
  /** The team's, for the ssh or kubectl on this machine. */
  env: Environment;
  report(trouble: string): void;
  /** Whether a worker still has this seat, for clearing away pods that none has. */
  isNeeded?(seat: Seat): boolean;
}

/** One kind of host. */
export interface Transport {
  /** Starts a program there. Rejects with the cause and the fix. */
  open(destination: Destination, program: string[], cancelled: AbortSignal): Promise<Pipes>;
  /** Present where each seat is a machine of its own, which this deletes. */
  discard?(destination: Destination): Promise<void>;
  /** How long the program may take to say its first word, once `open` has resolved. */
  greetingMs?: number;
  /** The cause and the fix, if it knows why the program never ran. */
  explain?(exit: Exit, destination: Destination): string | undefined;
}

/** Starts a program on this machine, with no terminal. */
export type StartProgram = (program: Program, env: Environment) => Pipes | Promise<Pipes>;

/** A transport with teamd's helper at its other end. */
export interface Route extends Pick<Transport, 'discard'> {
  /** The helper says nothing until it is spoken to. Rejects with the cause and the fix. */
  open(destination: Destination, cancelled: AbortSignal): Promise<Pipes>;
  /** Throws if the helper is not of the daemon's version. */
  checkVersion?(version: string): void;
}

export type Routes = Record<'ssh' | 'command' | 'kubernetes', Route>;
