import { basename } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import { printable } from '@teamd/shared/text';
import { createStream } from 'rotating-file-stream';
import type { Clock } from './clock.ts';

/** The daemon's own troubles and starts. What agents say and do is in the event log, never here. */
export class Log {
  /** Set once the secrets are known. */
  redact = (text: string) => text;
  readonly #paths: HomePaths;
  #stream: ReturnType<typeof createStream> | undefined;

  constructor(
    paths: HomePaths,
    private readonly clock: Clock,
  ) {
    this.#paths = paths;
  }

  write(line: string): void {
    const { home, log } = this.#paths;
    // A stream that failed, as on a full disk, is opened anew for the next line.
    this.#stream ??= createStream(basename(log), { path: home, size: '1M', rotate: 3, mode: 0o600 }).on('error', () => {
      this.#stream = undefined;
    });
    this.#stream.write(`${new Date(this.clock.now()).toISOString()} ${printable(this.redact(line))}\n`);
  }

  error(during: string, error: unknown): void {
    this.write(`${during}: ${error instanceof Error ? error.stack : String(error)}`);
  }

  close(): Promise<void> {
    return new Promise((resolve) => (this.#stream ? this.#stream.end(resolve) : resolve()));
  }
}
