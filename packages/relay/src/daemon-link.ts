import { type Client, connect, connectUnlessStopped, untilStartedAgain } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf } from '@teamd/shared/errors';
import { isMarkedAsLead, readMarkers } from '@teamd/shared/lead-markers';
import pLimit from 'p-limit';
import pRetry, { type Options } from 'p-retry';

const RETRIES: Options = {
  retries: Number.POSITIVE_INFINITY,
  minTimeout: 250,
  maxTimeout: 30_000,
  // A worker's token ends with the daemon that gave it out.
  shouldRetry: ({ error }) => codeOf(error) !== 'forbidden',
};

/** The relay's one connection. While the relay serves a team it keeps that open, and so keeps a daemon running. */
export class DaemonLink {
  readonly #client: Client;
  #connection: Connection | undefined;
  readonly #oneAtATime = pLimit(1);
  #silence: unknown;
  #isKeeping = false;
  readonly #onOpen: ((connection: Connection) => void) | undefined;

  constructor(client: Client, onOpen?: (connection: Connection) => void) {
    this.#onOpen = onOpen;
    this.#client = client;
  }

  /** The connection if there is one. For callers that must not wait. */
  get current(): Connection | undefined {
    return this.#connection;
  }

  async open(): Promise<Connection> {
    return this.#connection ?? ((await this.#establish(connect)) as Connection);
  }

  /** Connects in the background if this relay serves a team. */
  async keep(): Promise<void> {
    if (this.#isKeeping) return;
    this.#isKeeping = true;
    try {
      while (this.#needsConnection()) await pRetry(() => this.#connectIfNeeded(), RETRIES);
      this.#isKeeping = false;
    } catch {
      // The next tool call connects, or says why it cannot.
    }
  }

  async #connectIfNeeded(): Promise<void> {
    if (!this.#needsConnection()) return;
    if (!(await this.#establish(connectUnlessStopped))) await untilStartedAgain(this.#client.paths);
  }

  #needsConnection(): boolean {
    return !this.#connection && this.#servesTeam();
  }

  #servesTeam(): boolean {
    const { speaker, paths } = this.#client;
    return speaker.role !== 'lead' || isMarkedAsLead(readMarkers(paths), speaker.lead);
  }

  /** One attempt at a time, so that two callers never open two connections. */
  #establish(open: (client: Client) => Promise<Connection | undefined>): Promise<Connection | undefined> {
    const earlierSilence = this.#silence;
    return this.#oneAtATime(async () => {
      if (this.#connection) return this.#connection;
      // Calls that wait in line must not each take as long to learn the same.
      if (this.#silence !== earlierSilence) throw this.#silence;
      this.#connection = await open(this.#client).catch((error: unknown) => {
        if (codeOf(error) === 'unresponsive') this.#silence = error;
        throw error;
      });
      if (this.#connection) this.#onOpen?.(this.#connection);
      void this.#connection?.closed.then(() => {
        this.#connection = undefined;
        void this.keep();
      });
      return this.#connection;
    });
  }
}
