// JSON-RPC as `codex app-server` speaks it: one object per line, without the `jsonrpc` field.
import * as z from 'zod';
import type { AgentProcess } from '../contract.ts';

const ANSWER_TIMEOUT_S = 30;

const envelope = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

export type RequestId = number | string;

/** A notification, or with `id` a request that Codex waits on. */
export interface Incoming {
  id?: RequestId;
  method: string;
  params?: unknown;
}

/** Codex answered with an error. All have the same code, so only the words tell them apart. */
export class Refusal extends Error {}

export class Rpc {
  listener: (message: Incoming) => void = () => {};
  private readonly open = new Map<unknown, PromiseCallbacks>();
  private lastId = 0;

  constructor(private readonly child: AgentProcess) {
    child.onMessage((value) => {
      const { id, method, params, result, error } = envelope.safeParse(value).data ?? {};
      if (method) this.listener({ id, method, params });
      else if (error) this.open.get(id)?.reject(new Refusal(error.message));
      else this.open.get(id)?.resolve(result);
    });
    void child.exited.then((how) => {
      for (const { reject } of this.open.values()) reject(new Error(`Codex ended with ${how}`));
    });
  }

  request(method: string, params: object | undefined): Promise<unknown> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.open.set(id, { resolve, reject });
      this.child.write({ id, method, params });
    }).finally(() => this.open.delete(id));
  }

  /** For the handshake. Later on, a silent Codex is the supervisor's to notice. */
  requestInTime(method: string, params: object): Promise<unknown> {
    let timer: NodeJS.Timeout;
    const late = new Promise((_, reject) => {
      const giveUp = () => reject(new Error(`Codex did not answer within ${ANSWER_TIMEOUT_S} s (${method})`));
      timer = setTimeout(giveUp, ANSWER_TIMEOUT_S * 1000);
    });
    return Promise.race([this.request(method, params), late]).finally(() => clearTimeout(timer));
  }

  notify(method: string): void {
    this.child.write({ method });
  }

  reply(id: RequestId, result: object): void {
    this.child.write({ id, result });
  }

  refuse(id: RequestId, message: string): void {
    this.child.write({ id, error: { code: -32601, message } });
  }
}

interface PromiseCallbacks {
  resolve(result: unknown): void;
  reject(error: Error): void;
}
