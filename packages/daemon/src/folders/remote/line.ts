// One link to a helper, as the folders use it. What comes back is input: it is checked, and names no path here.
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import * as z from 'zod';
import type { Link } from '../../hosts/remote/contract.ts';
import { fromHome } from '../../hosts/remote/from-home.ts';
import { PIECE_BYTES } from '../helper/files.ts';
import type { FolderHandlers } from '../helper/handlers.ts';

/** So many pieces are under way at once, so that a long round trip does not idle the line. */
const WINDOW = 4;

export const objectId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
export const shortText = z.string().max(4_096);
export const nothing = z.null();

const piece = z.string().max(2 * PIECE_BYTES);

export class Line {
  constructor(
    readonly link: Link,
    readonly paths: HomePaths,
    readonly host: string,
  ) {}

  ask<Method extends keyof FolderHandlers, Result>(
    method: Method,
    params: Parameters<FolderHandlers[Method]>[0],
    result: z.ZodType<Result>,
  ): Promise<Result> {
    return this.link.call(method, params, result);
  }

  /** The same place under the helper's home. */
  there(path: string): string {
    return fromHome(this.paths, ['workspaces', 'repositories', 'kept'], path);
  }

  async upload(from: string, path: string): Promise<void> {
    const file = await open(from);
    try {
      const { size, mode } = await file.stat();
      const send = async (offset: number, isLast: boolean) => {
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(size, PIECE_BYTES)), {
          position: offset,
        });
        const data = buffer.toString('base64', 0, bytesRead);
        await this.ask('file.write', { path, offset, data, mode: isLast ? mode & 0o700 : undefined }, nothing);
      };
      // The first piece makes the file, and the last ends it.
      const [first = 0, ...rest] = offsetsOf(size);
      const last = rest.pop();
      await send(first, last === undefined);
      await inWindows(rest, (offset) => send(offset, false));
      if (last !== undefined) await send(last, true);
    } finally {
      await file.close();
    }
  }

  /** `to` must not exist. */
  async download(path: string, bytes: number, to: string, mode = 0o600): Promise<void> {
    await mkdir(dirname(to), { recursive: true, mode: 0o700 });
    const file = await open(to, 'wx', mode);
    try {
      await inWindows(offsetsOf(bytes), async (offset) => {
        const data = Buffer.from(await this.ask('file.read', { path, offset }, piece), 'base64');
        const { bytesWritten } = await file.write(data, 0, data.length, offset);
        if (bytesWritten !== Math.min(PIECE_BYTES, bytes - offset))
          throw new TeamdError('unavailable', 'A file from the host did not arrive whole. Try again.');
      });
    } finally {
      await file.close();
    }
  }
}

const offsetsOf = (bytes: number) =>
  Array.from({ length: Math.ceil(bytes / PIECE_BYTES) }, (_, index) => index * PIECE_BYTES);

/** Nothing is still running when it rejects. */
export async function inWindows<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  for (let from = 0; from < items.length; from += WINDOW) {
    const results = await Promise.allSettled(items.slice(from, from + WINDOW).map(work));
    const failed = results.find((result) => result.status === 'rejected');
    if (failed) throw failed.reason;
  }
}
