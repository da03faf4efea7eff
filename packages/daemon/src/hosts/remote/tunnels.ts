// The daemon's ends of the connections that a host's relays have opened.
import { Writable } from 'node:stream';
import type { RunId } from '../contract.ts';
import type { Tunnel } from './contract.ts';
import { RELAYS_PER_WORKER, type ToHelper } from './frames.ts';
import { BadFrame } from './wire.ts';

interface Channel {
  run: RunId;
  socket: Writable;
  listener?(chunk: Buffer): void;
}

export class Tunnels {
  readonly #channels = new Map<number, Channel>();

  constructor(
    private readonly send: (frame: ToHelper) => void,
    private readonly serve: (tunnel: Tunnel) => void,
  ) {}

  /** `token` is absent if that run is not, or no longer, a worker of this link. */
  open(id: number, run: RunId, token: string | undefined): void {
    if (token === undefined) {
      this.send({ is: 'close', channel: id });
      return;
    }
    if (this.#channels.has(id) || this.#of(run).length >= RELAYS_PER_WORKER) throw new BadFrame('too many relays');
    const socket = new Writable({
      decodeStrings: false,
      write: (text: string, _encoding, done) => {
        this.send({ is: 'data', channel: id, text });
        done();
      },
    });
    const channel: Channel = { run, socket };
    this.#channels.set(id, channel);
    socket.once('close', () => this.#channels.delete(id) && this.send({ is: 'close', channel: id }));
    this.serve({ token, socket, onData: (listener) => Object.assign(channel, { listener }) });
  }

  receive(id: number, text: string): void {
    // Each is a whole line, so that nothing piles up unread.
    if (text.includes('\n')) throw new BadFrame('several requests as one');
    this.#channels.get(id)?.listener?.(Buffer.from(`${text}\n`));
  }

  close(id: number): void {
    const channel = this.#channels.get(id);
    this.#channels.delete(id);
    channel?.socket.destroy();
  }

  closeAllOf(run: RunId): void {
    for (const { socket } of this.#of(run)) socket.destroy();
  }

  #of(run: RunId): Channel[] {
    return [...this.#channels.values()].filter((channel) => channel.run === run);
  }
}
