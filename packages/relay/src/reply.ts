import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

export interface Reply {
  text: string;
  isError?: boolean;
  /** Told whether the reply was written out. Mail in it counts as delivered only then. */
  confirm?(delivered: boolean): void;
}

/** Far above teamd's own limits, so that an oversized call gets an error rather than a closed connection. */
const MAX_MCP_MESSAGE_BYTES = 64 * 1024 * 1024;

export class ConfirmingTransport extends StdioServerTransport {
  readonly #confirmations = new Map<RequestId, (delivered: boolean) => void>();

  constructor() {
    super(process.stdin, process.stdout, { maxBufferSize: MAX_MCP_MESSAGE_BYTES });
  }

  /** The SDK drops the reply to a cancelled call, and that is reported as not delivered. */
  confirmWhenWritten(id: RequestId, cancelled: AbortSignal, confirm: (delivered: boolean) => void): void {
    this.#confirmations.set(id, confirm);
    const drop = () => this.#confirmations.delete(id) && confirm(false);
    if (cancelled.aborted) drop();
    else cancelled.addEventListener('abort', drop);
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!('result' in message)) return;
    this.#confirmations.get(message.id)?.(true);
    this.#confirmations.delete(message.id);
  }
}
