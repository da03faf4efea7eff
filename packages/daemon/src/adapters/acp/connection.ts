import {
  type AnyMessage,
  type ClientContext,
  client,
  type RequestPermissionOutcome,
  type RequestPermissionRequest,
  type SessionNotification,
} from '@agentclientprotocol/sdk';
import type { AgentProcess } from '../contract.ts';

export interface Listener {
  update(notification: SessionNotification): void;
  /** `withdrawn` fires when the agent no longer waits. */
  permission(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionOutcome>;
}

/** The SDK's client on an agent's pipes. Any other request of the agent's gets "method not found". */
export class Connection {
  readonly agent: ClientContext;
  /** Without one, as while a history is replayed, updates are dropped and requests refused. */
  listener: Listener | undefined;

  constructor(child: AgentProcess, answers: Record<string, object> = {}) {
    const app = client()
      .onNotification('session/update', ({ params }) => this.listener?.update(params))
      .onRequest('session/request_permission', async ({ params, signal }) => ({
        outcome: (await this.listener?.permission(params, signal)) ?? { outcome: 'cancelled' },
      }));
    for (const [method, answer] of Object.entries(answers))
      app.onRequest(
        method,
        (params) => params,
        () => answer,
      );

    // The stream is never closed: the supervisor sees the process end, and no turn must end because of it.
    const readable = new ReadableStream<AnyMessage>({
      // A log line in JSON is no message either.
      start: (queue) => child.onMessage((value) => value.jsonrpc === '2.0' && queue.enqueue(value as AnyMessage)),
    });
    const writable = new WritableStream<AnyMessage>({ write: (message) => child.write(message) });
    this.agent = app.connect({ readable, writable }).agent;
  }
}
