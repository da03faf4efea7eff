import { createHash } from 'node:crypto';

/** SHA-256 in hexadecimal, cut to its first `chars` characters if that is given. */
export const digest = (data: string | Buffer, chars?: number) =>
  createHash('sha256').update(data).digest('hex').slice(0, chars);
