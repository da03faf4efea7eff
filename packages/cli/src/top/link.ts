import { existsSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Client, connectIfRunning } from '@teamd/shared/client/connect';
import type { Connection } from '@teamd/shared/client/connection';
import { codeOf, TeamdError } from '@teamd/shared/errors';
import type { TeamView } from '@teamd/shared/operations/views';
import { ask, hasDaemonLeft } from '../daemon-client.ts';

/** A burst of events makes one look. */
const LEAST_GAP_MS = 80;
/** Ten times what a member adds to a look, so that a very large team's view leaves the daemon its time. */
const GAP_MS_A_MEMBER = 1;
/** A lead's CLI may write the end of its transcript a moment after its hook has reported. */
const AFTERTHOUGHT_MS = 500;
/** A team went between two calls, which the log is about to say, or the wait was ended for a new look. */
const OVERTAKEN = ['not_found', 'conflict', 'cancelled'];

export interface Watcher {
  look(teams: TeamView[], connection: Connection): Promise<void>;
  lost(): void;
}

function passOver(error: unknown): void {
  if (!OVERTAKEN.includes(codeOf(error) ?? '')) throw error;
}

/** A daemon writes to its log once it listens, so any change in its folder is a reason to try. */
async function untilRunning(client: Client): Promise<Connection> {
  const { home } = client.paths;
  const gone = () => new TeamdError('not_found', `${home} has been removed, so there is nothing more to show.`);
  if (!existsSync(home)) throw gone();
  let onChange = () => {};
  const watchers = [
    watch(home, () => onChange()),
    // A folder's own watcher hears nothing of its removal while a process still has it open.
    watch(dirname(home), (_, name) => name === basename(home) && onChange()),
  ].map((watcher) => watcher.on('error', () => onChange()));
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => {
        onChange = resolve;
      });
      if (!existsSync(home)) throw gone();
      const running = await connectIfRunning(client).catch(() => undefined);
      if (running) return running.connection;
      await changed;
    }
  } finally {
    for (const watcher of watchers) watcher.close();
  }
}

/** Has a view look again whenever the event log grows, through any number of daemons. It starts none. */
export class Link {
  #stale = new AbortController();
  #afterthought: NodeJS.Timeout | undefined;

  constructor(
    private readonly client: Client,
    public connection: Connection,
  ) {}

  lookAgain(): void {
    this.#stale.abort();
  }

  async follow(watcher: Watcher): Promise<never> {
    for (;;) {
      const { connection } = this;
      this.#stale = new AbortController();
      const { signal } = this.#stale;
      try {
        const { teams, position } = await ask(connection, 'overview', {});
        await watcher.look(teams, connection).catch(passOver);
        const gapMs = Math.max(LEAST_GAP_MS, teams.flatMap(({ members }) => members).length * GAP_MS_A_MEMBER);
        await delay(gapMs, undefined, { signal }).catch(() => {});
        const news = await ask(connection, 'events', { after: position, limit: 1, wait: true }, signal).catch(passOver);
        if (news) {
          clearTimeout(this.#afterthought);
          this.#afterthought = setTimeout(() => this.lookAgain(), AFTERTHOUGHT_MS);
        }
      } catch (error) {
        if (!hasDaemonLeft(error)) throw error;
        watcher.lost();
        await connection.closed;
        this.connection = await untilRunning(this.client);
      }
    }
  }
}
