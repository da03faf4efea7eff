// Files on their way to or from the daemon, in pieces that fit a frame. A path counts from the helper's home.
import { existsSync } from 'node:fs';
import { chmod, mkdir, open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { remove } from '../../support/files.ts';

export const PIECE_BYTES = 512 * 1024;

export function fileHandlers(home: string) {
  return {
    async 'file.read'({ path, offset }: { path: string; offset: number }) {
      const file = await open(join(home, path));
      const read = file.read(Buffer.allocUnsafe(PIECE_BYTES), 0, PIECE_BYTES, offset);
      const { buffer, bytesRead } = await read.finally(() => file.close());
      return buffer.toString('base64', 0, bytesRead);
    },

    /** The file has its name only once the piece with a `mode` has ended it. */
    async 'file.write'({ path, offset, data, mode }: { path: string; offset: number; data: string; mode?: number }) {
      const draft = `${join(home, path)}.part`;
      await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
      const file = await open(draft, offset === 0 ? 'w' : 'r+', 0o600);
      const bytes = Buffer.from(data, 'base64');
      try {
        for (let done = 0; done < bytes.length; )
          done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
        if (mode !== undefined) await file.sync();
      } finally {
        await file.close();
      }
      if (mode === undefined) return null;
      await chmod(draft, mode);
      await rename(draft, join(home, path));
      return null;
    },

    /** Resolves with whether each is there. */
    'file.find': async ({ paths }: { paths: string[] }) => paths.map((path) => existsSync(join(home, path))),

    async 'file.remove'({ path }: { path: string }) {
      await remove(join(home, path));
      return null;
    },
  };
}
