// SQLite commits to its write-ahead log (WAL) without waiting for the disk. This is that wait, off the event loop.
import { closeSync, fdatasync, openSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import type Sqlite from 'better-sqlite3';

/** Resolves once what has been written to this open file is on the disk. */
export type SyncFile = (descriptor: number) => Promise<void>;

/** Moves the whole WAL into the store's file, syncs that, and empties the WAL. False while another program reads. */
export function emptyWal(sqlite: Sqlite.Database): boolean {
  return sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
}

/**
 * Syncing the WAL is enough. SQLite syncs the folder as it first writes to the WAL, and syncs the store's file before
 * it overwrites any part of the WAL.
 */
export class DiskSync {
  /**
   * Open all along, so that the system reports every failed write to it. Closing a file drops this process's locks on
   * it, and SQLite holds none on the WAL. Windows syncs only a file that is open for writing.
   */
  readonly #wal: number;
  readonly #countChanges: Sqlite.Statement<[]>;
  /** Undefined at first: the daemon before this one may have been killed between a commit and its sync. */
  #changesOnDisk: number | undefined;
  #running: { changes: number; done: Promise<void> } | undefined;
  #next: Promise<void> | undefined;
  #hasFailed = false;
  #isClosed = false;

  constructor(
    private readonly sqlite: Sqlite.Database,
    private readonly syncFile: SyncFile = promisify(fdatasync),
  ) {
    this.#wal = openSync(`${sqlite.name}-wal`, 'r+');
    this.#countChanges = sqlite.prepare('SELECT total_changes()').pluck();
  }

  /** Resolves once all that was committed before the call is on the disk. */
  async synced(): Promise<void> {
    const changes = this.#changes();
    if (changes === this.#changesOnDisk) return;
    if (changes === this.#running?.changes) return this.#running.done;
    this.#next ??= this.#syncSoon();
    return this.#next;
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const close = () => closeSync(this.#wal);
    if (this.#running) this.#running.done.then(close, close);
    else close();
  }

  #changes(): number {
    return Number(this.#countChanges.get());
  }

  /** One sync serves all who call in this turn of the event loop, or while another sync runs. */
  async #syncSoon(): Promise<void> {
    await Promise.allSettled([this.#running?.done, nextTurn()]);
    this.#next = undefined;
    if (this.#isClosed) throw new TeamdError('unavailable', 'teamd stopped before it could answer. Try again.');
    const changes = this.#changes();
    this.#running = { changes, done: this.#sync(changes) };
    await this.#running.done.finally(() => {
      this.#running = undefined;
    });
  }

  async #sync(changes: number): Promise<void> {
    try {
      // The system forgets pages that it failed to write, so a second sync would pass without them. This writes them anew.
      if (this.#hasFailed && !emptyWal(this.sqlite)) throw new Error('another program has the store open');
      await this.syncFile(this.#wal);
      this.#hasFailed = false;
      this.#changesOnDisk = changes;
    } catch (error) {
      this.#hasFailed = true;
      throw new TeamdError(
        'store',
        `The call took effect, but ${this.sqlite.name} could not be written to the disk (${messageOf(error)}), so a power cut would ` +
          'undo it. Do not repeat the call. Free some space, or check the disk.',
      );
    }
  }
}
