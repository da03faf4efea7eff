import { randomUUID } from 'node:crypto';
import { codeOf } from '@teamd/shared/errors';
import { type ArgumentsOf, type OperationName, type OutputOf, operations } from '@teamd/shared/operations/table';
import type { Hello } from '@teamd/shared/wire/protocol';
import type { Connection, RequestOptions } from './daemon.ts';

export interface Switchboard {
  /** Connects to the daemon, and starts one if none runs. */
  connect(): Promise<Connection>;
  /** Fails the test, whoever catches the error. */
  readonly errors: string[];
}

export interface CallOptions extends RequestOptions {
  /** Whether mail in the result reached whoever asked. */
  delivered?: boolean;
}

/** What a relay, a hook or a command does: it says hello, and repeats a request that a daemon took with it. */
export class Client {
  #connection: Promise<Connection> | undefined;
  #isClosed = false;

  constructor(
    private readonly switchboard: Switchboard,
    readonly hello: Hello,
  ) {}

  async open(): Promise<Connection> {
    return this.#repeated(async (connection) => connection);
  }

  readonly request: Connection['request'] = (method, params, options) =>
    this.#repeated((connection) => connection.request(method, params, options));

  /** Resolves with the result, which must fit the operation's declaration, and rejects with the error. */
  call<Name extends OperationName>(name: Name, args?: ArgumentsOf<Name>, options: CallOptions = {}) {
    const params = { name, args: args ?? {}, requestId: randomUUID() };
    return this.#repeated(async (connection) => {
      const { value, handover } = await connection.request('call', params, options);
      const misfit = operations.get(name)?.output.safeParse(value).error;
      if (misfit) this.switchboard.errors.push(`The result of ${name} is not as declared: ${misfit.message}`);
      const delivered = options.delivered ?? true;
      if (handover) connection.request('confirm', { handover, delivered }).catch(() => {});
      return value as OutputOf<Name>;
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    (await this.#connection?.catch(() => undefined))?.close();
  }

  async #repeated<Result>(request: (connection: Connection) => Promise<Result>): Promise<Result> {
    for (;;) {
      if (this.#isClosed) throw new Error('The client has ended.');
      this.#connection ??= this.#greet();
      const attempt = this.#connection;
      const forget = () => {
        if (this.#connection === attempt) this.#connection = undefined;
      };
      try {
        const connection = await attempt;
        if (connection.isOpen) return await request(connection);
        forget();
      } catch (error) {
        if (codeOf(error) !== 'disconnected') throw error;
        forget();
      }
    }
  }

  async #greet(): Promise<Connection> {
    const connection = await this.switchboard.connect();
    await connection.request('hello', this.hello);
    return connection;
  }
}
