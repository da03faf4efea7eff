// The contents of Git LFS files travel beside the commits, each once.
import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TeamdError } from '@teamd/shared/errors';
import * as z from 'zod';
import { lfsFileOf, lfsFilesOf, lfsObjectsOf } from '../../git/lfs.ts';
import type { Repository } from '../../git/repository.ts';
import { move, remove } from '../../support/files.ts';
import { inWindows, type Line } from './line.ts';

const ASKED_AT_ONCE = 1_000;
const MOST_BYTES = 5_000_000_000;

export const largeFiles = z.array(z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), bytes: z.int().min(0) }));

export async function sendLargeFiles(line: Line, { git, path }: Repository, commit: string): Promise<void> {
  const store = lfsObjectsOf(path);
  const all = await lfsFilesOf(git, [commit], store);
  const there = (file: string) => `${line.there(store)}/${file}`;
  for (let from = 0; from < all.length; from += ASKED_AT_ONCE) {
    const files = all.slice(from, from + ASKED_AT_ONCE);
    const found = await line.ask('file.find', { paths: files.map(there) }, z.array(z.boolean()));
    await inWindows(
      files.filter((_, index) => !found[index]),
      (file) => line.upload(join(store, file), there(file)),
    );
  }
}

export async function receiveLargeFiles(line: Line, { path }: Repository, files: z.output<typeof largeFiles>) {
  const store = lfsObjectsOf(path);
  const lacking = files.filter(({ hash }) => !existsSync(join(store, lfsFileOf(hash))));
  if (lacking.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES)
    throw new TeamdError('limit', 'The new Git LFS files are over the limit of 5 GB. Leave some out.');
  await inWindows(lacking, async ({ hash, bytes }) => {
    const draft = join(path, `passing-${randomBytes(6).toString('hex')}`);
    try {
      await line.download(`${line.there(store)}/${lfsFileOf(hash)}`, bytes, draft, 0o644);
      const digest = createHash('sha256');
      await pipeline(createReadStream(draft), digest);
      if (digest.digest('hex') !== hash) throw new Error(`The Git LFS object ${hash} from the host is damaged.`);
      await move(draft, join(store, lfsFileOf(hash)));
    } finally {
      await remove(draft);
    }
  });
}
