// JSON-RPC as `codex app-server` speaks it: one object per line, without the `jsonrpc` field.
import { JSONRPCClient, JSONRPCErrorCode, JSONRPCErrorException } from 'json-rpc-2.0';
import * as z from 'zod';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import type { AgentProcess } from '../contract.ts';

const ANSWER_TIMEOUT_S = 30;
/** The client's code for a request that got no answer. */
const UNANSWERED = 0;

const envelope = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().default(null),
  error: z.object({ code: z.number().catch(JSONRPCErrorCode.InternalError), message: z.string() }).optional(),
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
  private readonly client = new JSONRPCClient(({ jsonrpc: _, ...message }) => this.child.write(message));

  constructor(
    private readonly child: AgentProcess,
    private readonly clock: Clock,
  ) {
    child.onMessage((value) => {
      const { id, method, params, result, error } = envelope.safeParse(value).data ?? {};
      if (method) this.listener({ id, method, params });
      else if (id !== undefined) this.client.receive({ jsonrpc: '2.0', id, ...(error ? { error } : { result }) });
    });
    void child.exited.then((how) => this.client.rejectAllPendingRequests(`Codex ended with ${how}`));
  }

  async request(method: string, params: object | undefined): Promise<unknown> {
    try {
      return await this.client.request(method, params);
    } catch (error) {
      throw error instanceof JSONRPCErrorException && error.code !== UNANSWERED ? new Refusal(error.message) : error;
    }
  }

  /** For the handshake. Later on, a silent Codex is the supervisor's to notice. */
  async requestInTime(method: string, params: object): Promise<unknown> {
    const answer = await untilSettled(this.clock, ANSWER_TIMEOUT_S * 1000, this.request(method, params));
    if (answer === undefined) throw new Error(`Codex did not answer within ${ANSWER_TIMEOUT_S} s (${method})`);
    return answer;
  }

  notify(method: string): void {
    this.client.notify(method, undefined);
  }

  reply(id: RequestId, result: object): void {
    this.child.write({ id, result });
  }

  refuse(id: RequestId, message: string): void {
    this.child.write({ id, error: { code: JSONRPCErrorCode.MethodNotFound, message } });
  }
}
