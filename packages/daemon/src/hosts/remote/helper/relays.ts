// The helper's ends of its workers' relays. To them it is the daemon.
import type { Writable } from 'node:stream';
import { prove } from '@teamd/shared/client/proof';
import type { ErrorCode } from '@teamd/shared/errors';
import { limits } from '@teamd/shared/limits';
import type { HomePaths } from '@teamd/shared/paths';
import { isRecord, lineSplitter, parseObject } from '@teamd/shared/wire/lines';
import { encodeFrame, type ResponseFrame } from '@teamd/shared/wire/protocol';
import type { Redact } from '../../../config/environments.ts';
import type { Host, RunId } from '../../contract.ts';
import { type FromHelper, RELAYS_PER_WORKER } from '../frames.ts';
import { hideIn } from './outgoing.ts';

const MAX_UNSENT_BYTES = 4 * limits.frameBytes;

export interface Client {
  socket: Writable;
  onData(listener: (chunk: Buffer) => void): void;
}

interface Parts {
  paths: HomePaths;
  host: Host;
  hide: Redact;
  send(frame: FromHelper): boolean;
  runOf(token: unknown): RunId | undefined;
}

export class Relays {
  readonly #channels = new Map<number, { run: RunId; socket: Writable }>();
  #nextId = 0;

  constructor(private readonly parts: Parts) {}

  accept({ socket, onData }: Client): void {
    const { paths, host, hide, send, runOf } = this.parts;
    const channel = this.#nextId++;
    let run: RunId | undefined;
    let forwarded: Promise<unknown> = Promise.resolve();
    const answer = (frame: ResponseFrame) => socket.writable && socket.write(encodeFrame(frame));

    const line = (text: string) => {
      const frame = parseObject(text);
      if (!frame || !isRecord(frame.params) || socket.writableLength > MAX_UNSENT_BYTES) return socket.destroy();
      const { method, params } = frame;
      const id = typeof frame.id === 'number' ? frame.id : undefined;
      const refuse = (code: ErrorCode, message: string) => answer({ id, error: { code, message } });
      // The link has a heartbeat of its own, and on a slow line a relay would give up first.
      if (method === 'ping') return answer({ id, result: {} });
      if (method === 'prove') return answer({ id, result: { proof: prove(paths, String(params.challenge)) } });
      if (run === undefined) {
        const own = method === 'hello' && isRecord(params.speaker) ? runOf(params.speaker.token) : undefined;
        if (own === undefined) return refuse('forbidden', "This is not the process of one of this host's workers.");
        if (this.#of(own).length >= RELAYS_PER_WORKER) return refuse('limit', 'This worker has too many relays.');
        run = own;
        this.#channels.set(channel, { run, socket });
        send({ is: 'open', channel, run });
      }
      const caller = run;
      forwarded = forwarded
        .then(async () => {
          // What its CLI printed before this call is on another pipe, and must go first.
          if (method === 'call') await host.caughtUp(caller);
          const sent = method === 'call' ? { ...params, args: hideIn(params.args, hide) } : params;
          if (!send({ is: 'data', channel, text: JSON.stringify({ id, method, params: sent }) }))
            refuse('limit', 'The call is too large to be sent from this host. Send less at a time.');
        })
        .catch(() => socket.destroy());
    };

    const split = lineSplitter(limits.frameBytes, { line, overflow: () => socket.destroy() });
    onData((chunk) => {
      try {
        split(chunk);
      } catch {
        socket.destroy();
      }
    });
    socket.once('close', () => forwarded.then(() => this.#channels.delete(channel) && send({ is: 'close', channel })));
  }

  receive(channel: number, text: string): void {
    const socket = this.#channels.get(channel)?.socket;
    if (socket && socket.writableLength > MAX_UNSENT_BYTES) socket.destroy();
    else if (socket?.writable) socket.write(text);
  }

  close(channel: number): void {
    this.#channels.get(channel)?.socket.end();
    this.#channels.delete(channel);
  }

  closeAll(): void {
    for (const { socket } of this.#channels.values()) socket.destroy();
  }

  #of(run: RunId) {
    return [...this.#channels.values()].filter((channel) => channel.run === run);
  }
}
