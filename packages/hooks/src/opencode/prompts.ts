import type { Event, Host } from './api.ts';

/** Closes OpenCode's prompt for `approval_answer` when the request is answered elsewhere. */
export class ApprovalPrompts {
  /** The request that each call is about, by the call's id. */
  readonly #requests = new Map<string, string>();
  /** By the prompt's id. */
  readonly #watches = new Map<string, AbortController>();

  constructor(
    private readonly client: Host['client'],
    private readonly untilSettled: (request: string, cancelled: AbortSignal) => Promise<string>,
  ) {}

  called(callId: string, request: unknown): void {
    if (typeof request === 'string') this.#requests.set(callId, request);
  }

  happened({ type, properties: { id, sessionID, tool, requestID } }: Event): void {
    if (type === 'permission.replied' && requestID) this.#watches.get(requestID)?.abort();
    const request = type === 'permission.asked' && tool && this.#requests.get(tool.callID);
    if (!request || !id || !sessionID) return;
    this.#requests.delete(tool.callID);
    const watch = new AbortController();
    this.#watches.set(id, watch);
    // The call can change nothing any more, and tells the model how the request ended. A rejection would end the turn.
    const letPass = () =>
      this.client.postSessionIdPermissionsPermissionId({
        path: { id: sessionID, permissionID: id },
        body: { response: 'once' },
      });
    this.untilSettled(request, watch.signal)
      .then((ending) => (ending ? letPass() : undefined))
      .catch(() => {})
      .finally(() => this.#watches.delete(id));
  }
}
