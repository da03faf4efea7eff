import { cancellation, TeamdError } from '../errors.ts';
import { limits } from '../limits.ts';
import { isRecord, lineSplitter, parseObject } from '../wire/lines.ts';
import type { Pipe } from '../wire/pipe.ts';
import { encodeFrame, type Method, type Methods, type RequestFrame, type ResponseFrame } from '../wire/protocol.ts';
import { SilenceWatch, unresponsive } from './silence.ts';

interface Pending {
  resolve(result: unknown): void;
  reject(error: TeamdError): void;
  onProgress?(text: string): void;
}

const disconnected = () => new TeamdError('disconnected', 'The connection to the teamd daemon was lost. Try again.');

const PARTING_MS = 2_000;

const MAY_TAKE_EFFECT = 'This call may have taken effect, or still may, so check before you repeat it. ';

/** A lead's waiter, a dialog and a view of the log wait for hours, and must not keep an idle daemon awake with pings. */
function isIdleWait(method: Method, params: object): boolean {
  if (method === 'request_ending') return 'wait' in params;
  if (!isRecord(params) || method !== 'call') return ['wait', 'question', 'question_outdated'].includes(method);
  return params.name === 'events' && isRecord(params.args) && params.args.wait === true;
}

/** Requests and their answers on one connection to the daemon. */
export class Connection {
  readonly closed: Promise<void>;
  readonly #pipe: Pipe;
  readonly #pending = new Map<number, Pending>();
  readonly #silence = new SilenceWatch(() => this.#ping());
  #isSilent = false;
  #nextId = 1;
  /** Of the last ping, until it is answered. */
  #pingId: number | undefined;

  constructor(pipe: Pipe) {
    this.#pipe = pipe;
    pipe.onData(lineSplitter(limits.frameBytes, { line: (line) => this.#receive(line), overflow: () => this.close() }));
    this.closed = new Promise((resolve) => {
      pipe.socket.once('close', () => {
        resolve();
        for (const pending of this.#pending.values()) pending.reject(disconnected());
      });
    });
  }

  async request<M extends Method>(
    method: M,
    params: Methods[M]['params'],
    signal?: AbortSignal,
    onProgress?: Pending['onProgress'],
  ): Promise<Methods[M]['result']> {
    if (signal?.aborted) throw cancellation();
    if (this.#pipe.socket.destroyed) throw disconnected();
    const id = this.#nextId++;
    const frame = encodeFrame({ id, method, params });
    if (Buffer.byteLength(frame) > limits.frameBytes) {
      throw new TeamdError(
        'limit',
        'The call is larger than the limit of 8 MiB, and a message may have 1 MiB. Put the text in a file and send its path.',
      );
    }
    const giveUp = (error: TeamdError) => {
      this.notify('cancel', { id });
      this.#pending.get(id)?.reject(error);
    };
    const cancel = () => giveUp(cancellation());
    // The connection stays open: a daemon that goes on would take its end for the end of this process.
    const onSilence = () => {
      this.#isSilent = true;
      giveUp(unresponsive(method === 'call' ? MAY_TAKE_EFFECT : ''));
    };
    const endWatch = isIdleWait(method, params) ? undefined : this.#silence.add(onSilence);
    signal?.addEventListener('abort', cancel);
    try {
      return (await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, onProgress });
        this.#pipe.socket.write(frame);
      })) as Methods[M]['result'];
    } finally {
      this.#pending.delete(id);
      endWatch?.();
      signal?.removeEventListener('abort', cancel);
    }
  }

  notify<M extends Method>(method: M, params: Methods[M]['params']): void {
    this.#send({ method, params });
  }

  close(): void {
    // A silent daemon would never read what is still to be written.
    if (this.#isSilent) this.#pipe.socket.destroy();
    else if (this.#pingId === undefined) this.#pipe.socket.destroySoon();
    // Its answer to the ping would fail on a closed socket, and it would then not read what is left, such as a receipt.
    else this.#pipe.socket.end().setTimeout(PARTING_MS, () => this.#pipe.socket.destroy());
  }

  #ping(): void {
    this.#pingId = this.#nextId++;
    this.#send({ id: this.#pingId, method: 'ping', params: {} });
  }

  #send(frame: RequestFrame): void {
    if (this.#pipe.socket.writable) this.#pipe.socket.write(encodeFrame(frame));
  }

  #receive(line: string): void {
    this.#isSilent = false;
    this.#silence.heard();
    const { id, result, error, progress } = (parseObject(line) ?? {}) as ResponseFrame;
    if (id === this.#pingId) this.#pingId = undefined;
    const pending = id === undefined ? undefined : this.#pending.get(id);
    if (error) pending?.reject(new TeamdError(error.code, error.message));
    else if (progress !== undefined) pending?.onProgress?.(progress);
    else if (pending) pending.resolve(result);
    else this.#giveBack(result);
  }

  /** An answer that crossed its cancellation may carry mail, which nobody here will pass on. */
  #giveBack(result: unknown): void {
    const handover = (result as { handover?: string } | undefined)?.handover;
    if (handover) this.notify('confirm', { handover, delivered: false });
  }
}
