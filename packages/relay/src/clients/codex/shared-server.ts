// The background server that Codex's terminals share. It speaks JSON-RPC on a WebSocket, over a Unix socket.

import { once } from 'node:events';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { awake } from '@teamd/shared/awake-time';
import { version } from '@teamd/shared/installation';
import { SERVER_NAME } from '@teamd/shared/names';
import { parseObject } from '@teamd/shared/wire/lines';
import type { JSONRPCClient } from 'json-rpc-2.0';
import type { WebSocket } from 'ws';

const TIMEOUT_MS = 10_000;

export class SharedServer {
  readonly #socket: WebSocket;
  readonly #rpc: JSONRPCClient;

  private constructor(socket: WebSocket, rpc: JSONRPCClient) {
    this.#socket = socket;
    this.#rpc = rpc;
  }

  /** Undefined if none runs. */
  static async open(): Promise<SharedServer | undefined> {
    const codexHome = process.env.CODEX_HOME || join(homedir(), '.codex');
    // Loaded late, since only a Codex lead has use for them.
    const [{ WebSocket }, { JSONRPCClient, isJSONRPCResponse }] = await Promise.all([
      import('ws'),
      import('json-rpc-2.0'),
    ]);
    const socket = new WebSocket('ws://localhost/', {
      createConnection: () => connect(join(codexHome, 'app-server-control', 'app-server-control.sock')),
      perMessageDeflate: false,
      handshakeTimeout: TIMEOUT_MS,
    }).on('error', () => {});
    const rpc = new JSONRPCClient((request) => socket.send(JSON.stringify(request)));
    socket.on('message', (data) => {
      // The server also sends requests of its own, whose ids may be the same as ours.
      const answer = { jsonrpc: '2.0', method: undefined, ...parseObject(String(data)) };
      if (answer.method === undefined && isJSONRPCResponse(answer)) rpc.receive(answer);
    });
    return once(socket, 'open').then(
      () => new SharedServer(socket, rpc),
      () => undefined,
    );
  }

  /** Answers the server's next request that `isMeant`, if it comes in time. */
  answerNext(isMeant: (request: Record<string, unknown>) => boolean, result: object): Promise<void> {
    return new Promise((resolve) => {
      const cancelTimer = awake.after(TIMEOUT_MS, resolve);
      this.#socket.on('message', (data) => {
        const request = parseObject(String(data));
        if (request?.id === undefined || !isMeant(request)) return;
        cancelTimer();
        this.#socket.send(JSON.stringify({ id: request.id, result }), () => resolve());
      });
    });
  }

  /** Must be the first request. Returns the ids of the threads that the server has loaded. */
  async initialize(): Promise<string[]> {
    await this.request('initialize', { clientInfo: { name: SERVER_NAME, version: version() } });
    return (await this.request<{ data: string[] }>('thread/loaded/list', {})).data;
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    const error = { code: 0, message: `Codex did not answer ${method}` };
    return this.#rpc.timeout(TIMEOUT_MS, (id) => ({ jsonrpc: '2.0', id, error })).request(method, params);
  }

  close(): void {
    this.#socket.close();
  }
}
